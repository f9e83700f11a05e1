"""This package turns whatever `make` is given into sketches.

`loading.py` tells images, models and puzzles apart, and takes a goal as it is. `images.py` fits an
image to the grid, either cell for cell or by tracing. `svg.py` draws an SVG file as an image, in a
process that runs `resvg_process.py`.
"""
