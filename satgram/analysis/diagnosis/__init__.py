"""This package says why a puzzle has no solution, and what its author probably meant.

`diagnose.py` shares the time among three parts and ranks what they find. `reversals.py` tries
mistakes that affect the whole puzzle, `conflict.py` narrows the contradiction down to a few lines,
and `typos.py` lists the clues that one typing slip could have turned into theirs.
"""
