"""This package makes puzzles, either from nothing or from a picture.

`generate.py` serves a request for new puzzles. It takes random ones from `random/`, and pictures of
real things from `themes/`. `families.py` makes benchmark instances, which need not be unique.

`make.py` turns a user's picture into a puzzle, and `tiles.py` does so for each tile of a sprite
sheet. `request.py` holds the arguments and `made.py` the result. `sources/` loads the picture, and
`tracing/` turns an image into cells. Then `picture_puzzles.py` makes those solvable with the help
of `repair/`, or `solid_puzzles.py` gives count clues to a solid from `solids/`. `inheriting.py`
carries over the other fields of a source that was itself a puzzle.

Both ways share the rest. `methods.py` says how the making of each kind differs: `smoothing.py`
draws triangles, and `clues/` hides clues. `sketch.py` holds a picture that is not yet a puzzle,
`symmetry.py` finds mirror images, and `timing.py` keeps long steps within a deadline.
"""
