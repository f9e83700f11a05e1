"""This package defines the words and the values that every other layer shares.

- A *colour* is a small integer. 0 is blank, and 1 and up are the *inks* (`palette.py`).
- A *block* is a run of one ink, with a length and a colour. A *clue* lists the blocks of one line
  in order, and is None where it is hidden (`clue.py`).
- A *cell* is a flat index, x + width * (y + height * z), where all three count from 0.
- A *line* is a clue together with the cells that it describes (`geometry.py`).
- A *shape* is (width, height), (width, height, depth) or a triddler's hexagon. Its *geometry* lists
  its lines (`shapes.py`, `box.py`, `triddler.py`).
- A *picture* has one colour for each cell. Marks and given cells may leave some UNDECIDED
  (`picture.py`).
- A *puzzle* is a shape with a clue for each line (`puzzle.py`).
- A *kind* sets a puzzle apart from an ordinary one (`kinds.py`). Its *clue kind* says how its clues
  are read (`clue_kind.py`, `blots.py`, `glued.py`, `counts.py`), and gives each its *rule*
  (`rules.py`).

The errors, the limits and the deadline are here too, since every layer needs them.
"""
