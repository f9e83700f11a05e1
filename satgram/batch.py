"""Worker processes: results in input order, hard time limits, and nothing left running.

The standard library's pools cannot end one task, and lose every task when one worker dies.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from math import inf
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import Any, TypeVar

from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.outcome import Outcome, attempt

T = TypeVar("T")

GRACE = 0.7  # seconds for a task to stop by itself, with its partial result, before it is killed
MOST_WINDOWS_WORKERS = 61  # Windows waits on at most 63 handles, and Python keeps two
MAX_BACKLOG = 1000  # finished results that may wait for an earlier, slower one


def run_in_order(
    tasks: Iterable[Callable[[], T]], jobs: int, timeout: float | None = None, tries: int = 1
) -> Generator[Outcome[T], None, None]:
    """The outcome of each task, in order. Tasks and their results must be picklable.

    A task whose worker dies is started again, up to `tries` times in all.
    """
    finished: dict[int, Outcome[T]] = {}
    due = 0
    with closing(_as_completed(tasks, jobs, timeout, lambda: len(finished), tries)) as outcomes:
        for number, outcome in outcomes:
            finished[number] = outcome
            while due in finished:
                yield finished.pop(due)
                due += 1


def race(
    tasks: list[Callable[[], T]], decisive: Callable[[T], bool], timeout: float | None = None
) -> Outcome[T]:
    """Run all tasks at once. The first decisive result ends the others."""
    others = []
    with closing(_as_completed(tasks, len(tasks), timeout, lambda: 0, 1)) as outcomes:
        for _, outcome in outcomes:
            if not isinstance(outcome.value, SatgramError) and decisive(outcome.value):
                return outcome
            others.append(outcome)
    return min(others, key=lambda outcome: isinstance(outcome.value, SatgramError))


def _as_completed(
    tasks: Iterable[Callable[[], T]],
    jobs: int,
    timeout: float | None,
    backlog: Callable[[], int],
    tries: int,
) -> Generator[tuple[int, Outcome[T]], None, None]:
    numbered = enumerate(tasks)
    jobs = min(jobs, MOST_WINDOWS_WORKERS) if sys.platform == "win32" else jobs
    workers: list[_Worker] = []
    limit = inf if timeout is None else timeout + GRACE
    # One task is read ahead, so that a free worker does not wait while a file is parsed.
    upcoming = next(numbered, None)
    done: deque[tuple[int, Outcome[T]]] = deque()
    try:
        while True:
            while upcoming and backlog() < MAX_BACKLOG:
                worker = next((worker for worker in workers if worker.number is None), None)
                if worker is None and len(workers) == jobs:
                    break
                if worker is None:
                    workers.append(worker := _Worker())
                worker.start(*upcoming, tries)
                upcoming = next(numbered, None)
            while done:
                yield done.popleft()
            busy = [worker for worker in workers if worker.number is not None]
            if not busy and not upcoming:
                return
            if busy:
                patience = min(worker.since for worker in busy) + limit - monotonic()
                wait([worker.pipe for worker in busy], max(0, min(patience, 1)))
                done.extend(finish for worker in busy for finish in worker.collect(limit))
                workers = [worker for worker in workers if not worker.pipe.closed]
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self) -> None:
        self._spawn()

    def _spawn(self) -> None:
        # Spawning works alike on every system, and never copies a process that has threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(theirs, gc.get_threshold()), daemon=True
        )
        self.number: int | None = None
        self.since = inf  # the clock starts once the process is up
        self.ready = False
        if threading.current_thread() is threading.main_thread():
            # The child inherits "ignore", so Ctrl-C during its start-up prints no traceback.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                self.process.start()
            finally:
                signal.signal(signal.SIGINT, handler)
        else:
            self.process.start()
        theirs.close()

    def start(self, number: int, task: Callable[[], Any], tries: int) -> None:
        self.number, self.task, self.tries = number, task, tries
        self.since = monotonic() if self.ready else inf
        with suppress(OSError):  # a dead worker is noticed in `collect`
            self.pipe.send(task)

    def collect(self, limit: float) -> Iterator[tuple[int, Outcome[Any]]]:
        """The task's outcome, if it has one by now."""
        assert self.number is not None
        seconds = max(0, monotonic() - self.since)
        try:
            if self.pipe.poll():
                outcome = self.pipe.recv()
            elif seconds > limit:
                self.end()
                outcome = Outcome(OutOfTimeError(), seconds)
            else:
                return
        except (EOFError, OSError):
            self.end()
            if self.tries > 1:
                number = self.number
                self._spawn()
                self.start(number, self.task, self.tries - 1)
                return
            cause = f"the worker died (status {self.process.exitcode}), perhaps out of memory"
            outcome = Outcome(SatgramError(cause), seconds)
        if outcome is None:
            self.ready, self.since = True, monotonic()
        else:
            yield self.number, outcome
            self.number = None

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Connection, collector_thresholds: tuple[int, ...]) -> None:
    gc.set_threshold(*collector_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            pipe.send(attempt(pipe.recv()))


def _exit_with_parent() -> None:
    """Covers a parent that is killed outright, with no chance to end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
