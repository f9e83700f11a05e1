"""This module runs one request: the same work on many puzzles, or a series to generate."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from satgram.analysis.result import Verdict
from satgram.jobs.items import Item, ItemReader
from satgram.jobs.outcome import CancelledError, Outcome, measured
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options, Stats
from satgram.scanning.policy import Use

if TYPE_CHECKING:
    from satgram.create.generate import Series
    from satgram.jobs.workers import Workers

PUZZLES_AHEAD = 100_000  # This many puzzles may be finished while an earlier, slower one runs.
# Each worker may generate this many puzzles ahead. Those beyond the wanted count are wasted.
GENERATED_AHEAD = 8
TRIES = 3  # A generated puzzle whose worker dies is tried this many times in all.


class Judged(Protocol):
    @property
    def verdict(self) -> Verdict: ...


T = TypeVar("T")
R = TypeVar("R")
J = TypeVar("J", bound=Judged)


class Answer(NamedTuple, Generic[J]):
    """An Answer holds the `value` that the work gave for an item's puzzle, and what it cost."""

    item: Item
    puzzle: Puzzle
    value: J
    seconds: float
    stats: Stats | None = None


class Failure(NamedTuple):
    """A Failure holds the error that kept an item from being answered."""

    item: Item
    error: SatgramError
    seconds: float = 0


class _Plan(NamedTuple, Generic[J, R]):
    """A _Plan says what is done with each item of a job. See `Job.results` for its fields."""

    work: Callable[..., J]
    timed_out: J
    use: Use
    present: Callable[[Answer[J] | Failure], R]
    options: Options


class Job:
    """A Job does some work on many puzzles, and gives the results in the order of the input.

    With several `workers`, or if `isolated` is true, the work runs in other processes. Then the
    time limit is hard, a solver that aborts costs only its puzzle, and `cancel` acts at once.
    Otherwise `cancel` acts between puzzles. `progress` is called with the number of puzzles done.
    """

    def __init__(
        self,
        options: Options,
        workers: int = 1,
        *,
        isolated: bool = False,
        progress: Callable[[int], object] = lambda done: None,
    ) -> None:
        self._options, self._worker_count, self._progress = options, workers, progress
        self._in_this_process = workers == 1 and not isolated
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Stop the job, from any thread. The thread that awaits results gets CancelledError."""
        self._cancelled.set()

    def results(
        self,
        readers: Iterable[ItemReader],
        work: Callable[..., J],
        timed_out: J,
        present: Callable[[Answer[J] | Failure], R],
        *,
        use: Use = Use.ANSWER,
    ) -> Generator[R, None, None]:
        """Call work(puzzle, **options) for each item, and yield `present` of its Answer or Failure.

        A worker also reads its item and presents the result, so that this process has little to do.
        If there is only one item, the workers race on it with different seeds. `timed_out` stands
        in for the answer of a worker that had to be killed. The `use` decides which verdicts may be
        given on an unsure scan.
        """
        plan = _Plan(work, timed_out, use, present, self._options)
        with closing(self._in_turn(iter(readers), plan)) as results:
            for done, result in enumerate(results, 1):
                yield result
                self._progress(done)

    def generated(self, series: "Series") -> Generator[Puzzle, None, None]:
        """Yield the puzzles of a series, which are the same for any number of workers."""
        from satgram.create.generate import puzzles_of

        with closing(puzzles_of(series, self._options.get("seed", 0), self._values)) as puzzles:
            for done, puzzle in enumerate(puzzles, 1):
                yield puzzle
                self._progress(done)

    def _values(self, works: Iterator[Callable[..., T]]) -> Generator[T, None, None]:
        """Run each piece of work with the job's options, and yield the values in order."""
        tasks = (partial(measured, work, self._options) for work in works)
        ahead = GENERATED_AHEAD * self._worker_count
        with closing(self._in_order(tasks, ahead, tries=TRIES)) as outcomes:
            yield from map(self._unwrapped, outcomes)

    def _unwrapped(self, outcome: Outcome[T]) -> T:
        """Return an outcome's value and add its stats to the job's, or raise its error."""
        if isinstance(outcome.value, SatgramError):
            raise outcome.value
        if (total := self._options.get("stats")) and outcome.stats:
            total.add(outcome.stats)
        return outcome.value

    def _in_turn(
        self, readers: Iterator[ItemReader], plan: _Plan[J, R]
    ) -> Generator[R, None, None]:
        """Yield the presented result of each item. Workers race on a lone item."""
        first = list(islice(readers, 2))
        if len(first) == 1 and not self._in_this_process:
            item = first[0]()
            yield _presented(plan, item, self._winner(plan.work, item))
            return
        tasks = (partial(_carried_out, plan, read) for read in chain(first, readers))
        with closing(self._in_order(tasks, PUZZLES_AHEAD, stand_in=_stand_in)) as outcomes:
            yield from map(self._unwrapped, outcomes)

    def _winner(self, work: Callable[..., J], item: Item) -> Outcome[J]:
        """Have every worker do the work on an item with a seed of its own, and return the first."""
        # The time that it takes to start the workers counts against the limit too.
        since, seed = monotonic() - item.seconds_spent, self._options.get("seed", 0)
        on_item = partial(_work_on, work, item.puzzle)
        rivals = [
            partial(measured, on_item, self._options | {"seed": seed + variation}, since)
            for variation in range(self._worker_count)
        ]
        with self._workers(len(rivals)) as workers:
            return workers.race(rivals, lambda value: value.verdict is not Verdict.TIMEOUT)

    def _in_order(
        self, tasks: Iterator[Callable[[], Outcome[T]]], ahead: int, **on_failure: Any
    ) -> Generator[Outcome[T], None, None]:
        """Run the tasks, here or in worker processes, and yield their outcomes in order."""
        if self._in_this_process:
            for task in tasks:
                if self._cancelled.is_set():
                    raise CancelledError
                yield task()
        elif first := list(islice(tasks, self._worker_count)):
            with self._workers(len(first)) as workers:
                yield from workers.in_order(chain(first, tasks), ahead, **on_failure)

    def _workers(self, how_many: int) -> "Workers":
        from satgram.jobs.workers import Workers

        return Workers(how_many, self._options.get("timeout"), self._cancelled, may_fork=True)


