"""This package reads clues that people typed, in layouts that it may have to guess.

A layout is an arrangement of typed clues, a cut divides the text of one axis into clues, and a
candidate is one way to read a whole file. `candidates.py` chooses among the candidates.

With headings   `labelled.py` reads the file, once `outline.py` has sorted its lines into parts.
Without         `layouts.py` tries every layout, and `suffixed.py` lets a suffix decide first.
                `sized.py` holds .nin, .mk and .cwd, and `unlabelled.py` builds the puzzle.
In both         `cuts.py` and `other_cuts.py` list the cuts, and `colours.py` reads coloured blocks.

`credits.py` quotes and unquotes titles, and `chat.py` removes the times and senders of a chat.
"""
