"""This package hides as much of a solvable puzzle's clues as its difficulty allows.

`hiding.py` has the shared search for parts that can go, and hides whole clues of an ordinary 3D
puzzle. `blotting.py` uses that search to hide the lengths of blocks, and `count_hiding.py` to hide
count clues.
"""