def _carried_out(plan: _Plan[J, R], read: ItemReader) -> Outcome[R]:
    """Read an item, do the work on it and present the result."""
    item = read()
    since = monotonic() - item.seconds_spent
    outcome = measured(partial(_work_on, plan.work, item.puzzle), plan.options, since)
    return Outcome(_presented(plan, item, outcome), outcome.seconds)


def _stand_in(task: "partial[Outcome[R]]", failure: Outcome[Any]) -> Outcome[R]:
    """Return the presented result of a `_carried_out` task whose worker was killed or died."""
    plan, read = task.args
    return Outcome(_presented(plan, read(), failure), failure.seconds)


def _presented(plan: _Plan[J, R], item: Item, outcome: Outcome[J]) -> R:
    return plan.present(_result(item, outcome, plan.timed_out, plan.use))


def _result(item: Item, outcome: Outcome[J], timed_out: J, use: Use) -> Answer[J] | Failure:
    """Return an item's outcome as an Answer, or as a Failure if it erred or is not trusted."""
    value, seconds, stats = outcome
    if isinstance(item.puzzle, SatgramError):
        return Failure(item, item.puzzle, seconds)
    if isinstance(value, OutOfTimeError):
        value = timed_out
    if isinstance(value, SatgramError):
        return Failure(item, value, seconds)
    if item.unsure and value.verdict is not Verdict.TIMEOUT:
        has_a_solution = value.verdict is not Verdict.NONE
        if error := item.unsure.error_in_place_of(has_a_solution, use):
            return Failure(item, error, seconds)
    return Answer(item, item.puzzle, value, seconds, stats)


def _work_on(work: Callable[..., J], puzzle: Puzzle | SatgramError, **options: Any) -> J:
    """Do the work on a puzzle, or raise the error that stands in the puzzle's place."""
    if isinstance(puzzle, SatgramError):
        raise puzzle
    return work(puzzle, **options)
