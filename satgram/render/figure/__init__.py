"""This package draws a puzzle or its answer as a figure, in which a cell is one unit wide.

Start at `puzzles`, which chooses between `squares` and `triddlers` by the kind of the geometry.
Both take a clue's numbers from `numbers`, which chooses their style by the puzzle's kinds, and both
take the weights of their lines from `ruling`. `split_cells` draws the cells that hold two
triangles, and `isometric` draws a 3D picture as a stack of cubes.
"""
