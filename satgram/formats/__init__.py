"""Reading and writing puzzle files: one module a format, behind the table in `table.py`."""

import os
from collections.abc import Iterator
from dataclasses import replace

from satgram.formats.grid import parse_grid
from satgram.formats.source import decode_text, load, load_stream, puzzle_text
from satgram.formats.table import FORMAT_NAMES, format_named, format_of_suffix, recognise
from satgram.formats.writing import Written, serialize
from satgram.model.errors import LimitError, SatgramError
from satgram.model.files import StrPath
from satgram.model.puzzle import Puzzle

__all__ = [
    "FORMAT_NAMES",
    "Written",
    "decode_text",
    "entries",
    "format_of_suffix",
    "load",
    "load_stream",
    "parse",
    "parse_grid",
    "read",
    "serialize",
]


def entries(
    data: bytes | str, *, format: str | None = None, source: str | None = None
) -> Iterator[Puzzle | SatgramError]:
    """Each puzzle of a file in turn, or the error that stands in its place. Never raises."""
    try:
        for entry in _entries(data, format):
            if isinstance(entry, SatgramError):
                entry.source = source
            yield entry
    except SatgramError as error:
        error.source = source
        yield error
    except MemoryError:
        yield LimitError("there is not enough memory to read this file", source=source)


def read(source: StrPath, *, format: str | None = None) -> list[Puzzle]:
    """The puzzles in a file, a Tatham game ID or a puzz.link URL. Raises the first error."""
    return _puzzles(entries(load(source), format=format, source=os.fspath(source)))


def parse(text: str | bytes, *, format: str | None = None) -> list[Puzzle]:
    """The puzzles in the contents of a file. Raises the first error."""
    return _puzzles(entries(text, format=format))


def _entries(data: bytes | str, format: str | None) -> Iterator[Puzzle | SatgramError]:
    name, text, title = recognise(puzzle_text(data), format)
    found: Iterator[Puzzle | SatgramError] = format_named(name).load().read(text)
    first = next(found, None)
    if first is None:
        raise SatgramError("the file holds no puzzle")
    if title and isinstance(first, Puzzle) and not first.title:
        first = replace(first, title=title)
    yield first
    yield from found


def _puzzles(found: Iterator[Puzzle | SatgramError]) -> list[Puzzle]:
    puzzles = []
    for entry in found:
        if isinstance(entry, SatgramError):
            raise entry
        puzzles.append(entry)
    return puzzles
