"""Reasoning without a SAT solver.

mask    an integer with one bit per cell of a line; bit 0 is the first cell
grid    for every line and colour, the mask of cells that may still take that colour
settle  find all that one line's clue forces
sweep   settle the lines of one axis
probe   try a colour in one cell and see whether line logic finds a contradiction
"""
