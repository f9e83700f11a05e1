"""This module prints results to standard output, and everything else to standard error."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from satgram.cli.progress import progress
from satgram.model.errors import LayoutError, OutOfTimeError, SatgramError
from satgram.model.text import printable
from satgram.sat.settings import BACKENDS, Stats

if TYPE_CHECKING:
    from satgram.model.picture import Picture
    from satgram.model.puzzle import Puzzle
    from satgram.render.terminal.style import TextStyle

T = TypeVar("T")

_COMMANDS = {name: name for name in ("make", "solve", "scan", "diagnose", "render", "convert")}
_COMMANDS["encode"] = "cnf"


class Exit:
    """Exit names the exit codes. `BY_RANK` orders those of puzzles from mildest to gravest."""

    YES, NO, BAD_INPUT, OUT_OF_TIME, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
    BY_RANK = (YES, NO, OUT_OF_TIME, BAD_INPUT)


def worst_of(*statuses: int) -> int:
    """Return the gravest of these exit codes, or YES if there are none."""
    return max(statuses, key=Exit.BY_RANK.index, default=Exit.YES)


def status_of_error(error: SatgramError) -> int:
    return Exit.OUT_OF_TIME if isinstance(error, OutOfTimeError) else Exit.BAD_INPUT


Line = tuple[bool, str]  # A line's text follows a flag, which is set if the line is a result.
_kept: list[list[Line]] = []  # While this holds a list, the lines go there and are not printed.


def say(text: str) -> None:
    """Print a line of results to standard output, and flush it."""
    if _kept:
        _kept[-1].append((True, text))
        return
    with progress.hidden(stream=sys.stdout):
        sys.stdout.write(_writable(text, sys.stdout) + "\n")
        sys.stdout.flush()


def note(text: str) -> None:
    """Print a remark to standard error, with any control codes made harmless."""
    if _kept:
        _kept[-1].append((False, text))
        return
    try:
        with progress.hidden():
            sys.stderr.write(_writable(printable(text), sys.stderr) + "\n")
    except OSError:
        silence(sys.stderr)  # A remark that nobody hears must not change the exit code.


def with_lines_kept(function: Callable[..., T], *arguments: Any) -> tuple[T, list[Line]]:
    """Call a function, and return its value with the lines that it would have printed.

    A worker prints in this way, so that its lines can appear in the order of the input.
    """
    _kept.append([])
    try:
        return function(*arguments), _kept[-1]
    finally:
        _kept.pop()


def print_lines(lines: list[Line]) -> None:
    for is_result, text in lines:
        (say if is_result else note)(text)


def _has_triangles(stream: TextIO) -> bool:
    return "◢".encode(stream.encoding or "utf-8", "ignore") != b""


def _writable(text: str, stream: TextIO) -> str:
    """Return the text with its triangles in ASCII, if the stream cannot encode them.

    A message that quotes a clue may hold triangles, whose escape codes nobody could read.
    """
    if text.isascii() or _has_triangles(stream):
        return text
    from satgram.render.terminal.style import TRIANGLES_IN_ASCII

    return text.translate(TRIANGLES_IN_ASCII)


def silence(stream: TextIO) -> None:
    """Point a broken stream at the null device, so that Python's last flush cannot fail again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(text: str) -> None:
    """Print a warning or an error to standard error, after the program's name."""
    note(f"satgram: {text}")


def complain_of(error: SatgramError) -> None:
    """Print an error to standard error, with an example if the layout of a file was at fault."""
    complain(message_of(error))
    if isinstance(error, LayoutError):
        note("  This layout works:")
        for line in error.example.split("\n"):
            note(f"    {line}")


def message_of(error: SatgramError) -> str:
    """Return an error's message with flags in its cause, and its file's name left as it is."""
    return error.message_with(with_flags(error.cause))


def with_flags(wording: str) -> str:
    """Respell the library's backquoted arguments and functions as flags and commands."""
    return re.sub("`([a-z_]+)`", lambda name: _spelling_of(name[1]), wording)


def _spelling_of(name: str) -> str:
    return f"`satgram {_COMMANDS[name]}`" if name in _COMMANDS else f"--{name.replace('_', '-')}"


def stats_text(stats: Stats, finished: bool = True) -> str:
    """Return the line of --stats, which names the stage that answered and the formula's cost."""
    stage = f"answered by {stats.stage}" if finished else "not answered"
    means = f"back end {printable(stats.backend or 'none')}, encoding {stats.encoding}"
    if not stats.clauses:
        return f"{stage}, with no formula; {means}"
    cost = f"{stats.variables:,} variables, {stats.clauses:,} clauses"
    if stats.backend in BACKENDS:  # A solver program reports no such figures.
        cost += f", {stats.conflicts:,} conflicts, {stats.decisions:,} decisions"
    return f"{stage}; {cost}; {means}"


def json_line(record: dict[str, Any], error: SatgramError | None = None) -> str:
    """Return a record as one line of JSON, with its message and warning respelt for flags.

    If the record reports a failure, pass its `error`, so that the file's name is not respelt.
    """
    import json

    spelt = {key: with_flags(record[key]) for key in ("message", "warning") if key in record}
    return json.dumps(record | spelt | ({"message": message_of(error)} if error else {}))


def say_record(record: dict[str, Any], error: SatgramError | None = None) -> None:
    """Print a record as one line of JSON. If it reports a failure, `error` is that failure."""
    say(json_line(record, error))


def drawn(picture: Picture, puzzle: Puzzle | None = None, **emphasis: Any) -> str:
    """Return a picture as text, in the best style that standard output can show.

    The `emphasis`, such as the cells to `highlight`, is passed on to the terminal's `draw`.
    """
    from satgram.render.terminal.drawing import draw

    return draw(picture, puzzle, style=text_style(), **emphasis)


def takes_unicode() -> bool:
    """Tell whether standard output can hold any character."""
    return (sys.stdout.encoding or "").lower().startswith("utf")


def text_style() -> TextStyle:
    """Return the best style that standard output can show."""
    from satgram.render.terminal.style import TextStyle

    terminal = sys.stdout.isatty()
    return TextStyle(
        squares=terminal and takes_unicode(),
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
        triangles=_has_triangles(sys.stdout),
    )


def suffix_of(path: str) -> str:
    """Return the suffix of a file's name in lower case, without its dot or a final .gz."""
    return os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
