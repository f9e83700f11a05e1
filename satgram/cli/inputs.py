"""This module reads the FILE arguments as puzzles, and remembers which files were read."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import click

from satgram.cli.output import complain, with_flags
from satgram.cli.progress import progress
from satgram.formats.source import chunks_in, chunks_of, joined
from satgram.jobs.items import Item, ItemReader, grid_for, item_readers
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use

# Files with these suffixes are skipped in a folder, but are read like any other if they are named.
DOCUMENTS = (".md", ".tsv", ".pdf")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
NOT_PUZZLES = (*DOCUMENTS, *IMAGES, ".svg", ".vox")


def bytes_of(path: str) -> bytes:
    return joined(_chunks_of(path), path)


def _chunks_of(path: str) -> Iterator[bytes]:
    """Yield a file's contents, and note the file as an input so that no output destroys it."""
    with suppress(OSError, ValueError):
        _inputs().add(_identity(standard_input().fileno() if path == "-" else path))
    if path != "-":
        yield from chunks_of(path)
        return
    chunks = chunks_in(standard_input(), "-")
    while True:
        with progress.hidden():
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise SatgramError("standard input is closed", source="-")
    return sys.stdin.buffer


def was_read(path: str) -> bool:
    """Return whether this command has read the file as an input, under any of its names."""
    return os.path.isfile(path) and _identity(path) in _inputs()


def _inputs() -> set[tuple[int, int]]:
    inputs: set[tuple[int, int]] = click.get_current_context().meta.setdefault("inputs", set())
    return inputs


def _identity(file: str | int) -> tuple[int, int]:
    """Return a file's device and inode, which are the same for all of its names and links."""
    status = os.stat(file)
    return status.st_dev, status.st_ino


def read_items(
    paths: Sequence[str],
    index: int | None = None,
    format: str | None = None,
    given: str | None = None,
    scan_seconds: float | None = None,
    use: Use = Use.JUDGE,
) -> Iterator[Item]:
    """Yield the puzzles of all the paths. The `use` decides what becomes of an unsure scan."""
    return (read() for read in readers_of(paths, index, format, given, scan_seconds, use))


def readers_of(
    paths: Sequence[str],
    index: int | None = None,
    format: str | None = None,
    given: str | None = None,
    scan_seconds: float | None = None,
    use: Use = Use.JUDGE,
    check_first: Callable[[Puzzle], None] | None = None,
) -> Iterator[ItemReader]:
    """Yield a reader of each item that `read_items` would yield.

    An error that `check_first` raises for a puzzle takes that puzzle's place.
    """
    if given == "-" and "-" in paths:
        raise SatgramError("standard input cannot hold both the puzzle and the grid")
    marks = None if given is None else (bytes_of(given), given)
    for path in paths:
        sources = list(files_in(path)) if os.path.isdir(path) else [path]
        if not sources:
            error = SatgramError("the folder holds no puzzle files", source=path)
            yield partial(Item, path, 1, error)
        for source in sources:
            for read in item_readers(_chunks_of(source), source, index, format, scan_seconds):
                yield partial(_prepared, read, use, marks, check_first)


def _prepared(
    read: ItemReader,
    use: Use,
    marks: tuple[bytes, str] | None,
    check_first: Callable[[Puzzle], None] | None,
) -> Item:
    """Read an item, and return what a command gets of it."""
    item = read().taken_for(use)
    if marks and isinstance(item.puzzle, Puzzle):
        item = item._replace(puzzle=_with_marks(item.puzzle, *marks))
    if check_first and isinstance(item.puzzle, Puzzle):
        try:
            check_first(item.puzzle)
        except SatgramError as error:
            return item._replace(puzzle=error)
    return item


def only_puzzle(path: str, index: int | None, format: str | None) -> Puzzle:
    """Return the one puzzle of a file, and refuse a file with several unless `index` picks one."""
    items = read_items([path], index, format, use=Use.ANSWER)
    item = next(items)
    if next(items, None):
        raise SatgramError("there are several puzzles; pick one with --index", source=path)
    puzzle = item.puzzle_or_raise()
    warn_of(item)
    return puzzle


def warn_of(item: Item) -> None:
    if item.warning:
        complain(f"{item.place}: warning: {with_flags(item.warning)}")


def files_in(folder: str, skipped: tuple[str, ...] = NOT_PUZZLES) -> Iterator[str]:
    """Yield the paths of the files under a folder in order, but no hidden or `skipped` ones."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and not name.lower().endswith(skipped):
                yield os.path.join(parent, name)


def _with_marks(puzzle: Puzzle, marks: bytes, source: str) -> Puzzle | SatgramError:
    """Return the puzzle with the cells of a --given grid fixed, or the error in that grid."""
    try:
        return puzzle.with_given(grid_for(puzzle, marks, source))
    except SatgramError as error:
        return SatgramError(error.cause, error.line, source)
