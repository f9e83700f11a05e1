"""Keeping to a deadline in steps over millions of cells or pixels."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import chain, islice
from typing import Any, TypeVar

from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError

T = TypeVar("T")

BATCH = 10_000  # items between two checks of the deadline
LONGEST_WAIT = 1_000_000  # seconds; the system refuses to wait for much longer


def in_time(items: Iterable[T], deadline: Deadline) -> Iterator[T]:
    """The same items, until the deadline passes. They are taken a batch ahead."""
    return chain.from_iterable(_batches(items, deadline))


def sorted_in_time(items: Iterable[T], key: Callable[[T], Any], deadline: Deadline) -> Iterator[T]:
    """In the order of `sorted`, which cannot be interrupted."""
    runs = [sorted(batch, key=key) for batch in _batches(items, deadline)]
    return in_time(merge(*runs, key=key), deadline)


def finished_in_time(step: Callable[[], T], deadline: Deadline) -> T:
    """For a step that cannot check the deadline, such as a decoder's.

    It runs in a thread. If it is late, it is left to end by itself and its result is dropped, so
    it must change nothing that the caller will use again.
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
