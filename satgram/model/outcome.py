"""One piece of work among many, whose failure must not stop the rest."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from satgram.model.errors import SatgramError

T = TypeVar("T")


class Outcome(NamedTuple, Generic[T]):
    value: T | SatgramError
    seconds: float


def attempt(task: Callable[[], T]) -> Outcome[T]:
    started = perf_counter()
    value: T | SatgramError
    try:
        value = task()
    except SatgramError as error:
        value = error
    except MemoryError:
        value = SatgramError("out of memory")
    return Outcome(value, perf_counter() - started)
