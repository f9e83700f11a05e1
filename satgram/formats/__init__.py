"""This package reads and writes puzzle files.

table.py     lists the formats, with what each can hold and where its code is.
reading.py   turns a file into puzzles: `source.py` loads and decodes the file, `detect.py`
             recognises its format, and that format's reader does the rest. A long file of JSON or
             XML is read as it arrives, in the pieces that `common/batches.py` cuts.
writing.py   fits puzzles to a format, names what is dropped, and calls that format's writer.

`non.py`, `puzzlink.py`, `tatham.py`, `tournament.py`, `json/`, `olsak/` and `webpbn/` each hold one
format. `pictures/` and `rosetta/` each hold two. `typed/` holds .nin, .mk and .cwd, and guesses the
layout of clues that keep to no format. `vox/` reads the 3D models from which puzzles are made, and
`common/` has what several formats share.
"""

from satgram.formats.reading import entries as entries
from satgram.formats.reading import parse as parse
from satgram.formats.reading import parse_grid as parse_grid
from satgram.formats.reading import read as read
from satgram.formats.reading import skipped_in as skipped_in
from satgram.formats.source import decode_text as decode_text
from satgram.formats.source import load as load
from satgram.formats.table import FORMAT_NAMES as FORMAT_NAMES
from satgram.formats.table import format_of_suffix as format_of_suffix
