"""This module draws triangles in the corners of a picture's staircases.

..#      .◢#      A cell is split only where each half continues the two sides that it
.##  ->  ◢##      touches. Anywhere else a triangle would make the teeth of a saw.
###      ###
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import TYPE_CHECKING, NamedTuple

from satgram.create.sketch import Sketch
from satgram.create.symmetry import Flips, mirror_images
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.limits import MAX_INKS
from satgram.model.palette import BLACK_AND_WHITE, SPARE_SYMBOLS, Palette, Swatch
from satgram.model.picture import Picture
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    from satgram.create.tracing.painting import Painting

# At most this many pairs of colours get triangles between them. Each takes up to four inks.
MOST_PAIRS = 2
# A bevel's gain, from -1 to 1, says how much more of the source in that half cell has the new
# colour than the old.
LEAST_GAIN_AT_A_STEP, LEAST_GAIN_AT_A_CORNER = -0.95, 0
LEAST_SHARE_KEPT = 0.5  # A partly smoothed picture has at least this share of its triangles.

Direction = tuple[int, int]  # A direction is (dx, dy).
CORNERS: tuple[Direction, ...] = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Bevel(NamedTuple):
    """A Bevel turns the half of a cell at one `corner` from the colour `old` to `new`.

    `is_step` is true for a step of a staircase, and false for a corner that stands alone.
    """

    cell: int
    corner: Direction
    old: int
    new: int
    is_step: bool

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.old, self.new))

    def rgb(self, palette: Palette) -> str:
        """Return the colour string of the cell after the bevel, such as "#ffffff/#000000"."""
        dx, dy = self.corner
        left, right = (self.new, self.old) if dx < 0 else (self.old, self.new)
        return palette[left].rgb + ("/" if dx == dy else "\\") + palette[right].rgb


def smoothed(sketch: Sketch, source: Callable[[], Painting] | None, deadline: Deadline) -> Sketch:
    """Return the sketch with triangles along its slopes, or with a warning if it has no slope.

    One ink gets glued triangles, and several inks get triangles as further colours. If the `source`
    can be painted, it decides which corners are bevelled.
    """
    picture = sketch.picture
    if len(picture.shape) > 2 or not geometry_of(picture.shape).is_box:
        raise SatgramError("the `kind` triangles needs a flat grid of squares")
    if picture.palette == BLACK_WITH_CAPS:
        return sketch._replace(clue_kind=GLUED)
    if any(swatch.halves for swatch in picture.palette):
        return sketch
    if len(picture.palette) == 2:
        picture = replace(picture, palette=BLACK_AND_WHITE)
    possible = list(_possible_bevels(picture, deadline))
    if source:
        bevels = _as_in_the_source(possible, picture, source())
    else:
        bevels = _filling_the_steps(possible)
    bevels = _of_few_pairs(bevels, picture.palette)
    if not bevels:
        return sketch._replace(warnings=(*sketch.warnings, "it has no slope for a triangle"))
    return _with_bevels(sketch, picture, bevels)


def smoothed_as_far_as(
    sketch: Sketch, flips: Flips, is_allowed: Callable[[Sketch], bool], deadline: Deadline
) -> Sketch:
    """Add triangles to a flat sketch one by one, and keep each one with which it `is_allowed`.

    A triangle comes together with its mirror images under `flips`. If too few are kept for a
    puzzle that deserves the name, the sketch is returned without any.
    """
    picture = sketch.picture
    possible = _filling_the_steps(_possible_bevels(picture, deadline))
    waiting = {bevel.cell: bevel for bevel in _of_few_pairs(possible, picture.palette)}
    kept: list[Bevel] = []
    fewest = max(1, LEAST_SHARE_KEPT * len(waiting))
    while waiting and len(kept) + len(waiting) >= fewest:
        images = mirror_images(picture.shape, flips, min(waiting))
        more = kept + [waiting.pop(cell) for cell in sorted(images) if cell in waiting]
        if is_allowed(_with_bevels(sketch, picture, more)):
            kept = more
    return _with_bevels(sketch, picture, kept) if len(kept) >= fewest else sketch


def _filling_the_steps(possible: Iterable[Bevel]) -> list[Bevel]:
    """Choose the bevels at the steps of staircases in which the later ink gains.

    So the paper never gains, and a thin line stays whole.
    """
    return [bevel for bevel in possible if bevel.is_step and bevel.new > bevel.old]


def _possible_bevels(picture: Picture, deadline: Deadline) -> Iterator[Bevel]:
    """Yield every way to cut a corner off a cell without breaking a thin line."""
    width, cells, margin = picture.shape[0], picture.cells, bytes([BLANK])
    rows = [margin + cells[start : start + width] + margin for start in range(0, len(cells), width)]
    rows = [margin * (width + 2), *rows, margin * (width + 2)]
    for y in range(len(rows) - 2):
        deadline.check()
        above, row, below = rows[y : y + 3]
        for x in compress(range(width), map(ne, row, row[2:])):
            square = above[x : x + 3] + row[x : x + 3] + below[x : x + 3]
            for bevel in _bevels_at_the_centre(square):
                yield Bevel(y * width + x, *bevel)


@lru_cache(maxsize=4096)
def _bevels_at_the_centre(square: bytes) -> list[tuple[Direction, int, int, bool]]:
    """List the bevels of the middle one of three by three cells, as a Bevel's other fields."""

    def at(dx: int, dy: int) -> int:
        return square[3 * (dy + 1) + dx + 1]

    old, found = at(0, 0), []
    for dx, dy in CORNERS:
        new = at(dx, 0)
        is_corner = new == at(0, dy) != old == at(-dx, 0) == at(0, -dy)
        cuts_a_line = old != BLANK and at(dx, dy) == old
        if is_corner and not cuts_a_line:
            is_step = old in (at(dx, -dy), at(-dx, dy))
            found.append(((dx, dy), old, new, is_step))
    return found


