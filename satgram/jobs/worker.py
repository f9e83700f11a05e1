"""This module holds one worker process: the loop that it runs, and the parent's handle on it.

The parent sends a batch of tasks. The worker says that it has begun, and then sends each outcome as
soon as it has it. So the parent always knows which task is running, and since when.
"""

import gc
import multiprocessing
import os
import pickle
import select
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from satgram.jobs.outcome import Outcome
from satgram.model.errors import OutOfTimeError, SatgramError

# Once a batch has taken this long, its worker leaves the rest, so that others can share in it.
BATCH_SECONDS = 0.1
_BEGUN, _LEFT_THE_REST = b"begun", b"left"  # Any other message is a pickled outcome.


@dataclass(eq=False)
class Task:
    """A Task is a call for a worker. It may take `limit` seconds, and be begun `tries` times.

    It ends with an outcome, which stays `pickled` until it is wanted, or else with a `failure`.
    """

    call: Callable[[], Outcome[Any]] | None
    limit: float | None
    tries: int = 1
    pickled: bytes = b""
    failure: Outcome[Any] | None = None
    was_lost: bool = False  # A worker had the task, and died before it began any.

    @property
    def has_ended(self) -> bool:
        return bool(self.pickled or self.failure)

    def outcome(self) -> Outcome[Any]:
        """Return the outcome of a task that has ended, or raise what its call raised."""
        outcome: Outcome[Any] | Exception = self.failure or pickle.loads(self.pickled)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


class Worker:
    """A Worker owns a process, and replaces it if it dies or overruns a task's limit.

    `batch` holds the tasks that the process has not answered yet, of which it runs the first. A
    process that `may_fork` shares the parent's open files, so a server should not allow that.
    """

    def __init__(self, may_fork: bool) -> None:
        self.batch: deque[Task] = deque()
        self.answered = 0  # The process has answered this many tasks of its latest batch.
        self._may_fork = may_fork
        self._since: float | None = None  # The first task of the batch began then.
        self._start()

    def give(self, tasks: list[Task]) -> None:
        """Send a batch to the worker, which must be idle."""
        self.batch, self.answered, self._since = deque(tasks), 0, None
        with suppress(OSError):  # If the process has died, `collect` finds that out.
            self.connection.send([task.call for task in tasks])

    def collect(self) -> list[Task]:
        """Take in the worker's news without waiting, and return the tasks that left its batch.

        Those of them that have not ended must be given to a worker again.
        """
        left: list[Task] = []
        now = monotonic()
        try:
            # On Windows, the pipe of a process that died while it was starting never breaks.
            died_early = self.batch and self._since is None and not self._process.is_alive()
            while self.batch and self._has_news():
                left += self._receive()
            if died_early and self.batch:
                raise EOFError
        except (EOFError, OSError):
            self._blame_for_death()
            return left + self.restart()
        if not self.batch or self._since is None:
            return left
        running, seconds = self.batch[0], now - self._since
        if running.limit is not None and seconds > running.limit:
            running.failure = Outcome(OutOfTimeError(), running.limit)
            return left + self.restart()
        if seconds > BATCH_SECONDS:
            # The worker will leave the rest when this task ends, and they need not wait for that.
            left += self._emptied()[1:]
            self.batch.append(running)
        return left

    def restart(self) -> list[Task]:
        """Replace the process with a new one, and return the batch that it had."""
        self.end()
        self._start()
        return self._emptied()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()

    def _start(self) -> None:
        # A fork need not import everything again, but is safe only on Linux and without threads.
        forks = self._may_fork and sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self.connection, theirs = context.Pipe()
        self._has_news = _quick_poll_of(self.connection)
        self._process = context.Process(target=_serve, args=[theirs, gc.get_threshold()])
        self._process.daemon = True
        with theirs, _ignoring_interrupts():
            self._process.start()

    def _receive(self) -> list[Task]:
        """Take in one message, and return the tasks that it takes out of the batch."""
        message = self.connection.recv_bytes()
        if message == _LEFT_THE_REST:
            # If the batch has not begun, this is about the last one, whose rest was taken already.
            return [] if self._since is None else self._emptied()
        self._since = monotonic()
        if message == _BEGUN:
            return []
        self.answered += 1
        task = self.batch.popleft()
        task.call, task.pickled = None, message  # A call may hold a whole puzzle, so it is dropped.
        return [task]

    def _emptied(self) -> list[Task]:
        tasks, self.batch = list(self.batch), deque()
        return tasks

    def _blame_for_death(self) -> None:
        """Count the death of the process against the task that it ran."""
        self._process.join(1)
        task = self.batch[0]
        if self._since is not None:
            task.tries -= 1
            if not task.tries:
                cause = f"the worker died (status {self._process.exitcode}), perhaps out of memory"
                task.failure = Outcome(SatgramError(cause), 0)
        elif task.was_lost:
            task.failure = Outcome(SatgramError("the workers keep dying, perhaps out of memory"), 0)
        else:
            # No task had begun, so the process probably died while it was idle.
            for task in self.batch:
                task.was_lost = True


def _quick_poll_of(connection: Connection) -> Callable[[], object]:
    """Return a test of whether a connection can be read.

    Its own `poll` sets up a selector each time, which costs a twentieth of an easy puzzle.
    """
    if not hasattr(select, "poll"):
        return connection.poll
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return partial(poller.poll, 0)


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ignore Ctrl-C within a `with` statement, if this is the main thread.

    A child that starts meanwhile inherits this, so an interrupt cannot make it print a traceback.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _have_the_console_ignore_interrupts(True)
    try:
        yield
    finally:
        _have_the_console_ignore_interrupts(False)
        signal.signal(signal.SIGINT, handler)


def _have_the_console_ignore_interrupts(ignores: bool) -> None:
    """Set the flag by which a child ignores Ctrl-C on Windows, where it inherits no handlers."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignores)


def _serve(parent: Connection, collector_thresholds: tuple[int, ...]) -> None:
    """Run the batches that the parent sends, until it ends. This is a worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collector_thresholds)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            calls = deque(parent.recv())
            leave_at = monotonic() + BATCH_SECONDS
            parent.send_bytes(_BEGUN)
            while calls:
                parent.send_bytes(_pickled_outcome(calls.popleft()))
                if calls and monotonic() >= leave_at:
                    parent.send_bytes(_LEFT_THE_REST)
                    break


def _pickled_outcome(call: Callable[[], Outcome[Any]]) -> bytes:
    """Return the pickled outcome of a call, or else an exception for the parent to raise."""
    try:
        return pickle.dumps(call())
    except MemoryError:
        os._exit(1)  # The parent reports this as a death, which costs only this task.
    except SatgramError as error:
        return pickle.dumps(error)
    except Exception:
        import traceback

        return pickle.dumps(RuntimeError(f"a worker failed:\n{traceback.format_exc()}"))


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this worker.

    A parent that is killed outright has no chance to end its workers itself.
    """
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
