"""This package finds the next step when no single line decides another cell.

`finder.py` tries the techniques from the easiest to the hardest: `smile.py`, `edge.py`,
`two_way.py`, `trials.py`, and last a search. Each technique reads the lines through
`line_views.py`, has `supposer.py` suppose something and follow the lines from there, and words the
outcome with the helpers in `suppositions.py`.
"""
