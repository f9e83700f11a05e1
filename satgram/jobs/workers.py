"""Worker processes: results in input order, hard time limits, and nothing left running."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from satgram.jobs.outcome import CancelledError, Outcome
from satgram.model.errors import OutOfTimeError, SatgramError

T = TypeVar("T")
Task = Callable[[], Outcome[T]]

GRACE = 0.7  # seconds for a task to stop by itself, with its partial result, before it is killed
PATIENCE = 0.1  # seconds between looks at whether the work was cancelled


class Workers:
    """Tasks and their results must be picklable. Setting `cancelled` raises CancelledError."""

    def __init__(self, count: int, timeout: float | None, cancelled: threading.Event) -> None:
        self._limit = None if timeout is None else timeout + GRACE
        self._cancelled = cancelled
        # Spawning works alike on every system, and never copies a process that has threads.
        context: Any = multiprocessing.get_context("spawn")
        self._pool: Any = ProcessPool(count, 0, _prepare_worker, [gc.get_threshold()], context)

    def __enter__(self) -> Self:
        with _ignoring_interrupts():
            started = self._pool.active
        assert started
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()
        self._pool.join()

    def in_order(
        self, tasks: Iterable[Task[T]], ahead: int, tries: int = 1
    ) -> Iterator[Outcome[T]]:
        """Up to `ahead` tasks are started while an earlier one runs.

        A task whose worker dies is started again, up to `tries` times in all.
        """
        started: deque[tuple[Task[T], Future[Outcome[T]]]] = deque()
        for task in tasks:
            started.append((task, self.start(task)))
            while started and (len(started) > ahead or started[0][1].done()):
                yield self._finish(*started.popleft(), tries)
        while started:
            yield self._finish(*started.popleft(), tries)

    def race(self, tasks: Iterable[Task[T]], decisive: Callable[[T], bool]) -> Outcome[T]:
        """The first decisive result. Failing that, any result is better than an error."""
        running = {self.start(task): task for task in tasks}
        others = []
        while running:
            future = self._first_done(running)
            outcome = self._finish(running.pop(future), future, 1)
            if not isinstance(outcome.value, SatgramError) and decisive(outcome.value):
                return outcome
            others.append(outcome)
        return min(others, key=lambda outcome: isinstance(outcome.value, SatgramError))

    def start(self, task: Task[T], timeout: float | None = None) -> Future[Outcome[T]]:
        """For a caller that waits by itself. Cancelling the future ends the task's process."""
        limit = self._limit if timeout is None else timeout + GRACE
        future: Future[Outcome[T]] = self._pool.schedule(task, timeout=limit)
        return future

    def outcome(self, task: Task[T], future: Future[Outcome[T]]) -> Outcome[T]:
        """A timeout or a death is an outcome too."""
        return self._finish(task, future, 1)

    def _first_done(self, futures: Iterable[Future[T]]) -> Future[T]:
        while not self._cancelled.is_set():
            if done := wait(futures, PATIENCE, FIRST_COMPLETED).done:
                return done.pop()
            if all(future.cancelled() for future in futures):
                break
        raise CancelledError

    def _finish(self, task: Task[T], future: Future[Outcome[T]], tries: int) -> Outcome[T]:
        try:
            return self._first_done([future]).result()
        except TimeoutError:
            return Outcome(OutOfTimeError(), self._limit or 0)
        except ProcessExpired as death:
            if tries > 1:
                return self._finish(task, self.start(task), tries - 1)
            cause = f"the worker died (status {death.exitcode}), perhaps out of memory"
            return Outcome(SatgramError(cause), 0)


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
    gc.set_threshold(*collector_thresholds)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Covers a parent that is killed outright, with no chance to end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
