"""Making puzzles: from nothing, or from a picture."""
