"""This package reads the cells that a player has filled or marked as blank.

`cells` measures how each cell differs from the paper. `shadows` finds the cells that only a shadow
darkens, with the help of `texture`. `interpretation` turns those findings into marks.
"""
