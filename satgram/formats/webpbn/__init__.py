"""This package reads and writes the XML of webpbn.com and pbnsolve.

`format.py` turns each <puzzle> element into a puzzle and back, once `xml_parsing.py` has parsed the
text safely. `long_sets.py` first cuts a long file into its puzzles. `colours.py` resolves the
colours, `clues.py` reads the clues, and `triddlers.py` orders a triddler's clues.
"""
