"""Printing: results to standard output, everything else to standard error."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from satgram.cli.progress import progress
from satgram.model.errors import LayoutError, OutOfTimeError, SatgramError
from satgram.model.text import printable

if TYPE_CHECKING:
    from satgram.model.picture import Picture
    from satgram.model.puzzle import Puzzle
    from satgram.sat.settings import Stats

_COMMANDS = {name: name for name in ("make", "solve", "scan", "diagnose", "render", "convert")}
_COMMANDS["encode"] = "cnf"


class Exit:
    YES, NO, BAD_INPUT, OUT_OF_TIME, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
    BY_RANK = (YES, NO, OUT_OF_TIME, BAD_INPUT)


def status_of_error(error: SatgramError) -> int:
    return Exit.OUT_OF_TIME if isinstance(error, OutOfTimeError) else Exit.BAD_INPUT


def say(text: str) -> None:
    with progress.hidden(stream=sys.stdout):
        sys.stdout.write(_writable(text, sys.stdout) + "\n")
        sys.stdout.flush()


def note(text: str) -> None:
    try:
        with progress.hidden():
            sys.stderr.write(_writable(printable(text), sys.stderr) + "\n")
    except OSError:
        silence(sys.stderr)  # A remark that nobody hears must not change the exit code.


def _has_triangles(stream: TextIO) -> bool:
    return "◢".encode(stream.encoding or "utf-8", "ignore") != b""


def _writable(text: str, stream: TextIO) -> str:
    """A message that quotes a clue may hold triangles, whose escape codes nobody could read."""
    if text.isascii() or _has_triangles(stream):
        return text
    from satgram.render.terminal.style import TRIANGLES_IN_ASCII

    return text.translate(TRIANGLES_IN_ASCII)


def silence(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain of a broken stream again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(text: str) -> None:
    note(f"satgram: {text}")


def complain_of(error: SatgramError) -> None:
    complain(message_of(error))
    if isinstance(error, LayoutError):
        note("  This layout works:")
        for line in error.example.split("\n"):
            note(f"    {line}")


def message_of(error: SatgramError) -> str:
    """Only the cause is respelt, so that a file's name stays as it is."""
    return error.message_with(with_flags(error.cause))


def with_flags(wording: str) -> str:
    """The library names its arguments and functions; here they are flags and commands."""
    return re.sub("`([a-z_]+)`", lambda name: _spelling_of(name[1]), wording)


def _spelling_of(name: str) -> str:
    return f"`satgram {_COMMANDS[name]}`" if name in _COMMANDS else f"--{name.replace('_', '-')}"


def stats_text(stats: Stats, finished: bool = True) -> str:
    stage = f"answered by {stats.stage}" if finished else "not answered"
    if not stats.clauses:
        return f"{stage}, with no formula"
    size = f"{stats.variables:,} variables, {stats.clauses:,} clauses"
    return f"{stage}; {size}, {stats.conflicts:,} conflicts, {stats.decisions:,} decisions"


def json_line(record: dict[str, Any], error: SatgramError | None = None) -> str:
    """`error` is what the record reports, if it is a failure's."""
    import json

    spelt = {key: with_flags(record[key]) for key in ("message", "warning") if key in record}
    return json.dumps(record | spelt | ({"message": message_of(error)} if error else {}))


def drawn(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    highlight: Collection[int] = (),
    ticked: Collection[tuple[int, int, int]] = (),
    pointed: Collection[tuple[int, int]] = (),
    numbered: bool = False,
) -> str:
    """The picture in the best style that standard output can show."""
    from satgram.render.terminal.drawing import draw
    from satgram.render.terminal.style import Style

    terminal = sys.stdout.isatty()
    style = Style(
        squares=terminal and (sys.stdout.encoding or "").lower().startswith("utf"),
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
        triangles=_has_triangles(sys.stdout),
    )
    return draw(
        picture,
        puzzle,
        style=style,
        highlight=highlight,
        ticked=ticked,
        pointed=pointed,
        numbered=numbered,
    )


def suffix_of(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
