"""Drawing: `terminal` makes text, and `document` makes SVG, PNG and PDF.

A page is built in three steps. `figures`, `triddlers` and `isometric` draw a puzzle in `shapes`,
one unit to a cell; `pages` scales figures onto pages under their headings; `svg` and `pdf` write
the shapes out and know nothing of puzzles. `png` draws them too.

A `book` follows a `design` and the `print_rules`; `sections` orders its puzzles, `scales` sizes
them, and `cover` wraps it.
"""
