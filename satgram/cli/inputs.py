"""From the FILE arguments to puzzles."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import click

from satgram.cli.output import complain
from satgram.formats import entries, load, load_stream, parse_grid
from satgram.model.checker import fault_in
from satgram.model.errors import SatgramError
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural, printable

# What lies beside puzzles in a folder. Named directly, such a file is read like any other.
NOT_PUZZLES = (".md", ".tsv", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf")


class Item(NamedTuple):
    """A puzzle or the reason why there is none. `number` counts from 1 within the file."""

    source: str
    number: int
    puzzle: Puzzle | SatgramError
    alone: bool = True
    warning: str = ""

    @property
    def place(self) -> str:
        return self.source if self.alone else f"{self.source} #{self.number}"

    @property
    def label(self) -> str:
        title = self.puzzle.title if isinstance(self.puzzle, Puzzle) else ""
        return printable(f'{self.place} "{title}"' if title else self.place)

    def warn(self) -> None:
        if self.warning:
            complain(f"{self.place}: warning: {self.warning}")

    def explain(self, error: SatgramError) -> str:
        return str(error) if error.source else f"{self.place}: {error}"


def bytes_of(path: str) -> bytes:
    """A file's contents. The file is noted as an input, so that no output destroys it."""
    with suppress(OSError, ValueError):
        _inputs().add(_identity(standard_input().fileno() if path == "-" else path))
    return load_stream(standard_input(), "-") if path == "-" else load(path)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise SatgramError("standard input is closed", source="-")
    return sys.stdin.buffer


def was_read(path: str) -> bool:
    return os.path.isfile(path) and _identity(path) in _inputs()


def _inputs() -> set[tuple[int, int]]:
    inputs: set[tuple[int, int]] = click.get_current_context().meta.setdefault("inputs", set())
    return inputs


def _identity(file: str | int) -> tuple[int, int]:
    """The same for every name and link of a file."""
    status = os.stat(file)
    return status.st_dev, status.st_ino


def read_items(
    paths: Sequence[str], index: int | None, format: str | None, given: str | None
) -> Iterator[Item]:
    if given == "-" and "-" in paths:
        raise SatgramError("standard input cannot hold both the puzzle and the grid")
    marks = None if given is None else bytes_of(given)
    for path in paths:
        sources = list(_files_in(path)) if os.path.isdir(path) else [path]
        if not sources:
            yield Item(path, 1, SatgramError("the folder holds no puzzle files", source=path))
        for source in sources:
            for item in _items_in(source, index, format):
                if isinstance(puzzle := item.puzzle, Puzzle):
                    item = item._replace(warning=_warning(puzzle))
                    if marks is not None:
                        item = item._replace(puzzle=_with_marks(puzzle, marks, given or ""))
                yield item


def only_puzzle(
    path: str, index: int | None, format: str | None, given: str | None
) -> tuple[Item, Puzzle]:
    """For the commands that take exactly one puzzle."""
    items = read_items([path], index, format, given)
    item = next(items)
    if next(items, None):
        raise SatgramError("there are several puzzles; pick one with --index", source=path)
    if isinstance(item.puzzle, SatgramError):
        raise SatgramError(item.explain(item.puzzle))
    item.warn()
    return item, item.puzzle


def grid_for(puzzle: Puzzle, data: bytes, source: str) -> Picture:
    """The rows in a text file, as a picture of the puzzle's shape."""
    grid = parse_grid(data, puzzle.palette, source)
    if puzzle.shape not in (grid.shape, (*grid.shape, 1)):
        sizes = f"{size_text(grid.shape)}, but the puzzle is {size_text(puzzle.shape)}"
        raise SatgramError(f"the grid is {sizes}", source=source)
    return puzzle.picture(grid.cells)


def _files_in(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and not name.lower().endswith(NOT_PUZZLES):
                yield os.path.join(parent, name)


def _items_in(source: str, index: int | None, format: str | None) -> Iterator[Item]:
    try:
        found = entries(bytes_of(source), format=format, source=source)
    except SatgramError as error:
        yield Item(source, index or 1, error)
        return
    number, entry = 1, next(found)
    while True:
        following = next(found, None)
        alone = number == 1 and following is None
        if index in (None, number) or (alone and isinstance(entry, SatgramError)):
            yield Item(source, number, entry, alone)
            if index:
                return
        if following is None:
            break
        number, entry = number + 1, following
    if index:
        cause = f"there is no puzzle {index}: the file holds {plural(number, 'puzzle')}"
        yield Item(source, index, SatgramError(cause, source=source))


def _warning(puzzle: Puzzle) -> str:
    goal = puzzle.goal
    fault = goal and UNDECIDED not in goal.cells and fault_in(puzzle, goal.cells)
    warnings = [puzzle.warning, fault and f"the stored goal contradicts the clues: {fault}"]
    return "; ".join(warning for warning in warnings if warning)


def _with_marks(puzzle: Puzzle, marks: bytes, source: str) -> Puzzle | SatgramError:
    try:
        return puzzle.with_given(grid_for(puzzle, marks, source))
    except SatgramError as error:
        return SatgramError(error.cause, error.line, source)
