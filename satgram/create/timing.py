"""This module keeps steps over millions of cells or pixels within a deadline."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import chain, islice
from typing import Any, TypeVar

from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError

T = TypeVar("T")

BATCH = 10_000  # The deadline is checked once for this many items.
LONGEST_WAIT = 1_000_000  # The system refuses to wait for many more seconds than this.


def in_time(items: Iterable[T], deadline: Deadline) -> Iterator[T]:
    """Yield the items, but raise OutOfTimeError once the deadline has passed.

    The items are read a batch ahead.
    """
    return chain.from_iterable(_batches(items, deadline))


def sorted_in_time(items: Iterable[T], key: Callable[[T], Any], deadline: Deadline) -> Iterator[T]:
    """Yield the items in sorted order, but raise OutOfTimeError once the deadline has passed.

    They are sorted in batches and merged, since one call of `sorted` cannot be interrupted.
    """
    runs = [sorted(batch, key=key) for batch in _batches(items, deadline)]
    return in_time(merge(*runs, key=key), deadline)


def finished_in_time(step: Callable[[], T], deadline: Deadline) -> T:
    """Run a step that cannot check the deadline, such as a decoder, and return its result.

    The step runs in a thread. If it is late, OutOfTimeError is raised, and the step is left to end
    by itself. So it must change nothing that the caller will use again.
    """
    if deadline == NEVER:
        return step()
    from concurrent.futures import ThreadPoolExecutor, wait

    deadline.check()
    thread = ThreadPoolExecutor(1)
    future = thread.submit(step)
    thread.shutdown(wait=False)
    if wait([future], min(deadline.seconds_left(), LONGEST_WAIT)).not_done:
        raise OutOfTimeError
    return future.result()


def _batches(items: Iterable[T], deadline: Deadline) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        deadline.check()
        yield batch
