"""This module loads a file's bytes and decodes them into text, within the limits on input.

A file comes in *chunks*, each of CHUNK_BYTES but for the last. So a shorter chunk ends the file.
"""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from satgram.formats.detect import PUZZLINK_URL, TATHAM_ID
from satgram.formats.table import StrPath
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_BATCH_BYTES, MAX_FILE_BYTES, MAX_GZIP_RATIO, MAX_NESTING
from satgram.model.text import well_formed

CHUNK_BYTES = 2**20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_GZIP_MAGIC = b"\x1f\x8b"
# A read allocates all that it asks for, so a small first read speeds up a folder of files.
_SMALL_FILE_BYTES = 2**16
_NOT_PRINTABLE = bytes([*range(32), *range(127, 256)])
_TOO_BIG = f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB"
NOT_A_PUZZLE = "this is a MagicaVoxel model, not a puzzle; `make` turns it into one"


def load(source: StrPath) -> bytes:
    """Return the bytes of a file, and refuse one that is over the size limit."""
    return joined(chunks_of(source), os.fspath(source))


def chunks_of(source: StrPath) -> Iterator[bytes]:
    """Yield the chunks of a file.

    A Tatham ID or puzz.link URL that names no file is its own contents.
    """
    name = os.fspath(source)
    try:
        file = open(name, "rb", _SMALL_FILE_BYTES)  # noqa: SIM115
    except OSError as error:
        cause = f"cannot read: {error.strerror}"
    except ValueError:
        cause = "cannot read: no file can have this name"
    else:
        with file:
            yield from chunks_in(file, name)
        return
    if not os.path.exists(name):
        if re.match(f"{TATHAM_ID}|{PUZZLINK_URL}", name.strip()):
            yield from chunks_in(io.BytesIO(name.encode(errors="replace")))
            return
        if "://" in name:
            cause = "nothing is downloaded: save the puzzle to a file and name that"
    raise SatgramError(cause, source=name)


def chunks_in(stream: BinaryIO, source: str | None = None) -> Iterator[bytes]:
    """Yield the chunks of a stream, such as standard input."""
    try:
        small = min(_SMALL_FILE_BYTES, CHUNK_BYTES)
        if len(chunk := stream.read(small)) == small:
            chunk += stream.read(CHUNK_BYTES - small)
        yield chunk
        while is_full(chunk):
            yield (chunk := stream.read(CHUNK_BYTES))
    except OSError as error:
        raise SatgramError(f"cannot read: {error.strerror or error}", source=source) from None


def is_full(chunk: bytes) -> bool:
    """Tell whether a chunk is of the full size, so that more may follow it."""
    return len(chunk) == CHUNK_BYTES


def joined(chunks: Iterable[bytes], source: str | None = None, room: int = MAX_FILE_BYTES) -> bytes:
    """Return all the chunks as one, and refuse them as soon as they pass the size limit."""
    taken = []
    for chunk in chunks:
        if (room := room - len(chunk)) < 0:
            raise LimitError(_TOO_BIG, source=source)
        taken.append(chunk)
    return b"".join(taken)


def unzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Return a file's chunks with one layer of gzip undone, if it has any."""
    first = next(chunks)
    chunks = chain([first], chunks)
    if not first.startswith(_GZIP_MAGIC):
        return chunks
    # A trial on the start of the file refuses a bomb before any work is done on its puzzles.
    try:
        for _ in _inflated([first[: MAX_FILE_BYTES // MAX_GZIP_RATIO]]):
            pass
    except LimitError:
        raise
    except SatgramError:
        pass  # The trial's data is cut short on purpose.
    return _inflated(chunks)


def unpacked(data: bytes) -> bytes:
    """Return a file's bytes with any layers of gzip undone.

    All layers share one size limit, so nesting gains a decompression bomb nothing.
    """
    room = MAX_FILE_BYTES
    for _ in range(MAX_NESTING + 1):
        if (room := room - len(data)) < 0:
            raise LimitError(_TOO_BIG)
        if not data.startswith(_GZIP_MAGIC):
            return data
        data = joined(_inflated([data]), room=room)
    raise LimitError(f"gzip is nested past the limit of {MAX_NESTING} levels")


class _ChunkFile:
    """A _ChunkFile offers chunks as a file to read, and keeps its `position` in them."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._present, self.position = iter(chunks), io.BytesIO(), 0

    def read(self, size: int) -> bytes:
        data = self._present.read(size)
        while len(data) < size and (chunk := next(self._chunks, b"")):
            self._present = io.BytesIO(chunk)
            data += self._present.read(size - len(data))
        self.position += len(data)
        return data


def _inflated(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks that gzip data stands for, and refuse a decompression bomb."""
    import gzip
    import zlib

    packed, size = _ChunkFile(chunks), 0
    try:
        with gzip.open(packed) as file:  # type: ignore[call-overload]
            while True:
                chunk = file.read(CHUNK_BYTES)
                size += len(chunk)
                if size > max(MAX_FILE_BYTES, MAX_GZIP_RATIO * packed.position):
                    raise LimitError(f"{_TOO_BIG}, and gzip grows over {MAX_GZIP_RATIO} times")
                _check_batch_size(packed.position)
                yield chunk
                if not is_full(chunk):
                    return
    except (EOFError, OSError, zlib.error) as error:
        raise SatgramError(f"the gzip data is damaged or cut short: {error}") from None


def _check_batch_size(size: int) -> None:
    if size > MAX_BATCH_BYTES:
        raise LimitError(f"the batch is over the limit of {MAX_BATCH_BYTES // 2**30} GiB")


def decode_text(data: bytes) -> str:
    """Decode a file's bytes, guessing their encoding, into text with plain newlines."""
    try:
        text = data.decode()  # This spares most files the slow import below.
    except UnicodeDecodeError:
        from ftfy import guess_bytes

        try:
            text = well_formed(guess_bytes(data)[0])
        except UnicodeDecodeError:
            raise SatgramError("this UTF-16 text is damaged or cut short") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves byte-order marks inside; DOS editors end a file with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").removeprefix("\ufeff").removesuffix("\x1a")


def decoded_parts(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[str]:
    """Decode the chunks of a batch as `decode_text` does, and yield the text in parts.

    An `encoding` that the file declares replaces the guess.
    """
    first = next(chunks)
    chunks = chain([first], chunks)
    if first.startswith(UTF16_MARKS):
        encoding = "UTF-16"
    held, size = b"", 0
    for chunk in _in_utf8(chunks, encoding) if encoding else chunks:
        _check_batch_size(size := size + len(chunk))
        # A cut before a printable ASCII character divides no other character and no CR LF.
        whole = chunk.rstrip(_NOT_PRINTABLE)
        if whole:
            yield decode_text(held + whole[:-1])
            held = chunk[len(whole) - 1 :]
        else:
            held = joined([held, chunk])
    yield decode_text(held)


def _in_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError:
        raise SatgramError(f"this {encoding} text is damaged or cut short") from None


def is_model(data: bytes) -> bool:
    """Tell whether a file's bytes are a MagicaVoxel model.

    A NUL byte in its version number tells a model from a text whose title starts with "VOX ".
    """
    return data.startswith(b"VOX ") and b"\0" in data[4:8]
