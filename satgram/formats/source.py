"""From a name to bytes, and from bytes to text, within the limits."""

import codecs
import os
from typing import BinaryIO

from satgram.formats.table import is_puzzlink_url, is_tatham_id
from satgram.model.errors import LimitError, SatgramError
from satgram.model.files import StrPath
from satgram.model.limits import MAX_FILE_BYTES, MAX_LINES, MAX_NESTING

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_STEP = 4096  # Deflate expands about 1,000 times at most, so a step overshoots by 4 MB.
_TOO_BIG = f"over the limit of {MAX_FILE_BYTES // 2**20} MiB"


def load(source: StrPath) -> bytes:
    """The bytes of a file. A Tatham ID or puzz.link URL that names no file stands for itself."""
    name = os.fspath(source)
    if not os.path.exists(name):
        if is_tatham_id(name.strip()) or is_puzzlink_url(name.strip()):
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
    """All that a stream holds, such as standard input."""
    data = bytearray()
    try:
        while chunk := stream.read(2**20):
            data += chunk
            if len(data) > MAX_FILE_BYTES:
                raise LimitError(f"the file is {_TOO_BIG}", source=source)
    except OSError as error:
        raise SatgramError(f"cannot read: {error.strerror or error}", source=source) from None
    return bytes(data)


def decode_text(data: bytes) -> str:
    """Text with plain newlines: UTF-16 if it is marked so, else UTF-8, else cp1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _tidy(data.decode("utf-16", errors="replace"))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return _tidy(data.decode())
    except UnicodeDecodeError:
        return _tidy(data.decode("cp1252", errors="replace"))


def puzzle_text(data: bytes | str) -> str:
    """What the readers work on. The bytes of a raw PBM file become one character each."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the file is {_TOO_BIG}")
    if isinstance(data, str):
        try:
            data = data.encode()
        except UnicodeEncodeError as error:
            line = error.object.count("\n", 0, error.start) + 1
            raise SatgramError("a lone surrogate is not text", line) from None
    data = _unpack(data)
    if data.startswith(b"P4") and (data[2:3].isspace() or data[2:3] == b"#"):
        return data.decode("latin-1")
    text = decode_text(data)
    if "\0" in text:
        raise SatgramError(
            "this is not a puzzle file: it holds NUL bytes, "
            "as images and UTF-16 without a byte-order mark do"
        )
    if not text or text.isspace():
        raise SatgramError("the file is empty")
    return text


def _tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves byte-order marks inside; DOS editors end a file with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").removeprefix("\ufeff").removesuffix("\x1a")


def _unpack(data: bytes) -> bytes:
    """Undo any layers of gzip. They share one allowance, so nesting gains a bomb nothing."""
    room, layers = MAX_FILE_BYTES, 0
    while data.startswith(_GZIP_MAGIC):
        layers += 1
        if layers > MAX_NESTING:
            raise LimitError(f"gzip is nested past the limit of {MAX_NESTING} levels")
        data = _inflate(data, room)
        room -= len(data)
    return data


def _inflate(data: bytes, room: int) -> bytes:
    # The gzip module would do, but it takes padding a byte at a time and any number of members.
    import zlib

    unpacked = bytearray()
    position = 0
    for _ in range(MAX_LINES):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            if not (chunk := data[position : position + _GZIP_STEP]):
                raise SatgramError("the gzip data is cut short")
            try:
                unpacked += member.decompress(chunk)
            except zlib.error:
                raise SatgramError("the gzip data is damaged") from None
            if len(unpacked) > room:
                raise LimitError(f"unpacked, the file is {_TOO_BIG}")
            position += len(chunk) - len(member.unused_data)
        if not data.startswith(_GZIP_MAGIC, position):
            if data[position:].strip(b"\0\r\n"):
                raise SatgramError("the gzip data is followed by something else")
            return bytes(unpacked)
    raise LimitError(f"the gzip file is over the limit of {MAX_LINES:,} members")
