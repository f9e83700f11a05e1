"""Worker processes: results in input order, hard time limits, and nothing left running."""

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

GRACE = 0.7  # seconds for a task to stop by itself, with its partial result, before it is killed
POLL_SECONDS = 0.1  # between checks of whether the work was cancelled


@dataclass
class Run(Generic[T]):
    """A task that was handed to a pool."""

    task: Task[T]
    limit: float | None
    pool: Any
    future: Future[Outcome[T]]

    @property
    def lost(self) -> bool:
        """Pebble gives up its whole pool, and all that waits in it, when an idle worker dies."""
        if self.future.done():
            return isinstance(self.future.exception(), BrokenProcessPool)
        return not self.pool.active


class Workers:
    """Tasks and their results must be picklable. Setting `cancelled` raises CancelledError."""

    def __init__(self, count: int, timeout: float | None, cancelled: threading.Event) -> None:
        self._count = count
        self._limit = None if timeout is None else timeout + GRACE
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
        """Up to `ahead` tasks are started while an earlier one runs.

        A task whose worker dies is started again, up to `tries` times in all.
        """
        started: deque[Run[T]] = deque()
        for task in tasks:
            started.append(self._start(task, self._limit))
            while started and (len(started) > ahead or started[0].future.done()):
                yield self._finish(started.popleft(), tries, self._cancelled)
        while started:
            yield self._finish(started.popleft(), tries, self._cancelled)

    def race(self, tasks: Iterable[Task[T]], decisive: Callable[[T], bool]) -> Outcome[T]:
        """The first decisive result. Failing that, any result is better than an error."""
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
        """Runs the task once for each worker, and waits for nothing."""
        for _ in range(self._count):
            self._start(task, self._limit)

    def outcome(self, task: Task[T], timeout: float, abandoned: threading.Event) -> Outcome[T]:
        """For any thread. Setting `abandoned` ends the task and raises CancelledError."""
        return self._finish(self._start(task, timeout + GRACE), 1, abandoned)

    def _start(self, task: Task[T], limit: float | None) -> Run[T]:
        with self._pool_lock:
            if self._pool is None:
                raise CancelledError
            try:
                future = self._pool.schedule(task, timeout=limit)
            except RuntimeError:  # which is how a broken pool refuses
                _end(self._pool)
                self._pool = _started_pool(self._count)
                future = self._pool.schedule(task, timeout=limit)
            return Run(task, limit, self._pool, future)

    def _finish(self, run: Run[T], tries: int, cancelled: threading.Event) -> Outcome[T]:
        """A timeout or a death is an outcome too."""
        if _first_over([run], cancelled).lost:
            run = self._start(run.task, run.limit)  # the death was probably not its fault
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


def _first_over(runs: list[Run[T]], cancelled: threading.Event) -> Run[T]:
    while not cancelled.is_set():
        wait([run.future for run in runs], POLL_SECONDS, FIRST_COMPLETED)
        for run in runs:
            if run.future.done() or run.lost:
                return run
    for run in runs:
        run.future.cancel()  # which ends its process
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
    """A child inherits this, so that Ctrl-C during its start-up prints no traceback."""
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
    """Covers a parent that is killed outright, with no chance to end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
