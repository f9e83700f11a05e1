"""This package reasons about a puzzle one line at a time, without a SAT solver.

Start at `grid.py`, whose Grid holds the colours that each cell may still take, and applies the
clues until nothing changes. It keeps that knowledge in `masks.py`, or in the kernel's compiled
twin.

One line is solved by `line.py` if its clue has plain blocks. For any other kind of clue, `rules.py`
hands the line to `patterns.py` (blots and glued triangles) or `tallies.py` (counts).

Three modules build on a grid. `probing.py` rules out colours by trying them, `regions.py` splits
the open cells into independent parts, and `swaps.py` derives further solutions from a known one.
`placements.py` stands apart: it lists and counts the placements of a single line for the user.

These words are used throughout:

- A *mask* is an integer with one bit for each cell of a line. Bit 0 is the first cell.
- A cell is *open* while it may still take several colours.
- To *settle* a line is to find all that its clue forces.
- A line is *stale* if its cells or its clue have changed since it was last settled.
- A *sweep* settles the stale lines of one axis.
- To *propagate*, or to apply line logic, is to sweep until no line is stale.
- To *probe* is to try a colour in one cell, and see whether line logic finds a contradiction.
"""
