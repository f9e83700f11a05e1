"""This package holds the work that the command line and the studio share.

`items.py` turns a file into items, each a puzzle or an error with its place. `job.py` does the same
work on every item, in this process or in those of `workers.py`, each of which is a `worker.py`.
`outcome.py` keeps one failure from stopping the rest. `records.py` turns the answers into JSON, and
`files.py` writes a file whole or not at all.

The other files each define one sort of work: `walk.py` gathers hints, `sheets.py` prepares a puzzle
for print, `books.py` makes a book, and `packs.py` makes a pack of levels for a game.
"""
