"""This package draws puzzles and pictures as text, as images and as printed books.

`terminal/` makes text. Everything else is built in three steps. First, `figure/` draws a puzzle as
plain shapes, in which a cell is one unit wide. Then `slots` scales the figures and sets them under
their headings, on the simple pages of `pages` or on those of `book/`. Last, `output/` writes the
shapes as SVG, PNG or PDF.

`document` runs those steps for `render_pages`, and `notebook` runs them for a notebook's display.
`preview` shows what `make` did to a picture. `split_inks` tells text and figures alike which half
of a split cell to draw as its triangle.
"""
