"""This package reads and writes puzzles as JSON.

`format.py` is the entry: it has `values.py` parse the text, and makes a puzzle of each object.
`native.py` writes satgram's own objects. `foreign.py` and `picross3d.py` translate the objects of
other programs.
"""
