"""Printing: results to standard output, everything else to standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.text import printable

if TYPE_CHECKING:
    from satgram.model.picture import Picture
    from satgram.model.puzzle import Puzzle
    from satgram.sat.settings import Stats

_ARGUMENTS = (
    "max_clauses",
    "density",
    "style",
    "difficulty",
    "index",
    "size",
    "timeout",
    "seed",
    "colors",
    "theme",
    "symmetry",
    "keep",
    "invert",
    "threshold",
    "paper",
    "per_page",
    "lock",
)
_SPELLINGS = {name: f"--{name.replace('_', '-')}" for name in _ARGUMENTS}
_SPELLINGS |= {name: f"`satgram {name}`" for name in ("make", "solve", "scan", "diagnose")}
_SPELLINGS["encode"] = "`satgram cnf`"


class Exit:
    YES, NO, BAD_INPUT, OUT_OF_TIME, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
    BY_RANK = (YES, NO, OUT_OF_TIME, BAD_INPUT)


def status_of_error(error: SatgramError) -> int:
    return Exit.OUT_OF_TIME if isinstance(error, OutOfTimeError) else Exit.BAD_INPUT


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def note(text: str) -> None:
    try:
        sys.stderr.write(printable(text) + "\n")
    except OSError:
        silence(sys.stderr)  # A remark that nobody hears must not change the exit code.


def silence(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain of a broken stream again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(text: str) -> None:
    note(f"satgram: {with_flags(text)}")


def with_flags(message: str) -> str:
    """The library names its arguments and functions; here they are flags and commands."""
    for name, spelling in _SPELLINGS.items():
        message = message.replace(f"`{name}`", spelling)
    return message


def stats_text(stats: Stats, finished: bool = True) -> str:
    stage = f"answered by {stats.stage}" if finished else "not answered"
    if not stats.clauses:
        return f"{stage}, with no formula"
    size = f"{stats.variables:,} variables, {stats.clauses:,} clauses"
    return f"{stage}; {size}, {stats.conflicts:,} conflicts, {stats.decisions:,} decisions"


def json_line(record: dict[str, Any]) -> str:
    import json

    spelt = {key: with_flags(record[key]) for key in ("message", "warning") if key in record}
    return json.dumps(record | spelt)


def drawn(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    highlight: Collection[int] = (),
    ticked: Collection[tuple[int, int, int]] = (),
    numbered: bool = False,
) -> str:
    """The picture in the best style that standard output can show."""
    from satgram.render.terminal import Style, draw

    terminal = sys.stdout.isatty()
    style = Style(
        squares=terminal and (sys.stdout.encoding or "").lower().startswith("utf"),
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )
    return draw(picture, puzzle, style=style, highlight=highlight, ticked=ticked, numbered=numbered)


def suffix_of(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
