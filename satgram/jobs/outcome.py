"""This module runs one piece of work among many, so that its failure cannot stop the rest."""

from collections.abc import Callable
from functools import partial
from time import monotonic, perf_counter
from typing import Generic, NamedTuple, TypeVar

from satgram.model.errors import SatgramError
from satgram.sat.settings import Options, Stats

T = TypeVar("T")

# This much of the time before the work starts is not counted against its limit, because imports
# alone would use up a very short one.
UNCOUNTED_SECONDS = 0.25


class Outcome(NamedTuple, Generic[T]):
    """An Outcome holds the value or the error that some work gave, and what the work cost."""

    value: T | SatgramError
    seconds: float
    stats: Stats | None = None


def outcome_of(task: Callable[[], T]) -> Outcome[T]:
    """Call a task and return its timed Outcome, which holds any SatgramError or lack of memory."""
    started = perf_counter()
    value: T | SatgramError
    try:
        value = task()
    except SatgramError as error:
        value = error
    except MemoryError:
        value = SatgramError("out of memory")
    return Outcome(value, perf_counter() - started)


def time_left(timeout: float | None, spent: float) -> float | None:
    """Return what is left of a time limit after `spent` seconds, or None if there is no limit.

    The first UNCOUNTED_SECONDS of the time spent are not counted.
    """
    return None if timeout is None else max(0, timeout - max(0, spent - UNCOUNTED_SECONDS))


def measured(work: Callable[..., T], options: Options, since: float | None = None) -> Outcome[T]:
    """Return the Outcome of work(**options), with stats of its own if the options ask for any.

    If `since` is given, the time limit runs from that moment of the monotonic clock, which all
    processes share.
    """
    stats = Stats() if options.get("stats") else None
    own = options | {"stats": stats}
    if since is not None and (timeout := options.get("timeout")) is not None:
        own["timeout"] = time_left(timeout, monotonic() - since)
    value, seconds, _ = outcome_of(partial(work, **own))
    return Outcome(value, seconds, stats)


class CancelledError(SatgramError):
    """A CancelledError says that the job was cancelled, and says nothing about the puzzle."""

    def __init__(self, cause: str = "cancelled") -> None:
        super().__init__(cause)
