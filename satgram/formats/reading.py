"""This module turns a file, or its contents, into puzzles, whatever its format is."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from satgram.formats.common.batches import NO_PUZZLE, Entry, Unread
from satgram.formats.common.clues import is_size_of
from satgram.formats.common.numbered import comments_in, quoted
from satgram.formats.detect import recognise
from satgram.formats.pictures.drawings import parse_marks
from satgram.formats.source import (
    NOT_A_PUZZLE,
    UTF16_MARKS,
    chunks_in,
    chunks_of,
    decode_text,
    decoded_parts,
    is_full,
    is_model,
    joined,
    unpacked,
    unzipped,
)
from satgram.formats.table import (
    GUESSED,
    SIZED_FORMATS,
    STREAMED_FORMATS,
    StrPath,
    format_named,
    format_of_suffix,
    reader_of,
)
from satgram.images import image_in
from satgram.model.errors import (
    LayoutError,
    LimitError,
    NotPixelArtError,
    SatgramError,
    WrongTypeError,
)
from satgram.model.palette import BLACK_AND_WHITE, Palette
from satgram.model.picture import Picture, Shape, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import well_formed

_TEXT_FOR_PIXELS = rb"P.\s++\d++\s++\d++\s++[01][01\s]{8,}+"
_XML_IN_ANOTHER_ENCODING = rb"""<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))([-\w.]*)"""
NO_MEMORY = "there is not enough memory to read this file"

Contents = bytes | str | Iterator[bytes]  # The contents of a file come whole, or in chunks.


def entries(
    data: Contents, *, format: str | None = None, source: str | None = None
) -> Iterator[Entry]:
    """Yield each puzzle in a file's contents, or the error that stands in its place.

    The errors name `source` as their file, and are never raised.
    """
    try:
        for found in unread_entries(data, format, source):
            yield entry_of(found, source)
    except SatgramError as error:
        yield error


def unread_entries(
    data: Contents, format: str | None, source: str | None
) -> Iterator[Entry | Unread]:
    """Yield what stands for each entry of a file, with as little of the reading done as may be.

    `entry_of` does the rest. A fault that ends the reading of the file is raised.
    """
    if isinstance(data, str):
        data = well_formed(data).encode()
    chunks = data if isinstance(data, Iterator) else chunks_in(io.BytesIO(data))
    try:
        yield from _entries(chunks, format, source)
    except SatgramError as error:
        error.source = source
        raise
    except MemoryError:
        raise LimitError(NO_MEMORY, source=source) from None


def entry_of(found: Entry | Unread, source: str | None) -> Entry:
    """Finish reading an entry, and return the puzzle, or an error that names `source`."""
    try:
        entry = found.read() if isinstance(found, Unread) else found
    except MemoryError:
        entry = LimitError(NO_MEMORY)
    if isinstance(entry, SatgramError):
        entry.source = source
    return entry


def read(source: StrPath, *, format: str | None = None) -> list[Puzzle]:
    """Return the puzzles in a file, a Tatham game ID or a puzz.link URL. The first puzzle that
    cannot be read raises its error.
    """
    return _puzzles(entries(chunks_of(source), format=format, source=os.fspath(source)))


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
    chunks: Iterator[bytes], format: str | None, source: str | None
) -> Iterator[Entry | Unread]:
    """Yield what the right reader finds in a file, and give the first entry the file's title."""
    wanted = format_named(format).name if format else None
    by_suffix = format_of_suffix(source) if source and not wanted else None
    found, title = _in_chunks(unzipped(chunks), wanted, by_suffix)
    first = next(found, None)
    if first is None:
        raise SatgramError(NO_PUZZLE)
    if isinstance(first, Unread):
        yield Unread(None, _first_entry, (first, title))
    else:
        yield _first_entry(first, title)
    yield from found


def _in_chunks(
    chunks: Iterator[bytes], wanted: str | None, by_suffix: str | None
) -> tuple[Iterator[Entry | Unread], str]:
    """Return what the right reader finds in a file, and the title on the file's top line.

    A long batch is read as it arrives, and any other file as a whole.
    """
    start = next(chunks)
    chunks = chain([start], chunks)
    if is_full(start) and (name := _streamed_format(start, wanted, by_suffix)):
        texts = decoded_parts(chunks, _declared_encoding(start))
        _, text, title = recognise(next(texts), name)
        return reader_of(name).read(text, texts), title
    return _in_whole(unpacked(joined(chunks)), wanted, by_suffix)


def _streamed_format(start: bytes, wanted: str | None, by_suffix: str | None) -> str | None:
    """Return the format that a long file's first chunk shows, if it can be read as it arrives."""
    if b"\0" in start and not start.startswith(UTF16_MARKS):
        return None  # This spares an image the guess at its encoding.
    with suppress(SatgramError, LookupError, UnicodeError):
        text = next(decoded_parts(iter([start]), _declared_encoding(start)))
        name, body, _ = recognise(text, wanted, by_suffix)
        if name in STREAMED_FORMATS and re.match(r"\s*+[<{[]", body):
            return name
    return None


def _declared_encoding(start: bytes) -> str | None:
    """Return the encoding that an XML file declares, unless it is one that is guessed anyway."""
    if not (declaration := re.match(_XML_IN_ANOTHER_ENCODING, start)):
        return None
    encoding = declaration[1].decode()
    "<".encode(encoding)  # This raises LookupError unless Python has such an encoding of text.
    return encoding


def _in_whole(
    content: bytes, wanted: str | None, by_suffix: str | None
) -> tuple[Iterator[Entry | Unread], str]:
    """Return what the right reader finds in a whole file, and the title on the file's top line."""
    if is_model(content):
        raise SatgramError(NOT_A_PUZZLE)
    if content.startswith((b"P4", b"P5", b"P6")) and re.fullmatch(_TEXT_FOR_PIXELS, content):
        raise SatgramError("pixels that are written as 0 and 1 need P1 on top", 1)
    if not content.startswith(b"P1") and (image := image_in(content)):  # P1 is text
        from satgram.formats.pictures.bitmap import puzzle_in_image

        try:
            return iter([puzzle_in_image(image)]), ""
        except NotPixelArtError as error:
            error.contents = content
            raise
    name, text, title = recognise(decode_text(content), wanted, by_suffix)
    if name == GUESSED and by_suffix in SIZED_FORMATS:
        from satgram.formats.typed.suffixed import suffixed_puzzle

        return iter([suffixed_puzzle(text, by_suffix)]), title
    if name == "xml" and re.match(_XML_IN_ANOTHER_ENCODING, content):
        return reader_of(name).read(content), title
    found = reader_of(name).read(text)
    return map(_as_the_format_says, found) if wanted in ("grid", "tournament") else found, title


def _first_entry(found: Entry | Unread, title: str) -> Entry:
    """Read the first entry of a file, which takes any title on the file's top line."""
    first = found.read() if isinstance(found, Unread) else found
    return _titled(first, title) if isinstance(first, Puzzle) and (title or first.layout) else first


def _as_the_format_says(entry: Entry | Unread) -> Entry | Unread:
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
