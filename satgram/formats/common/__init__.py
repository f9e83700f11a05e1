"""This package holds what several formats share.

`numbered.py` walks through a text and places each error on its line. `clues.py` parses and writes
one clue a line, and `headings.py` finds the lines that announce rows or columns. `inks.py` turns a
file's colours into a palette, and `triddlers.py` orders a triddler's clues by its six sides.
"""
