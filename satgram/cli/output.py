"""Printing: results to standard output, everything else to standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Any, TextIO

from satgram.model.text import printable

if TYPE_CHECKING:
    from satgram.model.picture import Picture
    from satgram.model.puzzle import Puzzle


class Exit:
    YES, NO, BAD_INPUT, OUT_OF_TIME, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
    BY_RANK = (YES, NO, OUT_OF_TIME, BAD_INPUT)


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
    note(f"satgram: {text}")


def json_line(record: dict[str, Any]) -> str:
    import json

    return json.dumps(record)


def drawn(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    highlight: Collection[int] = (),
    ticked: Collection[tuple[int, int, int]] = (),
) -> str:
    """The picture in the best style that standard output can show."""
    from satgram.render.terminal import Style, draw

    terminal = sys.stdout.isatty()
    style = Style(
        squares=terminal and (sys.stdout.encoding or "").lower().startswith("utf"),
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )
    return draw(picture, puzzle, style=style, highlight=highlight, ticked=ticked)


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


class Progress:
    """A bar on standard error, if that is a terminal and the work has lasted a moment."""

    WIDTH = 30
    DELAY = 0.3

    def __init__(self, count_all: Callable[[], int | None]) -> None:
        self._count_all = count_all
        self._total: int | None = None
        self._from = monotonic() + self.DELAY if sys.stderr.isatty() else None
        self._counted = False
        self._shown = 0

    def show(self, done: int) -> None:
        if self._from is None or monotonic() < self._from:
            return
        if not self._counted:
            self._total, self._counted = self._count_all(), True
        text = f"{done:,} done"
        if self._total:
            bar = "#" * (self.WIDTH * done // self._total)
            text = f"[{bar:-<{self.WIDTH}}] {done:,}/{self._total:,}"
        self._write(text)

    def tell(self, text: str) -> None:
        if self._from is not None and monotonic() >= self._from:
            self._write(text)

    def close(self) -> None:
        """Wipe the bar, so that something else can be printed."""
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        sys.stderr.write(f"\r{text:<{self._shown}}\r")
        sys.stderr.flush()
        self._shown = len(text)
