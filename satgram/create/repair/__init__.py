"""This package makes a given picture solvable by line logic.

`retouching.py` changes a few cells, as invisibly as it can, and can steer the picture toward a
difficulty. `suggesting.py` ranks single changes for a designer to choose from. `given_cells.py`
changes nothing, and gives some cells away instead.
"""
