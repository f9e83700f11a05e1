"""The puzzles of a file, each with its place and any warning."""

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
    """A puzzle or the reason why there is none. `number` counts from 1 within the file."""

    source: str
    number: int
    puzzle: Puzzle | SatgramError
    alone: bool = True
    warning: str = ""
    unsure: Unsure | None = None  # if the puzzle is a scan that a person must confirm
    seconds_spent: float = 0  # on reading a file of one puzzle, which count against its time limit

    @property
    def place(self) -> str:
        return self.source if self.alone else f"{self.source} #{self.number}"

    @property
    def label(self) -> str:
        title = self.puzzle.title if isinstance(self.puzzle, Puzzle) else ""
        return printable(f'{self.place} "{title}"' if title else self.place)

    def taken_for(self, use: Use) -> "Item":
        """Return what a command with this `use` gets of the item, which may be a refusal."""
        if self.unsure and use is Use.JUDGE:
            return self._replace(puzzle=self.unsure.refusal())
        if self.unsure and self.unsure.as_read and use is Use.MEND:
            return self._replace(puzzle=self.unsure.as_read)
        return self

    def placed(self, error: SatgramError) -> SatgramError:
        """The error, with this item for its source if it has none."""
        error.source = error.source or self.place
        return error


def items_in(
    data: bytes,
    source: str,
    index: int | None = None,
    format: str | None = None,
    scan_seconds: float | None = None,
) -> Iterator[Item]:
    """All of a file's puzzles, or only the one at `index`. A photograph is scanned."""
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
    """The rows in a text file, as a picture of the puzzle's shape."""
    grid = parse_grid(data, puzzle.palette, source, puzzle.shape)
    if tuple(puzzle.shape) not in (grid.shape, (*grid.shape, 1)):
        sizes = f"{size_text(grid.shape)}, but the puzzle is {size_text(puzzle.shape)}"
        raise SatgramError(f"the grid is {sizes}", source=source)
    return puzzle.picture(grid.cells)


def _scanned(
    data: bytes, source: str, seconds: float | None
) -> tuple[Puzzle | SatgramError, Unsure | None]:
    from satgram.scanning.scan import scan

    try:
        return puzzle_of_scan(scan(data, timeout=seconds))
    except SatgramError as error:
        error.source = source
        return error, None


def _warning(puzzle: Puzzle | SatgramError) -> str:
    if isinstance(puzzle, SatgramError):
        return ""
    goal = puzzle.goal
    fault = goal and UNDECIDED not in goal.cells and fault_in(puzzle, goal.cells)
    warnings = [puzzle.warning, fault and f"the stored goal contradicts the clues: {fault}"]
    return "; ".join(warning for warning in warnings if warning)
