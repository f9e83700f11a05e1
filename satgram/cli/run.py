"""What the searching commands share: one answer per puzzle, reported in input order."""

import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import Any, Protocol, TypeVar

from satgram.analysis.result import Verdict
from satgram.cli.inputs import Item, read_items
from satgram.cli.options import search_options
from satgram.cli.output import Exit, Progress, complain, json_line, note, say
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.outcome import Outcome, attempt
from satgram.model.palette import BLACK_AND_WHITE, palette_to_map
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable
from satgram.sat.settings import Options

OUT_OF_TIME = "out of time, no verdict"


class Answer(Protocol):
    @property
    def verdict(self) -> Verdict: ...


T = TypeVar("T", bound=Answer)


def record_of(item: Item, verdict: str, seconds: float, **fields: Any) -> dict[str, Any]:
    """The JSON object for one puzzle. An empty message is left out."""
    record: dict[str, Any] = {"source": item.source, "index": item.number}
    record |= {"title": None, "width": None, "height": None}
    if isinstance(puzzle := item.puzzle, Puzzle):
        record["title"] = puzzle.title
        record |= zip(("width", "height", "depth"), puzzle.shape, strict=False)
        if puzzle.palette != BLACK_AND_WHITE:
            record["palette"] = palette_to_map(puzzle.palette)
    record |= {"verdict": verdict, "seconds": round(seconds, 6), **fields, "warning": item.warning}
    return {key: value for key, value in record.items() if value != "" or key == "title"}


def status_of(verdict: Verdict) -> int:
    if verdict is Verdict.TIMEOUT:
        return Exit.OUT_OF_TIME
    return Exit.NO if verdict in (Verdict.NONE, Verdict.MISTAKE) else Exit.YES


class Run:
    """Takes the values of `options.search`, and keeps the exit status."""

    def __init__(self, files: Sequence[str], **common: Any) -> None:
        self.files = files
        self.selection = (common["index"], common["format"], common["given"])
        self.as_json: bool = common["as_json"]
        self.jobs: int = common["jobs"]
        self.options = search_options(common)
        self.status = Exit.YES
        self.several = False
        self.emit: Callable[[str], None] = say
        self._current: tuple[Item, Verdict, float]

    def answers(self, work: Callable[..., T], timed_out: T) -> Iterator[tuple[Item, Puzzle, T]]:
        """Calls work(puzzle, **options) for each puzzle. Errors are reported, not yielded.

        `timed_out` stands in for the answer of a worker that had to be killed.
        """
        items = read_items(self.files, *self.selection)
        first = list(islice(items, 2))
        self.several = len(first) > 1
        started, tally = monotonic(), Counter[str]()
        progress = Progress(self._count_items)
        with closing(progress), closing(self._outcomes(chain(first, items), work)) as outcomes:
            for item, (value, seconds) in outcomes:
                progress.close()
                item.warn()
                answer = timed_out if isinstance(value, OutOfTimeError) else value
                if isinstance(answer, SatgramError):
                    tally["error"] += 1
                    self.fail(item, answer, seconds)
                else:
                    assert isinstance(item.puzzle, Puzzle)
                    tally[answer.verdict] += 1
                    self.worsen(status_of(answer.verdict))
                    self._current = (item, answer.verdict, seconds)
                    yield item, item.puzzle, answer
                progress.show(tally.total())
        if self.several and (self.jobs > 1 or sys.stderr.isatty()):
            counts = ", ".join(f"{number:,} {verdict}" for verdict, number in tally.most_common())
            note(f"{tally.total():,} puzzles in {monotonic() - started:.1f} s: {counts}")

    def record(self, **fields: Any) -> None:
        """Print the JSON object of the answer that was last yielded."""
        self.emit(json_line(record_of(*self._current, **fields)))

    def worsen(self, status: int) -> None:
        self.status = max(self.status, status, key=Exit.BY_RANK.index)

    def fail(self, item: Item, error: SatgramError, seconds: float = 0) -> None:
        self.worsen(Exit.BAD_INPUT)
        complain(item.explain(error))
        if self.as_json:
            self.emit(json_line(record_of(item, "error", seconds, message=item.explain(error))))

    def _outcomes(
        self, items: Iterator[Item], work: Callable[..., T]
    ) -> Generator[tuple[Item, Outcome[T]], None, None]:
        def task(item: Item, variation: int = 0) -> Callable[[], T]:
            options = self.options | {"seed": self.options["seed"] + variation}
            return partial(_answer, work, item.puzzle, options)

        if self.jobs == 1:
            yield from ((item, attempt(task(item))) for item in items)
            return
        from satgram.batch import race, run_in_order

        timeout = self.options["timeout"]
        if not self.several:
            item = next(items)
            rivals = [task(item, variation) for variation in range(self.jobs)]
            yield item, race(rivals, lambda answer: answer.verdict != Verdict.TIMEOUT, timeout)
            return
        waiting: deque[Item] = deque()

        def tasks() -> Iterator[Callable[[], T]]:
            for item in items:
                waiting.append(item)
                yield task(item)

        with closing(run_in_order(tasks(), self.jobs, timeout)) as outcomes:
            yield from ((waiting.popleft(), outcome) for outcome in outcomes)

    def _count_items(self) -> int | None:
        """Reads everything a second time, which a pipe would not survive."""
        if not all(os.path.isfile(path) or os.path.isdir(path) for path in self.files):
            return None
        return sum(1 for _ in read_items(self.files, *self.selection[:2], None))


def _answer(work: Callable[..., T], puzzle: Puzzle | SatgramError, options: Options) -> T:
    if isinstance(puzzle, SatgramError):
        raise puzzle
    return work(puzzle, **options)


def no_solution(message: str, item: Item) -> str:
    """The failure message, with the way to find out more."""
    import shlex

    source = "FILE" if item.source == "-" else shlex.quote(item.source)
    index = "" if item.alone else f" --index {item.number}"
    return printable(f"no solution: {message} (try: satgram diagnose {source}{index})")
