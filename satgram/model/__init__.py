"""The vocabulary that every other layer shares.

colour   a small integer: 0 is blank, 1 and up are the inks
block    a run of one ink: a length and a colour
clue     the blocks of one line, in order; None where the clue is hidden
line     a clue and the cells that it describes
kind     how clues are read: plain, with blots, with glued triangles, or as counts of cubes
shape    (width, height), (width, height, depth), or a triddler's hexagon; it has a geometry
cell     a flat index: x + width * (y + height * z), all from 0
picture  one colour per cell; marks and given cells may leave some UNDECIDED
"""