def _as_in_the_source(possible: list[Bevel], picture: Picture, source: Painting) -> list[Bevel]:
    """Choose those of the possible bevels that match the source image best.

    A step may be cut off or filled in, but not both.
    """
    from satgram.create.tracing.painting import shares_of_halves

    shares = shares_of_halves(source, picture, CORNERS)

    def gain(bevel: Bevel) -> float:
        half = shares[CORNERS.index(bevel.corner), bevel.cell]
        return round(float(half[bevel.new] - half[bevel.old]), 3)

    chosen: dict[int, Bevel] = {}
    for bevel in sorted(possible, key=gain, reverse=True):
        dx, dy = bevel.corner
        beside = (chosen.get(bevel.cell + dx), chosen.get(bevel.cell + dy * picture.shape[0]))
        faces_a_bevel = any(other and other.corner == (-dx, -dy) for other in beside)
        least = LEAST_GAIN_AT_A_STEP if bevel.is_step else LEAST_GAIN_AT_A_CORNER
        if gain(bevel) > least and not faces_a_bevel:
            chosen[bevel.cell] = bevel
    return list(chosen.values())


def _of_few_pairs(bevels: list[Bevel], palette: Palette) -> list[Bevel]:
    """Keep the bevels between the commonest pairs of colours, as far as the palette has room."""
    room = (MAX_INKS + 1 - len(palette)) // len(CORNERS)
    commonest = dict(Counter(bevel.pair for bevel in bevels).most_common(min(room, MOST_PAIRS)))
    return [bevel for bevel in bevels if bevel.pair in commonest]


def _with_bevels(sketch: Sketch, picture: Picture, bevels: list[Bevel]) -> Sketch:
    """Return the sketch with these bevels made, and with their triangles in its palette."""
    rgbs = {bevel.cell: bevel.rgb(picture.palette) for bevel in bevels}
    if len(picture.palette) == 2:
        sketch, palette = sketch._replace(clue_kind=GLUED), BLACK_WITH_CAPS
    else:
        taken = {symbol for symbol, _ in picture.palette}
        symbols = (symbol for symbol in SPARE_SYMBOLS if symbol not in taken)
        palette = (*picture.palette, *map(Swatch, symbols, sorted(set(rgbs.values()))))
    colours = {rgb: colour for colour, (_, rgb) in enumerate(palette)}
    cells = bytearray(picture.cells)
    for cell, rgb in rgbs.items():
        cells[cell] = colours[rgb]
    return sketch._replace(picture=Picture(picture.shape, bytes(cells), palette))
