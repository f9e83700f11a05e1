"""This package trains the weights of the digit recogniser, from drawn scenes alone.

`glyphs` provides the shapes of digits, and `scenes` draws a patch of a puzzle with them on a
`canvas`. `camera` spoils the patch as a photograph would. `examples` pairs it with the outputs that
the network should give, and `__main__` holds the network and trains it.
"""
