"""This module runs tasks in worker processes, with hard time limits, and leaves none running."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from satgram.jobs.outcome import CancelledError, Outcome
from satgram.model.errors import OutOfTimeError, SatgramError

T = TypeVar("T")
Task = Callable[[], Outcome[T]]

# A task gets this long after its limit to stop with a partial result, before it is killed.
GRACE_SECONDS = 0.7
POLL_SECONDS = 0.1  # A wait checks this often whether the work was cancelled.


@dataclass
class _Scheduled(Generic[T]):
    """A _Scheduled is a task that was handed to a pool, with the future of its outcome."""

    task: Task[T]
    limit: float | None
    pool: Any
    future: Future[Outcome[T]]

    @property
    def lost(self) -> bool:
        """Return whether the task was lost because its pool broke.

        Pebble gives up its whole pool, and all that waits in it, when an idle worker dies.
        """
        if self.future.done():
            return isinstance(self.future.exception(), BrokenProcessPool)
        return not self.pool.active


class Workers:
    """Workers is a context manager that owns a pool of processes and runs tasks in them.

    Tasks and their results must be picklable. Setting the event `cancelled` makes `in_order` and
    `race` raise CancelledError.
    """

    def __init__(self, count: int, timeout: float | None, cancelled: threading.Event) -> None:
        self._count = count
        self._limit = None if timeout is None else timeout + GRACE_SECONDS
        self._cancelled = cancelled
        self._pool: Any = None
        self._pool_lock = threading.Lock()

    def __enter__(self) -> Self:
        self._pool = _started_pool(self._count)
        return self

    def __exit__(self, *_: object) -> None:
        with self._pool_lock:
            pool, self._pool = self._pool, None
        _end(pool)

    def in_order(
        self, tasks: Iterable[Task[T]], ahead: int, tries: int = 1
    ) -> Iterator[Outcome[T]]:
        """Run the tasks in the workers, and yield their outcomes in the order of the tasks.

        Up to `ahead` tasks are started while an earlier one runs. A task whose worker dies is
        started again, up to `tries` times in all.
        """
        started: deque[_Scheduled[T]] = deque()
        for task in tasks:
            started.append(self._start(task, self._limit))
            while started and (len(started) > ahead or started[0].future.done()):
                yield self._finish(started.popleft(), tries, self._cancelled)
        while started:
            yield self._finish(started.popleft(), tries, self._cancelled)

    def race(self, tasks: Iterable[Task[T]], decisive: Callable[[T], bool]) -> Outcome[T]:
        """Run the tasks at once, and return the first outcome whose value is `decisive`.

        If there is none, an outcome with any value is preferred to an error.
        """
        running = [self._start(task, self._limit) for task in tasks]
        others = []
        while running:
            run = _first_over(running, self._cancelled)
            running.remove(run)
            outcome = self._finish(run, 1, self._cancelled)
            if not isinstance(outcome.value, SatgramError) and decisive(outcome.value):
                return outcome
            others.append(outcome)
        return min(others, key=lambda outcome: isinstance(outcome.value, SatgramError))

    def warm_up(self, task: Task[T]) -> None:
        """Start the task once for each worker, and return without waiting for it."""
        for _ in range(self._count):
            self._start(task, self._limit)

    def outcome(self, task: Task[T], timeout: float, abandoned: threading.Event) -> Outcome[T]:
        """Run one task in a worker and return its outcome. Any thread may call this.

        Setting the event `abandoned` ends the task and raises CancelledError.
        """
        return self._finish(self._start(task, timeout + GRACE_SECONDS), 1, abandoned)

    def _start(self, task: Task[T], limit: float | None) -> _Scheduled[T]:
        """Hand a task to the pool, and replace the pool first if it has broken."""
        with self._pool_lock:
            if self._pool is None:
                raise CancelledError
            try:
                future = self._pool.schedule(task, timeout=limit)
            except RuntimeError:  # A broken pool refuses tasks in this way.
                _end(self._pool)
                self._pool = _started_pool(self._count)
                future = self._pool.schedule(task, timeout=limit)
            return _Scheduled(task, limit, self._pool, future)

    def _finish(self, run: _Scheduled[T], tries: int, cancelled: threading.Event) -> Outcome[T]:
        """Wait for a task and return its outcome, which is an error after a timeout or a death."""
        if _first_over([run], cancelled).lost:
            # The task probably did not cause the death of its pool.
            run = self._start(run.task, run.limit)
            if _first_over([run], cancelled).lost:
                return Outcome(SatgramError("the workers keep dying, perhaps out of memory"), 0)
        try:
            return run.future.result()
        except TimeoutError:
            return Outcome(OutOfTimeError(), run.limit or 0)
        except ProcessExpired as death:
            if tries > 1:
                return self._finish(self._start(run.task, run.limit), tries - 1, cancelled)
            cause = f"the worker died (status {death.exitcode}), perhaps out of memory"
            return Outcome(SatgramError(cause), 0)


def _first_over(runs: list[_Scheduled[T]], cancelled: threading.Event) -> _Scheduled[T]:
    """Wait until one of these tasks is done or lost, and return it, unless they are cancelled."""
    while not cancelled.is_set():
        wait([run.future for run in runs], POLL_SECONDS, FIRST_COMPLETED)
        for run in runs:
            if run.future.done() or run.lost:
                return run
    for run in runs:
        run.future.cancel()  # Cancelling a task ends its process.
    raise CancelledError


def _started_pool(count: int) -> Any:
    # Spawning works alike on every system, and never copies a process that has threads.
    context: Any = multiprocessing.get_context("spawn")
    pool = ProcessPool(count, 0, _prepare_worker, [gc.get_threshold()], context)
    with _ignoring_interrupts():
        _ = pool.active  # Asking starts the processes.
    return pool


def _end(pool: Any) -> None:
    pool.stop()
    pool.join()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ignore Ctrl-C within a `with` statement, if this is the main thread.

    A child that starts meanwhile inherits this, so an interrupt cannot make it print a traceback.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _prepare_worker(collector_thresholds: tuple[int, ...]) -> None:
    # Pebble's own handler is in Python, and would wait for the SAT solver to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(*collector_thresholds)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this worker.

    A parent that is killed outright has no chance to end its workers itself.
    """
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
