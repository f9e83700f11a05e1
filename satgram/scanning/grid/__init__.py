"""This package finds the cells in an image, and maps the image to a flat page.

`patches` finds the square areas that might be cells, and `lattice` sorts them into rows and
columns. `surface` fits the perspective and the curl of the paper to a lattice. `page` uses that
surface to show any part of the puzzle flat, which is how the later stages see the image.
`board` finds the lattice of a nearly finished board, and `light` follows the paper's colour.
"""
