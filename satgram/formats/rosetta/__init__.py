"""This package reads and writes the two forms in which Rosetta Code states its puzzles.

`letters.py` and `lists.py` each parse the clues of one axis in their own form, and `pairs.py` pairs
the rows with the columns for both.
"""
