"""This module defines the time limit that long loops check as they go."""

from math import inf
from time import monotonic
from typing import NamedTuple

from satgram.model.errors import OutOfTimeError


class Deadline(NamedTuple):
    """A Deadline is the moment of the monotonic clock after which `check` raises OutOfTimeError."""

    moment: float = inf

    @staticmethod
    def after(seconds: float | None) -> "Deadline":
        return Deadline(inf if seconds is None else monotonic() + seconds)

    def seconds_left(self) -> float:
        return max(0, self.moment - monotonic())

    def check(self) -> None:
        if monotonic() >= self.moment:  # The clock of Windows may not have moved at all.
            raise OutOfTimeError


NEVER = Deadline()
