"""This package draws a picture and its clues as text, for a terminal or a pipe.

Start at `draw` in `drawing`, which chooses the form of the grid by the kind of its geometry.
`cells` writes one cell, `clues` writes the clues, and `triddler` arranges a hexagon. `style`
describes what the output can show, and adds the escape codes for colour.
"""
