"""From the FILE arguments to puzzles."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO

import click

from satgram.cli.output import complain, with_flags
from satgram.cli.progress import progress
from satgram.formats import load, load_stream
from satgram.jobs.items import Item, grid_for, items_in
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use

# What lies beside puzzles in a folder. Named directly, such a file is read like any other.
DOCUMENTS = (".md", ".tsv", ".pdf")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
NOT_PUZZLES = (*DOCUMENTS, *IMAGES, ".svg", ".vox")


def bytes_of(path: str) -> bytes:
    """A file's contents. The file is noted as an input, so that no output destroys it."""
    with suppress(OSError, ValueError):
        _inputs().add(_identity(standard_input().fileno() if path == "-" else path))
    if path != "-":
        return load(path)
    with progress.hidden():
        return load_stream(standard_input(), "-")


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
    paths: Sequence[str],
    index: int | None,
    format: str | None,
    given: str | None,
    scan_seconds: float | None = None,
    use: Use = Use.JUDGE,
) -> Iterator[Item]:
    """Yield the puzzles of all the paths. The `use` decides what becomes of an unsure scan."""
    if given == "-" and "-" in paths:
        raise SatgramError("standard input cannot hold both the puzzle and the grid")
    marks = None if given is None else bytes_of(given)
    for path in paths:
        sources = list(files_in(path)) if os.path.isdir(path) else [path]
        if not sources:
            yield Item(path, 1, SatgramError("the folder holds no puzzle files", source=path))
        for source in sources:
            for item in _items_in(source, index, format, scan_seconds):
                item = item.taken_for(use) if item.unsure else item
                if marks is not None and isinstance(item.puzzle, Puzzle):
                    item = item._replace(puzzle=_with_marks(item.puzzle, marks, given or ""))
                yield item


def only_puzzle(
    path: str, index: int | None, format: str | None, given: str | None
) -> tuple[Item, Puzzle]:
    """For the commands that take exactly one puzzle."""
    items = read_items([path], index, format, given, use=Use.ANSWER)
    item = next(items)
    if next(items, None):
        raise SatgramError("there are several puzzles; pick one with --index", source=path)
    if isinstance(item.puzzle, SatgramError):
        raise item.placed(item.puzzle)
    warn_of(item)
    return item, item.puzzle


def warn_of(item: Item) -> None:
    if item.warning:
        complain(f"{item.place}: warning: {with_flags(item.warning)}")


def files_in(folder: str, skipped: tuple[str, ...] = NOT_PUZZLES) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and not name.lower().endswith(skipped):
                yield os.path.join(parent, name)


def _items_in(
    source: str, index: int | None, format: str | None, scan_seconds: float | None
) -> Iterator[Item]:
    try:
        return items_in(bytes_of(source), source, index, format, scan_seconds)
    except SatgramError as error:
        return iter([Item(source, index or 1, error)])


def _with_marks(puzzle: Puzzle, marks: bytes, source: str) -> Puzzle | SatgramError:
    try:
        return puzzle.with_given(grid_for(puzzle, marks, source))
    except SatgramError as error:
        return SatgramError(error.cause, error.line, source)
