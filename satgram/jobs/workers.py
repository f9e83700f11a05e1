"""This module shares tasks among worker processes, with hard time limits, and leaves none running.

Quick tasks travel in batches, because a worker would otherwise spend much of its time waiting.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import wait
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import Any, Self, TypeVar

from satgram.jobs.outcome import CancelledError, Outcome
from satgram.jobs.worker import Task, Worker
from satgram.model.errors import SatgramError

T = TypeVar("T")
Call = Callable[[], Outcome[T]]

# A task gets this long after its limit to stop with a partial result, before it is killed.
GRACE_SECONDS = 0.7
POLL_SECONDS = 0.02  # A wait checks this often for slow tasks, and whether it was cancelled.
LARGEST_BATCH = 64
QUICKEST_TASK_SECONDS = 0.0002  # Hardly any puzzle is read and solved sooner.
MOST_HELD_BYTES = 32 * 2**20  # The outcomes that wait for their turn may take this much memory.
_MOST_AWAITED = 60  # Windows cannot wait on many more pipes at once, so any others are polled.


class Workers:
    """Workers is a context manager that owns some processes and runs calls in them.

    The calls and their results must be picklable. Setting the event `cancelled` makes `in_order`
    and `race` raise CancelledError. Only `outcome` may be used from several threads.
    """

    def __init__(
        self,
        count: int,
        timeout: float | None,
        cancelled: threading.Event,
        *,
        may_fork: bool = False,
    ) -> None:
        self._count, self._may_fork = count, may_fork
        self._limit = None if timeout is None else timeout + GRACE_SECONDS
        self._cancelled = cancelled
        self._workers: list[Worker] = []
        self._unclaimed = SimpleQueue[Worker]()
        self._ending = threading.Event()

    def __enter__(self) -> Self:
        for _ in range(self._count):
            self._workers.append(Worker(self._may_fork))
            self._unclaimed.put(self._workers[-1])
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()  # This makes every thread give back the worker that it has claimed.
        for _worker in self._workers:
            self._unclaimed.get().end()

    def in_order(
        self,
        calls: Iterable[Call[T]],
        ahead: int,
        tries: int = 1,
        stand_in: Callable[[Any, Outcome[Any]], Outcome[T]] = lambda call, failure: failure,
    ) -> Iterator[Outcome[T]]:
        """Run the calls in the workers, and yield their outcomes in the order of the calls.

        Up to `ahead` calls are started while an earlier one runs. A call whose worker dies is
        started again, up to `tries` times in all. If it still has no outcome of its own, or was
        killed, `stand_in` makes one from the call and the failure.
        """
        tasks = (Task(call, self._limit, tries) for call in calls)
        schedule = _Schedule(tasks, ahead, self._workers)
        while schedule.deal():
            self._wait(self._workers, self._cancelled)
            schedule.collect()
            schedule.deal()  # This keeps the workers busy while the caller takes the outcomes.
            for task in schedule.ended():
                yield stand_in(task.call, task.failure) if task.failure else task.outcome()

    def race(self, calls: Iterable[Call[T]], decisive: Callable[[T], bool]) -> Outcome[T]:
        """Run a call in each worker, and return the first outcome whose value is `decisive`.

        If there is none, an outcome with any value is preferred to an error.
        """
        for worker, call in zip(self._workers, calls, strict=True):
            worker.give([Task(call, self._limit)])
        others: list[Outcome[T]] = []
        while len(others) < self._count:
            self._wait(self._workers, self._cancelled)
            for task in filter(None, map(_finished_by, self._workers)):
                outcome = task.outcome()
                if not isinstance(outcome.value, SatgramError) and decisive(outcome.value):
                    return outcome
                others.append(outcome)
        return min(others, key=lambda outcome: isinstance(outcome.value, SatgramError))

    def warm_up(self, call: Call[T]) -> None:
        """Start the call in each worker, and return without waiting for it."""
        for worker in self._workers:
            worker.give([Task(call, self._limit)])

    def outcome(self, call: Call[T], timeout: float, abandoned: threading.Event) -> Outcome[T]:
        """Run one call in the next free worker and return its outcome. Any thread may call this.

        Setting the event `abandoned` ends the call and raises CancelledError.
        """
        worker, task = self._claimed(abandoned), Task(call, timeout + GRACE_SECONDS)
        try:
            while not task.has_ended:
                if not worker.batch:  # The worker may first have to finish warming up.
                    worker.give([task])
                self._wait([worker], abandoned)
                worker.collect()
            return task.outcome()
        finally:
            if task in worker.batch and not self._ending.is_set():
                worker.restart()
            self._unclaimed.put(worker)

    def _claimed(self, abandoned: threading.Event) -> Worker:
        while not (abandoned.is_set() or self._ending.is_set()):
            with suppress(Empty):
                return self._unclaimed.get(timeout=POLL_SECONDS)
        raise CancelledError

    def _wait(self, workers: list[Worker], cancelled: threading.Event) -> None:
        """Wait a short while, or until a worker may be idle, unless the work was cancelled.

        Waking for every outcome would cost about as much as an easy puzzle does. So a worker is
        awaited only on its last task, and until then is left alone while it surely has work.
        """
        if cancelled.is_set() or self._ending.is_set():
            raise CancelledError
        awaited = [worker.connection for worker in workers if len(worker.batch) == 1]
        lengths = [len(worker.batch) for worker in workers if len(worker.batch) > 1]
        seconds = min([POLL_SECONDS, *(QUICKEST_TASK_SECONDS * length for length in lengths)])
        if awaited:
            wait(awaited[:_MOST_AWAITED], seconds)
        elif lengths:
            sleep(seconds)


class _Schedule:
    """A _Schedule deals tasks to the workers in batches, and gives them back in their own order."""

    def __init__(self, tasks: Iterator[Task], ahead: int, workers: list[Worker]) -> None:
        self._tasks, self._ahead, self._workers = tasks, ahead, workers
        self._taken: deque[Task] = deque()  # These are all the tasks in hand, in order.
        self._waiting: deque[Task] = deque()  # Those of them that need a worker are also here.
        self._batch_size = 1
        self._held_bytes = 0

    def collect(self) -> None:
        """Take in the news of every worker."""
        for worker in self._workers:
            left = worker.collect()
            self._held_bytes += sum(len(task.pickled) for task in left)
            self._waiting.extendleft(task for task in reversed(left) if not task.has_ended)

    def deal(self) -> bool:
        """Give a batch to each idle worker, and return whether any task is still in hand."""
        for worker in self._workers:
            if not worker.batch:
                self._take_more()
            if not worker.batch and self._waiting:
                # Batches grow while the workers get through them, and shrink when they do not.
                self._batch_size = min(max(1, 2 * worker.answered), LARGEST_BATCH)
                worker.give(self._next_batch())
                self._take_more()
        return bool(self._taken)

    def ended(self) -> Iterator[Task]:
        """Give back the tasks that have ended, as far as the first that has not."""
        while self._taken and self._taken[0].has_ended:
            self._held_bytes -= len(self._taken[0].pickled)
            yield self._taken.popleft()

    def _take_more(self) -> None:
        """Have two batches waiting for each worker, unless the tasks are slow to come or to end."""
        wanted = 2 * self._batch_size * len(self._workers) - len(self._waiting)
        room = self._ahead + 1 - len(self._taken) if self._held_bytes < MOST_HELD_BYTES else 0
        stop_at = monotonic() + POLL_SECONDS
        for task in islice(self._tasks, max(0, min(wanted, room))):
            self._taken.append(task)
            self._waiting.append(task)
            if monotonic() > stop_at:
                break

    def _next_batch(self) -> list[Task]:
        """Return a batch of the waiting tasks, but no more than one worker's share of them."""
        size = min(self._batch_size, len(self._waiting) // len(self._workers))
        # A task that was lost goes alone, so that a second death shows which one is at fault.
        size = 1 if self._waiting[0].was_lost else max(size, 1)
        return [self._waiting.popleft() for _ in range(size)]


def _finished_by(worker: Worker) -> Task | None:
    """Return a worker's only task if that has just ended, and retry a lost one."""
    for task in worker.collect():
        if task.has_ended:
            return task
        worker.give([task])
    return None
