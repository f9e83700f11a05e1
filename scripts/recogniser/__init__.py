"""Makes the weights of the digit recogniser, from drawn scenes alone."""
