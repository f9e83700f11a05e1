"""This module writes files whole or not at all, and never over an input that holds more."""

import io
import os
import signal
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from satgram.cli.inputs import was_read
from satgram.cli.losses import lost_by_replacing
from satgram.cli.output import Exit, complain, complain_of, status_of_error, suffix_of, worst_of
from satgram.cli.progress import progress
from satgram.formats import format_of_suffix, load
from satgram.formats.writing import serialize
from satgram.jobs.files import atomic_write
from satgram.jobs.items import Item
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def target_format(output: str | None, to: str | None, as_json: bool = False) -> str | None:
    """Return the format that --to, --json or the output's suffix names, or None if none does."""
    if as_json and to != "pack":
        if (to or format_of_suffix(output or "")) not in (None, "json"):
            raise SatgramError("--json contradicts the format that --to or -o names")
        return "json"
    if to or output is None or output == "-":
        return to
    if format := format_of_suffix(output):
        return format
    if suffix_of(output) in ("pdf", "png", "svg", "html"):
        cause = "this command writes puzzle files; save one as .json, and draw that with `render`"
        raise SatgramError(cause, source=output)
    raise SatgramError("the suffix names no puzzle format; add --to FORMAT", source=output)


def save(puzzles: Sequence[Puzzle], output: str | None, format: str) -> None:
    """Write puzzles in a format to a file or to standard output, and warn of what it drops."""
    if format == "pack":
        save_pack(puzzles, output)
        return
    written = serialize(puzzles, format)
    warn_of_dropped(format, written.dropped)
    write_out(output, [written.data])


def warn_of_dropped(format: str, dropped: Sequence[str]) -> None:
    if dropped:
        complain(f"warning: {format} cannot hold, and drops: {', '.join(dropped)}")


def save_pack(puzzles: Sequence[Puzzle], output: str | None, names: Sequence[str] = ()) -> None:
    """Grade the puzzles and write them as a pack of levels.

    If any puzzle is not unique or cannot be graded, each such puzzle is named, and the command ends
    with nothing written.
    """
    from satgram.jobs.packs import NotUniqueError, level_of, name_of, packed

    command = click.get_current_context()
    levels, statuses = [], []
    for number, puzzle in enumerate(puzzles, 1):
        try:
            progress.count(number - 1, lambda: len(puzzles))
            levels.append(level_of(puzzle, timeout=command.params["timeout"]))
        except SatgramError as error:
            error.source = names[number - 1] if names else name_of(number, puzzle)
            complain_of(error)
            is_a_verdict = isinstance(error, NotUniqueError)
            statuses.append(Exit.NO if is_a_verdict else status_of_error(error))
    if statuses:
        complain(f"{output or 'the pack'} was not written")
        command.exit(worst_of(*statuses))
    write_out(output, [packed(levels)])


def write_out(path: str | None, chunks: Iterable[bytes]) -> None:
    """Write bytes to a file, or to standard output if there is no path.

    A name that ends in .gz is compressed. An input is replaced only if nothing in it would be lost.
    """
    if path is None or path == "-" or (_is_standard_output(path) and not was_read(path)):
        if sys.__stdout__ is None:
            raise SatgramError("standard output is closed")
        for chunk in chunks:
            with progress.hidden(sys.stdout):
                sys.stdout.buffer.write(chunk)
                sys.stdout.buffer.flush()
        return
    if path.lower().endswith(".gz"):
        chunks = _gzipped(chunks)
    if was_read(path):
        chunks = [b"".join(chunks)]
        if lost := lost_by_replacing(load(path), chunks[0]):
            cause = f"this is an input, and replacing it would lose {lost}; name another file"
            raise SatgramError(cause, source=path)
    with _unwinding_on_signals(), atomic_write(path) as file:
        file.writelines(chunks)


def write_stacked(path: str, images: Sequence["Image"]) -> None:
    """Write the images to one PNG file, each below the last."""
    from satgram.render.preview import stacked

    file = io.BytesIO()
    stacked(images).save(file, "PNG")
    write_out(path, [file.getvalue()])


def numbered_name(number: int, item: Item) -> str:
    """Return a safe file name for one of many outputs, from a running number and its source.

    The number keeps apart the outputs of sources that share a name.
    """
    stem = os.path.splitext(os.path.basename(item.source))[0][:60]
    safe = "".join(char if char.isalnum() or char in "-_" else "_" for char in stem)
    return f"{number:03}-{safe}" + ("" if item.alone else f"-{item.number}")


def warn_of_missing_letters(puzzles: Iterable[Puzzle], format: str, more: str = "") -> None:
    from satgram.render.output.font import missing_letters

    if warning := missing_letters(puzzles, format, more):
        complain(f"warning: {warning}")


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)  # Adding 16 asks for gzip's header.
    yield from map(packer.compress, chunks)
    yield packer.flush()


def _is_standard_output(path: str) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    return False


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into an orderly exit within a `with` statement.

    By default these signals end the process at once, which would leave a draft file behind.
    """
    fatal = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
