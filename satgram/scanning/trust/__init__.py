"""This package decides how far a transcript can be trusted, and corrects it where it safely can.

`judging` makes the decision, with the solver's help. It asks `gaps` what the image may fail to
show, and `gaps` combines three tests: `cropping` examines the image's edges, `border` examines the
grid's outer lines, and `covers` seeks something that lies over the puzzle. `colours` detects colour
clues, which cannot be read.
"""
