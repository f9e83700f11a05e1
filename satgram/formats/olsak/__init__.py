"""This package reads and writes Olšák's .g files.

`format.py` divides a file into its palette and its groups of clues. `inks.py` reads and writes that
palette and the blocks that use it, and `x11.py` knows the names of the colours.
"""
