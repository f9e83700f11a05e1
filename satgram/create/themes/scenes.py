"""This module puts a subject into a setting, and keeps the two apart by a rim of paper."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from satgram.create.sketch import Sketch
from satgram.create.themes.scenery import EMPTY, Letters, Scenery, Setting, setting_named
from satgram.create.themes.scenery_inks import painted
from satgram.create.tracing.colours import IntArray
from satgram.create.tracing.masks import Mask, grown, pieces_of
from satgram.create.tracing.regions import connected
from satgram.model.clue import BLANK
from satgram.model.pencils import Inks
from satgram.model.picture import Picture, Shape

CELLS_PER_SCALE = 28  # Scenery is drawn twice as large in a grid of twice this side, and so on.
# From this side upward a subject has all the detail that it needs, and takes at most this share.
AMPLE_SIDE, AMPLE_SHARE = 40, 0.8
ROOM_BESIDE = 9  # A subject that leaves this many columns free moves aside, for a companion.
BROAD_BASE = 0.3  # A base of this share of the width is lifted a row, or it would join the ground.
PLACES_TRIED = 16  # A drawing is tried in this many places.
# A scene has only one drawing of each of the first families. The second stay in its top third.
ONE_OF_A_KIND = {"sun", "moon", "window", "lamp", "ornament", "curtain"}
HIGH_UP = {"sun", "moon", "cloud"}
CLEARANCE = 2  # What flies stays more than this many rows above the ground.

Place = tuple[int, int]  # A place is the row and the column of a drawing's top left corner.


class Scene(NamedTuple):
    """A Scene is a setting on a grid of one shape, in up to `inks` of the `allowed` inks."""

    setting: Setting
    shape: Shape
    inks: int
    allowed: Inks

    @staticmethod
    def of(name: str, shape: Shape, inks: int, allowed: Inks) -> "Scene":
        return Scene(setting_named(name, _scale_for(shape)), shape, inks, allowed)

    def room(self, share: float) -> tuple[int, int]:
        """Return the width and the height for a subject that asks for this share of each side."""
        (top, bottom), (width, height) = self._free_rows(), self.shape
        share = min(share, AMPLE_SHARE) if min(self.shape) >= AMPLE_SIDE else share
        margins = 2 * top if self._has_border else 0
        return min(width - margins, round(share * width)), min(bottom - top, round(share * height))

    @property
    def _has_border(self) -> bool:
        return any(edge.place == "border" for edge in self.setting.edges)

    def place_for(self, subject: Picture, rng: Random) -> Place:
        """Return where the picture of a subject goes."""
        width, height = subject.shape
        (top, bottom), spare = self._free_rows(), self.shape[0] - width
        lowest = bottom - height
        base = width - subject.cells[-width:].count(BLANK)
        lift = self.inks == 1 and self.setting.level > 0 and base >= BROAD_BASE * self.shape[0]
        rows = {"stands": max(0, lowest - lift), "floats": (top + lowest) // 2, "hangs": top}
        row = rows[self.setting.stance]
        has_companion = any(one.place == "standing" for one in self.setting.extras)
        if has_companion and spare >= ROOM_BESIDE:
            return row, rng.choice([spare // 6, spare - spare // 6])
        return row, spare // 2

    def _free_rows(self) -> tuple[int, int]:
        """Return the first row that the subject may use, and the first below it that it may not."""
        stance, level, edges, _ = self.setting
        top = sum(len(edge.letters) for edge in edges if edge.place in ("top", "border"))
        top += -1 if stance == "hangs" else bool(top)
        return top, self.shape[1] - level - (stance == "floats")

    def _edge_letters(self) -> Letters:
        """Return the grid with the drawings that run along its edges."""
        width, height = self.shape
        letters = np.full((height, width), EMPTY)
        for place, tile, _ in self.setting.edges:
            rows = len(tile)
            if place == "border":
                letters[:] = tile[0, 0]
                letters[rows:-rows, rows:-rows] = EMPTY
            else:
                band = np.s_[:rows] if place == "top" else np.s_[-rows:]
                letters[band] = np.tile(tile, width)[:, :width]
        return letters

    def _horizon(self) -> int:
        """Return the row of the ground's first unbroken line, on which companions stand."""
        is_unbroken = np.asarray(np.char.isupper(self._edge_letters()).all(1))
        is_unbroken[: self.shape[1] // 2] = False
        return int(np.append(is_unbroken, True).argmax())

    def with_edges(self, subject: Sketch) -> Sketch:
        """Add the ground, and what runs along the top, to a sketch of nothing but the subject."""
        letters, height = self._edge_letters(), self.shape[1]
        hidden = grown(_spanned(np.asarray(subject.picture) != BLANK))
        hidden[height - self.setting.level :] = False
        if self.setting.stance == "hangs":
            hidden[: self._free_rows()[0]] = False
        letters[hidden] = EMPTY
        # What the subject has cut off from its edge would be a speck.
        pieces = pieces_of(np.char.isupper(letters))
        anchors = np.r_[pieces[0], pieces[height - max(1, self.setting.level) :].ravel()]
        letters[~np.isin(pieces, anchors) & (pieces > 0)] = EMPTY
        return painted(subject, letters, self.inks, self.allowed)

    def with_extras(
        self, sketch: Sketch, suits: Callable[[Sketch], bool], *, rng: Random
    ) -> Sketch:
        """Add each further drawing of the setting for which there is a place that `suits`."""
        families = []
        for scenery in self.setting.extras * self._rounds():
            if scenery.family in families and scenery.family in ONE_OF_A_KIND:
                continue
            taken = self._taken(sketch, scenery)
            layers = islice(self._layers(scenery, taken, rng), PLACES_TRIED)
            trials = (painted(sketch, layer, self.inks, self.allowed) for layer in layers)
            if added := next(filter(suits, trials), None):
                sketch = added
                families.append(scenery.family)
        return sketch

    def _rounds(self) -> int:
        """Return how often the extras are added, which is more often if the grid has more room."""
        area_of_a_round = (_scale_for(self.shape) * CELLS_PER_SCALE) ** 2
        return max(1, round(self.shape[0] * self.shape[1] / area_of_a_round - 0.3))

    def _taken(self, sketch: Sketch, scenery: Scenery) -> Mask:
        """Return the cells that a further drawing must leave alone.

        What stands on the ground, or fills the corners of a border, may touch the edges.
        """
        inked = np.asarray(sketch.picture) != BLANK
        is_edge = self._edge_letters() != EMPTY
        figures = inked & ~is_edge
        figures |= _enclosed(figures, self._horizon())
        return grown(figures if scenery.place in ("standing", "corners") else figures | is_edge)

    def _layers(self, scenery: Scenery, taken: Mask, rng: Random) -> Iterator[Letters]:
        """Yield grids of letters that have the drawing in a free place, the best place first."""
        for drawing, place in self._places(scenery, taken, rng):
            letters = np.full(taken.shape, EMPTY)
            letters[place[0] :, place[1] :][: len(drawing), : drawing.shape[1]] = drawing
            if scenery.place == "corners":
                for mirror in np.fliplr, np.flipud:
                    letters = np.where(letters == EMPTY, mirror(letters), letters)
            if not (taken & (letters != EMPTY)).any():
                yield letters

    def _rows_for(self, scenery: Scenery) -> range:
        """Return the rows in which the top of a standing or flying drawing may lie."""
        standing = self._horizon() - len(scenery.letters)
        if scenery.place == "standing":
            return range(standing, standing + 1)
        end = ceil(self.shape[1] / 3) if scenery.family in HIGH_UP else standing
        return range(1, min(end, standing - CLEARANCE))

    def _places(self, scenery: Scenery, taken: Mask, rng: Random) -> list[tuple[Letters, Place]]:
        """Return the places for a drawing, the least crowded first, each with it as it faces."""
        drawing = scenery.letters
        last_column = self.shape[0] - drawing.shape[1]
        if scenery.place.startswith("corner"):
            return rng.sample([(drawing, (0, 0)), (np.fliplr(drawing), (0, last_column))], 2)
        windows = np.lib.stride_tricks.sliding_window_view
        is_free = ~windows(taken, drawing.shape)[..., drawing != EMPTY].any(-1)
        crowding = windows(_nearness(taken), drawing.shape).sum((2, 3))
        rows = self._rows_for(scenery)
        places = [(row, column) for row, column in np.argwhere(is_free).tolist() if row in rows]
        rng.shuffle(places)
        return [(drawing, place) for place in sorted(places, key=crowding.__getitem__)]


def _scale_for(shape: Shape) -> int:
    return max(1, min(shape) // CELLS_PER_SCALE)


def _spanned(inked: Mask) -> Mask:
    """Return the cells of each row from its first inked cell to its last."""
    from_left = np.logical_or.accumulate(inked, 1)
    spanned: Mask = from_left & np.logical_or.accumulate(inked[:, ::-1], 1)[:, ::-1]
    return spanned


def _enclosed(inked: Mask, ground_row: int) -> Mask:
    """Return the paper that lies within a drawing, or between a drawing and the ground."""
    paper = np.pad(~inked, 1, constant_values=True)
    paper[ground_row + 1 :] = ground_row == len(inked)
    pieces = connected(paper.astype(np.uint8))
    enclosed: Mask = (pieces != pieces[0, 0])[1:-1, 1:-1]
    enclosed[ground_row:] = False
    return enclosed


def _nearness(taken: Mask) -> IntArray:
    """Return for each cell a number that is higher the nearer it is to a taken cell."""
    nearness = np.zeros(taken.shape, np.intp)
    for _ in range(4):
        taken = grown(taken)
        nearness += taken
    return nearness
