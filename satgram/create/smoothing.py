"""Triangles in the corners of a picture's staircases.

..#      .◢#      A cell is split only where each half continues the two sides that it
.##  ->  ◢##      touches. Anywhere else a triangle would make the teeth of a saw.
###      ###
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from satgram.create.sketch import Sketch
from satgram.create.timing import in_time
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.limits import MAX_INKS
from satgram.model.palette import BLACK_AND_WHITE, SPARE_SYMBOLS, Palette, Swatch, halves_of
from satgram.model.picture import Picture
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    from satgram.create.tracing.painting import Painting

MOST_PAIRS = 2  # of colours that get triangles between them; each pair takes up to four inks
# How much more of the source in half a cell must be the new colour than the old, from -1 to 1.
LEAST_GAIN_AT_A_STEP, LEAST_GAIN_AT_A_CORNER = -0.95, 0

Direction = tuple[int, int]  # (dx, dy)
CORNERS: tuple[Direction, ...] = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Split(NamedTuple):
    """The half of a cell at a `corner` turns from `old` to `new`. A lone corner is no `step`."""

    cell: int
    corner: Direction
    old: int
    new: int
    is_step: bool

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.old, self.new))

    def look(self, palette: Palette) -> str:
        dx, dy = self.corner
        left, right = (self.new, self.old) if dx < 0 else (self.old, self.new)
        return palette[left].rgb + ("/" if dx == dy else "\\") + palette[right].rgb


def smoothed(sketch: Sketch, source: Callable[[], Painting] | None, deadline: Deadline) -> Sketch:
    """One ink gets glued triangles, and several get triangles as colours."""
    picture = sketch.picture
    if len(picture.shape) > 2 or not geometry_of(picture.shape).is_box:
        raise SatgramError("the `kind` triangles needs a flat grid of squares")
    if picture.palette == BLACK_WITH_CAPS:
        return sketch._replace(clue_kind=GLUED)
    if any(halves_of(look) for _, look in picture.palette):
        return sketch
    if len(picture.palette) == 2:
        picture = replace(picture, palette=BLACK_AND_WHITE)
    possible = list(_possible_splits(picture, deadline))
    if source:
        splits = _as_in_the_source(possible, picture, source())
    else:  # The later ink gains, and so the paper never does: a thin line stays whole.
        splits = [split for split in possible if split.is_step and split.new > split.old]
    splits = _of_few_pairs(splits, picture.palette)
    if not splits:
        return sketch._replace(warnings=(*sketch.warnings, "it has no slope for a triangle"))
    return _with_splits(sketch, picture, splits)


def _possible_splits(picture: Picture, deadline: Deadline) -> Iterator[Split]:
    (width, height), cells = picture.shape, picture.cells

    def at(x: int, y: int) -> int:
        return cells[y * width + x] if 0 <= x < width and 0 <= y < height else BLANK

    for cell, old in in_time(enumerate(cells), deadline):
        y, x = divmod(cell, width)
        if at(x - 1, y) == at(x + 1, y):
            continue
        for dx, dy in CORNERS:
            new = at(x + dx, y)
            is_corner = new == at(x, y + dy) != old == at(x - dx, y) == at(x, y - dy)
            cuts_a_line = old != BLANK and at(x + dx, y + dy) == old
            if is_corner and not cuts_a_line:
                is_step = old in (at(x + dx, y - dy), at(x - dx, y + dy))
                yield Split(cell, (dx, dy), old, new, is_step)


def _as_in_the_source(possible: list[Split], picture: Picture, source: Painting) -> list[Split]:
    """A step may be cut or filled, but not both. The source's shares of the halves decide."""
    from satgram.create.tracing.painting import shares_of_halves

    shares = shares_of_halves(source, picture, CORNERS)

    def gain(split: Split) -> float:
        half = shares[CORNERS.index(split.corner), split.cell]
        return round(float(half[split.new] - half[split.old]), 3)

    chosen: dict[int, Split] = {}
    for split in sorted(possible, key=gain, reverse=True):
        dx, dy = split.corner
        beside = (chosen.get(split.cell + dx), chosen.get(split.cell + dy * picture.shape[0]))
        faces_a_split = any(other and other.corner == (-dx, -dy) for other in beside)
        least = LEAST_GAIN_AT_A_STEP if split.is_step else LEAST_GAIN_AT_A_CORNER
        if gain(split) > least and not faces_a_split:
            chosen[split.cell] = split
    return list(chosen.values())


def _of_few_pairs(splits: list[Split], palette: Palette) -> list[Split]:
    room = (MAX_INKS + 1 - len(palette)) // len(CORNERS)
    commonest = dict(Counter(split.pair for split in splits).most_common(min(room, MOST_PAIRS)))
    return [split for split in splits if split.pair in commonest]


def _with_splits(sketch: Sketch, picture: Picture, splits: list[Split]) -> Sketch:
    looks = {split.cell: split.look(picture.palette) for split in splits}
    if len(picture.palette) == 2:
        sketch, palette = sketch._replace(clue_kind=GLUED), BLACK_WITH_CAPS
    else:
        taken = {symbol for symbol, _ in picture.palette}
        symbols = (symbol for symbol in SPARE_SYMBOLS if symbol not in taken)
        palette = (*picture.palette, *map(Swatch, symbols, sorted(set(looks.values()))))
    colours = {look: colour for colour, (_, look) in enumerate(palette)}
    cells = bytearray(picture.cells)
    for cell, look in looks.items():
        cells[cell] = colours[look]
    return sketch._replace(picture=Picture(picture.shape, bytes(cells), palette))
