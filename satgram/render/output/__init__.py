"""This package defines the shapes that make up a page, and writes them to files.

`shapes` has the four shapes and the `Drawing` that holds them. `svg`, `png` and `pdf` each write
drawings in one format, and know nothing of puzzles. `font` measures, wraps and fits text in the one
typeface that they all use.
"""
