"""This package builds the 3D pictures of puzzles with count clues.

`solid.py` rounds, shrinks and places a solid of coloured cubes. `from_source.py` gets one from
whatever `make` is given. Both need NumPy and Pillow, so import them late.
"""
