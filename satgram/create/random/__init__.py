"""This package makes random puzzles.

`puzzles.py` checks a recipe, and draws pictures until one gives the wanted difficulty. `canvas.py`
draws and retouches a picture, and `canvas_repair.py` chooses where to retouch it until its puzzle
is unique.
"""
