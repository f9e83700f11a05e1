"""This package reads pictures as the puzzles that they solve, and writes goals as pictures.

`drawings.py` handles pictures and a player's marks in text, with `triangle_drawings.py` for ◢◣◤◥.
`bitmap.py` handles PBM files and other images, in which `pixel_art.py` finds the cells.
"""
