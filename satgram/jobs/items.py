"""This module reads the puzzles of a file as items, each with its place and any warning."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import NamedTuple

from satgram.checker import fault_in
from satgram.formats import parse_grid
from satgram.formats.common.batches import Entry, Unread
from satgram.formats.reading import entry_of, unread_entries
from satgram.formats.source import chunks_in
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
    reading the puzzle took, which counts against its time limit.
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


ItemReader = Callable[[], Item]  # It finishes reading one item, and can be sent to a worker.


def item_readers(
    chunks: Iterator[bytes],
    source: str,
    index: int | None = None,
    format: str | None = None,
    scan_seconds: float | None = None,
) -> Iterator[ItemReader]:
    """Yield a reader of each item in a file, or only of the one at `index`.

    An image that is not pixel art is scanned for its clues at once, within `scan_seconds`.
    """
    started = monotonic()
    found = _with_any_fault(unread_entries(chunks, format, source))
    number, entry = 1, next(found)
    if isinstance(entry, _Fault) and isinstance(entry.error, NotPixelArtError):
        seconds = time_left(scan_seconds, monotonic() - started)
        scanned, unsure = _scanned(entry.error.contents, source, seconds)
        if index in (None, 1) or isinstance(scanned, SatgramError):
            spent = monotonic() - started
            yield partial(Item, source, 1, scanned, True, _warning(scanned), unsure, spent)
        else:
            yield _missing(source, index or 1, 1)
        return
    while True:
        following = next(found, None)
        alone = number == 1 and following is None
        spent = monotonic() - started if alone else 0
        # The fault of a whole file is also the reason why it has no later puzzle.
        if index in (None, number) or isinstance(entry, _Fault):
            unread = entry.error if isinstance(entry, _Fault) else entry
            yield partial(_item, source, index or number, unread, alone, spent)
            if index:
                return
        if following is None:
            break
        number, entry = number + 1, following
    if index:
        assert not isinstance(entry, _Fault)
        is_unreadable = alone and isinstance(entry_of(entry, source), SatgramError)
        yield partial(_item, source, 1, entry) if is_unreadable else _missing(source, index, number)


class _Fault(NamedTuple):
    """A _Fault holds the error that ended the reading of a file."""

    error: SatgramError


def _with_any_fault(found: Iterator[Entry | Unread]) -> Iterator[Entry | Unread | _Fault]:
    try:
        yield from found
    except SatgramError as error:
        yield _Fault(error)


def _item(
    source: str, number: int, found: Entry | Unread, alone: bool = True, spent: float = 0
) -> Item:
    """Finish reading an entry, on which `spent` seconds have gone already, and return its item."""
    started = monotonic() - spent
    entry = entry_of(found, source)
    unsure = unsure_of_saved(entry) if isinstance(entry, Puzzle) else None
    return Item(source, number, entry, alone, _warning(entry), unsure, monotonic() - started)


def _missing(source: str, index: int, count: int) -> ItemReader:
    cause = f"there is no puzzle {index}: the file holds {plural(count, 'puzzle')}"
    return partial(Item, source, index, SatgramError(cause, source=source))


def items_in(data: bytes, source: str) -> Iterator[Item]:
    """Yield an item for each puzzle in a file's contents."""
    return (read() for read in item_readers(chunks_in(io.BytesIO(data)), source))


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
