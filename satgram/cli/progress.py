"""A progress bar on standard error, if that is a terminal and the work has lasted a moment."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import Any

DELAY = 0.3  # seconds; quick work never loads tqdm


class Progress:
    def __init__(self, count_all: Callable[[], int | None]) -> None:
        self._count_all = count_all
        self._due = monotonic() + DELAY if sys.stderr.isatty() else None
        self._bar: Any = None

    def show(self, done: int) -> None:
        if self._is_shown():
            self._bar.n, self._bar.bar_format = done, None
            self._bar.set_description_str("")

    def tell(self, text: str) -> None:
        """Words in place of the bar."""
        if self._is_shown():
            self._bar.bar_format = "{desc}"
            self._bar.set_description_str(text)

    def wipe(self) -> None:
        """So that something else can be printed."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _is_shown(self) -> bool:
        if self._bar is None and self._due is not None and monotonic() >= self._due:
            from tqdm import tqdm

            self._bar = tqdm(total=self._count_all(), unit=" puzzles", leave=False)
        return self._bar is not None
