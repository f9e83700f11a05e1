"""This package finds the next step when no single line decides another cell.

`finder.py` tries the techniques from the easiest to the hardest: `smile.py`, `edge.py`,
`two_way.py`, `trials.py`, and last a search. Each technique supposes something and follows the
lines from there, with the helpers in `suppositions.py`.
"""
