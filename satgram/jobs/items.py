"""This module reads the puzzles of a file as items, each with its place and any warning."""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from satgram.checker import fault_in
from satgram.formats import entries, parse_grid
from satgram.jobs.outcome import time_left
from satgram.model.errors import NotPixelArtError, SatgramError
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural, printable
from satgram.scanning.policy import Unsure, Use, puzzle_of_scan, unsure_of_saved


class Item(NamedTuple):
    """An Item holds one puzzle of a file, or the error that says why it could not be read.

    `number` counts from 1 within the file, and `alone` says that the file holds no other. `unsure`
    is set if the puzzle is a scan that a person must confirm. `seconds_spent` is the time that
    reading a file of one puzzle took, which counts against that puzzle's time limit.
    """

    source: str
    number: int
    puzzle: Puzzle | SatgramError
    alone: bool = True
    warning: str = ""
    unsure: Unsure | None = None
    seconds_spent: float = 0

    @property
    def place(self) -> str:
        """Return the item's source, with its number if the file holds several puzzles."""
        return self.source if self.alone else f"{self.source} #{self.number}"

    @property
    def label(self) -> str:
        """Return the item's place and its puzzle's title, made safe to print on a terminal."""
        title = self.puzzle.title if isinstance(self.puzzle, Puzzle) else ""
        return printable(f'{self.place} "{title}"' if title else self.place)

    def taken_for(self, use: Use) -> "Item":
        """Return what a command with this `use` gets of the item, which may be a refusal."""
        if self.unsure and use is Use.JUDGE:
            return self._replace(puzzle=self.unsure.refusal())
        if self.unsure and self.unsure.as_read and use is Use.MEND:
            return self._replace(puzzle=self.unsure.as_read)
        return self

    def puzzle_or_raise(self) -> Puzzle:
        """Return the item's puzzle, or raise the error that says why it has none."""
        if isinstance(self.puzzle, SatgramError):
            raise self.placed(self.puzzle)
        return self.puzzle

    def placed(self, error: SatgramError) -> SatgramError:
        """Give an error this item's place as its source, unless it has one, and return it."""
        error.source = error.source or self.place
        return error


def items_in(
    data: bytes,
    source: str,
    index: int | None = None,
    format: str | None = None,
    scan_seconds: float | None = None,
) -> Iterator[Item]:
    """Yield an item for each puzzle in a file's contents, or only for the one at `index`.

    An image that is not pixel art is scanned for its clues, within `scan_seconds`.
    """
    started = monotonic()
    found = entries(data, format=format, source=source)
    number, entry = 1, next(found)
    unsure = None
    if is_image := isinstance(entry, NotPixelArtError):
        entry, unsure = _scanned(data, source, time_left(scan_seconds, monotonic() - started))
    while True:
        following = next(found, None)
        alone = number == 1 and following is None
        if index in (None, number) or (alone and isinstance(entry, SatgramError)):
            warning = _warning(entry)
            spent = monotonic() - started if alone else 0
            if not is_image:
                unsure = unsure_of_saved(entry) if isinstance(entry, Puzzle) else None
            yield Item(source, number, entry, alone, warning, unsure, spent)
            if index:
                return
        if following is None:
            break
        number, entry = number + 1, following
    if index:
        cause = f"there is no puzzle {index}: the file holds {plural(number, 'puzzle')}"
        yield Item(source, index, SatgramError(cause, source=source))


def grid_for(puzzle: Puzzle, data: bytes, source: str) -> Picture:
    """Return the rows in a text file as a picture of the puzzle, and refuse another size."""
    grid = parse_grid(data, puzzle.palette, source, puzzle.shape)
    if tuple(puzzle.shape) not in (grid.shape, (*grid.shape, 1)):
        sizes = f"{size_text(grid.shape)}, but the puzzle is {size_text(puzzle.shape)}"
        raise SatgramError(f"the grid is {sizes}", source=source)
    return puzzle.picture(grid.cells)


def _scanned(
    data: bytes, source: str, seconds: float | None
) -> tuple[Puzzle | SatgramError, Unsure | None]:
    """Return the puzzle scanned from an image, or the error, and whether it needs confirming."""
    from satgram.scanning.scan import scan

    try:
        return puzzle_of_scan(scan(data, timeout=seconds))
    except SatgramError as error:
        error.source = source
        return error, None


def _warning(puzzle: Puzzle | SatgramError) -> str:
    """Return what was doubtful in a puzzle's file, including a goal that breaks the clues."""
    if isinstance(puzzle, SatgramError):
        return ""
    goal = puzzle.goal
    fault = goal and UNDECIDED not in goal.cells and fault_in(puzzle, goal.cells)
    warnings = [puzzle.warning, fault and f"the stored goal contradicts the clues: {fault}"]
    return "; ".join(warning for warning in warnings if warning)
