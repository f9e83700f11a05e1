"""This module loads a file's bytes and decodes them into text, within the limits on input."""

import io
import os
import re
from typing import BinaryIO

from satgram.formats.detect import PUZZLINK_URL, TATHAM_ID
from satgram.formats.table import StrPath
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_FILE_BYTES, MAX_NESTING
from satgram.model.text import well_formed

_GZIP_MAGIC = b"\x1f\x8b"
# A read allocates all that it asks for, so a small first read speeds up a folder of files.
_SMALL_FILE_BYTES = 2**16
_TOO_BIG = f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB"
NOT_A_PUZZLE = "this is a MagicaVoxel model, not a puzzle; `make` turns it into one"


def load(source: StrPath) -> bytes:
    """Return the bytes of a file.

    A Tatham ID or puzz.link URL that names no file is returned as its own contents.
    """
    name = os.fspath(source)
    if not os.path.exists(name):
        if re.match(f"{TATHAM_ID}|{PUZZLINK_URL}", name.strip()):
            return name.encode(errors="replace")
        if "://" in name:
            cause = "nothing is downloaded: save the puzzle to a file and name that"
            raise SatgramError(cause, source=name)
    try:
        with open(name, "rb") as file:
            return load_stream(file, name)
    except OSError as error:
        raise SatgramError(f"cannot read: {error.strerror}", source=name) from None
    except ValueError:
        raise SatgramError("cannot read: no file can have this name", source=name) from None


def load_stream(stream: BinaryIO, source: str) -> bytes:
    """Read a whole stream, such as standard input, and refuse one that is over the size limit."""
    try:
        data = stream.read(_SMALL_FILE_BYTES)
        if len(data) == _SMALL_FILE_BYTES:
            data += stream.read(MAX_FILE_BYTES + 1 - len(data))
    except OSError as error:
        raise SatgramError(f"cannot read: {error.strerror or error}", source=source) from None
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(_TOO_BIG, source=source)
    return data


def unpacked(data: bytes) -> bytes:
    """Return a file's bytes with any layers of gzip undone.

    All layers share one size limit, so nesting gains a decompression bomb nothing.
    """
    room = MAX_FILE_BYTES
    for _ in range(MAX_NESTING + 1):
        if len(data) > room:
            raise LimitError(_TOO_BIG)
        if not data.startswith(_GZIP_MAGIC):
            return data
        import gzip
        import zlib

        room -= len(data)
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(room + 1)
        except (EOFError, OSError, zlib.error) as error:
            raise SatgramError(f"the gzip data is damaged or cut short: {error}") from None
    raise LimitError(f"gzip is nested past the limit of {MAX_NESTING} levels")


def decode_text(data: bytes) -> str:
    """Decode a file's bytes, guessing their encoding, into text with plain newlines."""
    if data.isascii():
        text = data.decode()  # This spares most files the slow import below.
    else:
        from ftfy import guess_bytes

        try:
            text, _ = guess_bytes(data)
        except UnicodeDecodeError:
            raise SatgramError("this UTF-16 text is damaged or cut short") from None
    text = well_formed(text).replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves byte-order marks inside; DOS editors end a file with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").removeprefix("\ufeff").removesuffix("\x1a")


def is_model(data: bytes) -> bool:
    """Tell whether a file's bytes are a MagicaVoxel model.

    A NUL byte in its version number tells a model from a text whose title starts with "VOX ".
    """
    return data.startswith(b"VOX ") and b"\0" in data[4:8]
