"""Netpbm bitmaps, plain (P1) and raw (P4). The clues are worked out from the picture."""

import re
from collections.abc import Iterator, Sequence

from satgram.formats.clues import as_text, whole_number
from satgram.formats.lines import quoted
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

_GAP = r"(?:\s|#[^\r\n]*[\r\n])+"
_HEADER = rf"(?a)\s*P([14]){_GAP}(\d+){_GAP}(\d+)(?:#[^\r\n]*)?\s"
_MAX_HEADER_BYTES = 65_536
_LINE_LENGTH = 70  # the longest that the specification allows


def read(text: str) -> Iterator[Puzzle]:
    if not (header := re.match(_HEADER, text[:_MAX_HEADER_BYTES])):
        raise SatgramError("a PBM file opens with P1 or P4, the width and the height", 1)
    width, height = whole_number(header[2]), whole_number(header[3])
    check_shape((width, height))
    body = text[header.end() :]
    if header[1] == "4":
        digits = _raw_digits(body, width, height, after_cr=header[0].endswith("\r"))
    else:
        digits = _plain_digits(body, width * height)
    cells = digits.encode().translate(bytes.maketrans(b"01", b"\0\1"))
    yield Puzzle.from_picture(Picture((width, height), cells))


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    assert puzzle.goal, "the table lets only puzzles with a goal come here"
    return picture_bytes(puzzle.goal).decode()


def picture_bytes(picture: Picture) -> bytes:
    """A plain PBM file of a finished black-and-white picture."""
    if len(picture.shape) != 2 or len(picture.palette) != 2:
        raise SatgramError("a PBM file holds neither colour nor a 3D picture")
    if UNDECIDED in picture.cells:
        raise SatgramError("a PBM file cannot hold undecided cells")
    width, height = picture.shape
    digits = picture.cells.translate(b"01".ljust(256)).decode()
    rows = (digits[start : start + width] for start in range(0, len(digits), width))
    lines = (row[at : at + _LINE_LENGTH] for row in rows for at in range(0, width, _LINE_LENGTH))
    return as_text(["P1", f"{width} {height}", *lines]).encode()


def _plain_digits(body: str, count: int) -> str:
    digits = re.sub("#.*", "", body).translate(dict.fromkeys(b" \t\n\r\v\f"))
    if strange := digits.lstrip("01"):
        raise SatgramError(f"{quoted(strange[0])} is not a pixel: a P1 picture is all 0 and 1")
    if len(digits) != count:
        raise SatgramError(f"the size calls for {count:,} pixels, but there are {len(digits):,}")
    return digits


def _raw_digits(body: str, width: int, height: int, after_cr: bool) -> str:
    stride = (width + 7) // 8
    needed = stride * height
    # A final newline is harmless, unless the extra byte is really the LF of a CRLF header.
    endings = ("",) if after_cr else ("", "\n", "\r\n")
    if len(body) < needed or body[needed:] not in endings or max(body) > "\xff":
        raise SatgramError(f"the size calls for {needed:,} bytes of pixels, not {len(body):,}")
    raster = body.encode("latin-1")
    rows = (int.from_bytes(raster[start : start + stride]) for start in range(0, needed, stride))
    return "".join(f"{row:0{8 * stride}b}"[:width] for row in rows)
