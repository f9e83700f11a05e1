"""From an image to cells. Flat art is traced region by region, and a photograph by its contrast.

Everything here needs NumPy and Pillow, so import it late.
"""
