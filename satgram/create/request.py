"""This module holds what a caller asks of `make`: the checked arguments and a designer's rules."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.methods import Method
from satgram.create.repair.retouching import Retoucher
from satgram.create.sketch import Sketch
from satgram.create.symmetry import flips_of, mirrors_of
from satgram.create.timing import in_time
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.pencils import Inks
from satgram.model.picture import UNDECIDED, Picture, Shape, size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


class Rules(NamedTuple):
    """Rules name the symmetry and the locked cells that a designer wants a repair to keep."""

    symmetry: str | None = None
    lock: Picture | None = None

    def retoucher(self, sketch: Sketch, settings: Settings) -> Retoucher:
        """Return a retoucher for the sketch that obeys these rules.

        If no symmetry is named, it keeps any mirror symmetry that the picture already has.
        """
        shape = sketch.picture.shape
        flips = flips_of(self.symmetry, shape) if self.symmetry else mirrors_of(sketch.picture)
        locked = in_time(self._locked_cells(sketch.picture), settings.deadline)
        return Retoucher(sketch, flips, Random(settings.seed), settings.deadline, locked)

    def _locked_cells(self, picture: Picture) -> Iterable[int]:
        """Return the cells that a repair must not change, from the grid that a designer marked.

        If that grid has undecided cells, all the others are locked. Otherwise its inked ones are.
        """
        if self.lock is None:
            return []
        if tuple(self.lock.shape) != tuple(picture.shape):
            sizes = f"{size_text(self.lock.shape)}, but the picture is {size_text(picture.shape)}"
            raise SatgramError(f"the `lock` is {sizes}")
        free = UNDECIDED if UNDECIDED in self.lock.cells else BLANK
        return (cell for cell, mark in enumerate(self.lock.cells) if mark != free)


class Request(NamedTuple):
    """A Request holds the arguments of `make` that shape the puzzle, once they are checked."""

    shape: Shape | None
    colors: int | None
    keep: bool
    difficulty: Difficulty | None
    invert: bool
    threshold: float | None
    suggest: int
    method: Method
    rules: Rules
    allowed: Inks = ()

    def keeps_the_size_of(self, puzzle: Puzzle) -> bool:
        return self.shape in (None, puzzle.shape, puzzle.shape[:1])

    def asks_to_change(self, puzzle: Puzzle) -> bool:
        """Say whether the request asks for anything that the puzzle may not already have."""
        recolours = self.colors and (self.colors < puzzle.inks or puzzle.reveal is not None)
        wishes = (
            recolours or self.allowed,
            self.invert,
            self.difficulty,
            self.method.kind,
            self.rules != Rules(),
        )
        return any(wishes) or self.threshold is not None or not self.keeps_the_size_of(puzzle)
