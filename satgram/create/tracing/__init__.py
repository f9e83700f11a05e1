"""This package traces an image, which means that it chooses a colour for each cell.

`cutout.py` finds the subject of the image, and `trace.py` chooses how to trace it. Flat art is
divided by `regions.py`, coloured by `flat.py` and given lines by `inner_lines.py`. A photograph is
traced by its contrast, in `photo.py`. For cells that are not whole squares, `painting.py` colours
single pixels, and `triddler.py` samples them on triangles. `colours.py` compares colours.

Everything here needs NumPy and Pillow, so import it late.
"""
