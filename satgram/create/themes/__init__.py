"""This package makes puzzles that show real things.

`subjects.py` reads the list of things in `subjects.tsv`, and picks those that suit a theme and a
size. `puzzles.py` traces a subject's artwork and repairs it, and `quality.py` judges whether the
result is worth solving.
"""
