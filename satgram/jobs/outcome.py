"""One piece of work among many, whose failure must not stop the rest."""

from collections.abc import Callable
from time import monotonic, perf_counter
from typing import Generic, NamedTuple, TypeVar

from satgram.model.errors import SatgramError
from satgram.sat.settings import Options, Stats

T = TypeVar("T")

# Of the time before the work starts. Imports alone would use up a very short limit.
UNCOUNTED_SECONDS = 0.25


class Outcome(NamedTuple, Generic[T]):
    value: T | SatgramError
    seconds: float
    stats: Stats | None = None


def outcome_of(task: Callable[[], T]) -> Outcome[T]:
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
    return None if timeout is None else max(0, timeout - max(0, spent - UNCOUNTED_SECONDS))


def measured(work: Callable[..., T], options: Options, since: float | None = None) -> Outcome[T]:
    """The outcome of work(**options), with stats of its own if any are wanted.

    The time limit runs `since` a moment of the monotonic clock, which all processes share.
    """
    if since is not None:
        options = options | {"timeout": time_left(options.get("timeout"), monotonic() - since)}
    stats = Stats() if options.get("stats") else None
    return outcome_of(lambda: work(**options | {"stats": stats}))._replace(stats=stats)


class CancelledError(SatgramError):
    """The job was cancelled. It says nothing about the puzzle."""

    def __init__(self, cause: str = "cancelled") -> None:
        super().__init__(cause)
