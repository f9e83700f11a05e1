"""This module turns a file, or its contents, into puzzles, whatever its format is."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from satgram.formats.common.clues import is_size_of
from satgram.formats.common.numbered import comments_in, quoted
from satgram.formats.detect import recognise
from satgram.formats.pictures.drawings import parse_marks
from satgram.formats.source import NOT_A_PUZZLE, decode_text, is_model, load, unpacked
from satgram.formats.table import (
    GUESSED,
    SIZED_FORMATS,
    StrPath,
    format_named,
    format_of_suffix,
    reader_of,
)
from satgram.images import image_in
from satgram.model.errors import LayoutError, LimitError, SatgramError, WrongTypeError
from satgram.model.palette import BLACK_AND_WHITE, Palette
from satgram.model.picture import Picture, Shape, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import well_formed

_TEXT_FOR_PIXELS = rb"P.\s++\d++\s++\d++\s++[01][01\s]{8,}+"
_XML_IN_ANOTHER_ENCODING = rb"""<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))"""


def entries(
    data: bytes | str, *, format: str | None = None, source: str | None = None
) -> Iterator[Puzzle | SatgramError]:
    """Yield each puzzle in a file's contents, or the error that stands in its place.

    The errors name `source` as their file, and are never raised.
    """
    try:
        for entry in _entries(data, format, source):
            if isinstance(entry, SatgramError):
                entry.source = source
            yield entry
    except SatgramError as error:
        error.source = source
        yield error
    except MemoryError:
        yield LimitError("there is not enough memory to read this file", source=source)


def read(source: StrPath, *, format: str | None = None) -> list[Puzzle]:
    """Return the puzzles in a file, a Tatham game ID or a puzz.link URL. The first puzzle that
    cannot be read raises its error.
    """
    return _puzzles(entries(load(source), format=format, source=os.fspath(source)))


def parse(text: str | bytes, *, format: str | None = None) -> list[Puzzle]:
    """Return the puzzles in the contents of a file, or raise the first error among them."""
    if not isinstance(text, str | bytes | bytearray):
        raise WrongTypeError("the text", "str or bytes", text)
    return _puzzles(entries(text, format=format))


def parse_grid(
    data: bytes, palette: Palette = BLACK_AND_WHITE, source: str | None = None, shape: Shape = ()
) -> Picture:
    """Return a player's marks in a text file as a picture. A triddler's marks need its `shape`."""
    try:
        return parse_marks(decode_text(data), palette, shape)
    except SatgramError as error:
        error.source = source
        raise


def skipped_in(data: bytes) -> set[str]:
    """Return the comments and notes in a text file that reading it passes over."""
    text = decode_text(unpacked(data))
    try:
        name, body, _ = recognise(text)
        skipped = getattr(reader_of(name), "skipped", comments_in)
        return comments_in(text.removesuffix(body.lstrip())) | skipped(body)
    except SatgramError:
        return set()


def _entries(
    data: bytes | str, format: str | None, source: str | None
) -> Iterator[Puzzle | SatgramError]:
    """Recognise the format of a file's contents, and yield what that format's reader finds.

    A fault of the whole file is raised.
    """
    wanted = format_named(format).name if format else None
    content = unpacked(well_formed(data).encode() if isinstance(data, str) else data)
    if is_model(content):
        raise SatgramError(NOT_A_PUZZLE)
    if content.startswith((b"P4", b"P5", b"P6")) and re.fullmatch(_TEXT_FOR_PIXELS, content):
        raise SatgramError("pixels that are written as 0 and 1 need P1 on top", 1)
    if not content.startswith(b"P1") and (image := image_in(content)):  # P1 is text
        from satgram.formats.pictures.bitmap import puzzle_in_image

        yield puzzle_in_image(image)
        return
    by_suffix = format_of_suffix(source) if source and not wanted else None
    name, text, title = recognise(decode_text(content), wanted, by_suffix)
    found: Iterator[Puzzle | SatgramError]
    if name == GUESSED and by_suffix in SIZED_FORMATS:
        from satgram.formats.typed.suffixed import suffixed_puzzle

        found = iter([suffixed_puzzle(text, by_suffix)])
    elif name == "xml" and re.match(_XML_IN_ANOTHER_ENCODING, content):
        found = reader_of(name).read(content)
    else:
        found = reader_of(name).read(text)
    if wanted in ("grid", "tournament"):
        found = map(_as_the_format_says, found)
    first = next(found, None)
    if first is None:
        raise SatgramError("the file holds no puzzle")
    yield _titled(first, title) if isinstance(first, Puzzle) and (title or first.layout) else first
    yield from found


def _as_the_format_says(entry: Puzzle | SatgramError) -> Puzzle | SatgramError:
    """Remove the doubt about a puzzle's layout, because the user has named its format."""
    if isinstance(entry, Puzzle) and entry.layout_doubt:
        return replace(entry, layout_doubt="", warning="")
    return entry


def _titled(puzzle: Puzzle, top_line: str) -> Puzzle:
    """Give a puzzle the title on its file's top line, and check that title against the clues.

    A size in the title that disagrees gives a warning or a doubt. If the clues do not fit, a title
    that may be a mistyped clue is refused.
    """
    from satgram.formats.typed.candidates import doubted, fits, warned

    puzzle = replace(puzzle, title=puzzle.title or top_line)
    title = (top_line or puzzle.title)[:200]
    has_stated_size = not puzzle.layout.startswith(("as two blocks", "as labelled lists"))
    size = re.search(r"\b\d+ ?(?:[xX\xd7]|by) ?\d+\b", title)
    if size and not is_size_of(size[0], puzzle):
        conflict = f"the title says {size[0]}, but the clues make it {size_text(puzzle.shape)}"
        doubt = f"the title says {size[0]}: correct it, or write 0 for each empty clue"
        return warned(puzzle if has_stated_size else doubted(puzzle, doubt), conflict)
    is_wordless = top_line and not size and not re.search(r"[^\W\d]{3}", title)
    is_labelled = re.match(r"(?i)(?:row|col|column)s?\b.*\d", title)
    if (is_wordless or is_labelled) and not has_stated_size and not fits(puzzle):
        cause = f"{quoted(title)} on top may be a mistyped clue"
        raise LayoutError(f"{cause}: correct it, or start it with # if it is a title")
    return puzzle


def _puzzles(found: Iterator[Puzzle | SatgramError]) -> list[Puzzle]:
    """Return the puzzles among a file's entries, or raise the first error among them."""
    puzzles = []
    for entry in found:
        if isinstance(entry, SatgramError):
            raise entry
        puzzles.append(entry)
    return puzzles
