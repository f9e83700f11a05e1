"""This module keeps a line on standard error that shows a command at work, on a terminal only.

A thread redraws the line, so it also moves during one long puzzle. It shows the time spent, or a
bar once puzzles are being counted. Whatever prints does so inside `hidden`.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic
from typing import IO, Any

SECONDS_BEFORE_BAR = 0.3  # The bar appears only after this long, so quicker work never loads tqdm.
QUIET_SECONDS = 1.0  # The time spent is shown after this long without any output.
SECONDS_BETWEEN_REDRAWS = 0.2

_NOTHING_TO_HIDE = nullcontext()


class _ProgressLine:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._is_on = False
        self._width = 0  # This is the width of the text that is on the screen.
        self._bar: Any = None

    @contextmanager
    def showing(self, activity: str) -> Iterator[None]:
        """Show the progress of an activity, such as "solving", within a `with` statement."""
        if not sys.stderr.isatty():
            yield
            return
        self._activity, self._detail = activity, ""
        self._started = self._last_output = monotonic()
        self._is_on = True
        self._finished = threading.Event()
        threading.Thread(target=self._keep_redrawing, args=[self._finished], daemon=True).start()
        try:
            yield
        finally:
            self.stop()

    def stop(self) -> None:
        """Remove the progress line for good, as when a command ends or only waits from now on."""
        with self._lock:
            if self._is_on:
                self._finished.set()
                self.end_count()
            self._is_on = False

    def count(self, done: int, count_all: Callable[[], int | None]) -> None:
        """Show how many puzzles are done. `count_all` gives the total, if a bar is needed."""
        if not self._is_on or monotonic() < self._started + SECONDS_BEFORE_BAR:
            return
        total = None if self._bar is not None else count_all()
        with self._lock:
            self._detail = ""
            if self._bar is None and done != total:
                from tqdm import tqdm

                self._wipe()
                self._bar = tqdm(total=total, unit=" puzzles", leave=False)
            if self._bar is not None:
                self._bar.n = done
                self._redraw()

    def end_count(self) -> None:
        """Remove the progress bar. The time spent is shown again if more work follows."""
        with self._lock:
            self._wipe()
            if self._bar is not None:
                self._bar.close()
            self._bar, self._detail = None, ""

    def tell(self, detail: str) -> None:
        """Show these words about the present puzzle beside the time spent."""
        self._detail = detail

    def hidden(self, stream: IO[Any] | None = None) -> AbstractContextManager[None]:
        """Return a context that holds the progress line back while code prints or awaits input.

        The line stays on the screen if that code only writes to a `stream` that is no terminal.
        """
        return self._hidden(stream is None or stream.isatty()) if self._is_on else _NOTHING_TO_HIDE

    @contextmanager
    def _hidden(self, uses_terminal: bool) -> Iterator[None]:
        with self._lock:
            if uses_terminal:
                self._wipe()
            yield
            if uses_terminal:
                self._last_output = monotonic()

    def _keep_redrawing(self, finished: threading.Event) -> None:
        while not finished.wait(SECONDS_BETWEEN_REDRAWS):
            with self._lock, suppress(OSError):
                if not finished.is_set() and monotonic() >= self._last_output + QUIET_SECONDS:
                    self._redraw()

    def _redraw(self) -> None:
        if self._bar is not None:
            self._bar.set_description_str(self._detail)
            return
        text = f"{self._detail or self._activity} ({monotonic() - self._started:.0f} s)"
        sys.stderr.write(f"\r{text.ljust(self._width)}")
        sys.stderr.flush()
        self._width = len(text)

    def _wipe(self) -> None:
        with suppress(OSError):
            if self._bar is not None:
                self._bar.clear()
            if self._width:
                sys.stderr.write(f"\r{' ' * self._width}\r")
                sys.stderr.flush()
        self._width = 0


progress = _ProgressLine()
