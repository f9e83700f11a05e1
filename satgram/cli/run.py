"""This module runs a command's work on each puzzle, reports failures and keeps the exit code."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import Any, NamedTuple

from satgram.analysis.result import Verdict
from satgram.cli.inputs import IMAGES, readers_of, warn_of
from satgram.cli.options import search_options
from satgram.cli.output import (
    Exit,
    complain_of,
    note,
    print_lines,
    say,
    say_record,
    stats_text,
    status_of_error,
    with_flags,
    with_lines_kept,
    worst_of,
)
from satgram.cli.progress import progress
from satgram.jobs.items import Item, ItemReader
from satgram.jobs.job import Answer, Failure, J, Job, T
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable
from satgram.scanning.policy import Use

OUT_OF_TIME = "out of time, no verdict"
# A search may use all of its time, so drawing what it found gets this many seconds more.
DRAWING_GRACE = 1.0
DRAWING_GRACE_IN_A_WORKER = 0.3  # A worker that took the longer grace would be killed.


def status_of(verdict: Verdict) -> int:
    if verdict is Verdict.TIMEOUT:
        return Exit.OUT_OF_TIME
    return Exit.NO if verdict in (Verdict.NONE, Verdict.MISTAKE) else Exit.YES


class Display(NamedTuple):
    """A Display says how a run shows each result. Unlike the Run, it can be sent to a worker.

    With `doubts_on_top`, an unsure scan's doubts head its answer on standard output.
    """

    as_json: bool
    several: bool
    doubts_on_top: bool
    timeout: float | None
    drawing_grace: float

    def drawing_deadline(self, answer: Answer[Any]) -> Deadline:
        """Return the moment by which one puzzle's answer must be drawn."""
        if self.timeout is None:
            return NEVER
        unused = self.timeout - answer.seconds - answer.item.seconds_spent
        return Deadline.after(max(0, unused) + self.drawing_grace)


# A Report prints an answer, and may return an exit code that its verdict alone would not give.
Report = Callable[[Display, Answer[J]], int | None]


class Run:
    """A Run does one command's work on each puzzle of its files, and keeps the exit `status`.

    It takes the values of `options.search`. A `default_timeout` limits the search alone, and only
    if the user gave no limit. In `answers`, `print_record` gets the JSON record of each failure,
    with its error. A command may replace that function, to send the records elsewhere.
    """

    def __init__(
        self, files: Sequence[str], default_timeout: float | None = None, **common: Any
    ) -> None:
        self.files = files
        self.selection = (common["index"], common["format"], common["given"])
        self.as_json: bool = common["as_json"]
        self.jobs: int = common["jobs"]
        self.timeout: float | None = common["timeout"]
        self.status = Exit.YES
        self.print_record: Callable[..., None] = say_record
        self.display = Display(self.as_json, False, False, self.timeout, DRAWING_GRACE)
        search = search_options(common | {"timeout": self.timeout or default_timeout})
        self._job = Job(search, self.jobs, progress=self._show_progress)
        self._started = monotonic()
        self._tally = Counter[str]()

    def report_each(
        self,
        work: Callable[..., J],
        timed_out: J,
        report: Report[J],
        *,
        use: Use = Use.JUDGE,
        doubts_on_top: bool = False,
    ) -> int:
        """Do the work on each puzzle, print each answer or failure, and return the exit code.

        `report` runs in the process that did the work, so it may only print. `timed_out` stands in
        for the answer of a worker that had to be killed.
        """
        readers = self._readers(use, None)
        is_in_workers = self.jobs > 1 and self.display.several
        grace = DRAWING_GRACE_IN_A_WORKER if is_in_workers else DRAWING_GRACE
        display = self.display._replace(doubts_on_top=doubts_on_top, drawing_grace=grace)
        present = partial(with_lines_kept, _reported, display, report)
        with closing(self._job.results(readers, work, timed_out, present, use=use)) as results:
            for (verdict, status), lines in results:
                print_lines(lines)
                self._count(verdict, status)
        self._sum_up()
        return self.status

    def answers(
        self,
        work: Callable[..., J],
        timed_out: J,
        *,
        use: Use = Use.JUDGE,
        check_first: Callable[[Puzzle], None] | None = None,
        single_output: str | None = None,
    ) -> Iterator[Answer[J]]:
        """Do the work on each puzzle, yield each answer, and report each failure.

        This serves the commands that write files. `check_first` raises for a puzzle on which the
        work would be in vain. `single_output` names a file that can hold only one puzzle.
        """
        readers = self._readers(use, check_first)
        if self.display.several and single_output:
            cause = "this file holds one puzzle, and there are several; pick one with --index"
            raise SatgramError(cause, source=single_output)
        with closing(self._job.results(readers, work, timed_out, _as_it_is, use=use)) as results:
            for result in results:
                self._count(*_introduced(self.display, result, self.print_record))
                if isinstance(result, Answer):
                    yield result
                    _note_stats(self.display, result)
        self._sum_up()

    def drawn_in_time(self, draw: Callable[[], T], output: str) -> T:
        """Return what `draw` makes for the file `output`, or raise if the time limits pass.

        The drawing may take the time that all the puzzles so far have left unused.
        """
        if self.timeout is None:
            return draw()
        from satgram.create.timing import finished_in_time

        unused = self.timeout * self._tally.total() - (monotonic() - self._started)
        try:
            return finished_in_time(draw, Deadline.after(max(0, unused) + DRAWING_GRACE))
        except OutOfTimeError:
            error = OutOfTimeError("out of time while drawing or formatting, so it was not written")
            error.source = output
            raise error from None

    def worsen(self, status: int) -> None:
        """Make `status` the run's exit code, unless it already has a graver one."""
        if status != Exit.YES:
            self.status = worst_of(self.status, status)

    def _readers(self, use: Use, check: Callable[[Puzzle], None] | None) -> Iterator[ItemReader]:
        """Return the readers of the run's items, after noting whether there are several."""
        readers = readers_of(self.files, *self.selection, self.timeout, use, check)
        first = list(islice(readers, 2))
        self.display = self.display._replace(as_json=self.as_json, several=len(first) > 1)
        return chain(first, readers)

    def _count(self, verdict: str, status: int) -> None:
        self._tally[verdict] += 1
        self.worsen(status)

    def _show_progress(self, done: int) -> None:
        if self.display.several:
            progress.count(done, self._count_items)

    def _sum_up(self) -> None:
        progress.end_count()
        if self.display.several and (self.jobs > 1 or sys.stderr.isatty()):
            counts = ", ".join(f"{number:,} {name}" for name, number in self._tally.most_common())
            seconds = monotonic() - self._started
            note(f"{self._tally.total():,} puzzles in {seconds:.1f} s: {counts}")

    def _count_items(self) -> int | None:
        """Count the run's puzzles by reading its files again, or return None if that is unwise.

        A pipe would not survive a second reading, and images are too slow to scan twice.
        """
        if any(path.lower().endswith(IMAGES) for path in self.files):
            return None
        if not all(os.path.isfile(path) or os.path.isdir(path) for path in self.files):
            return None
        return sum(1 for _ in readers_of(self.files, *self.selection[:2]))


def _as_it_is(result: Answer[J] | Failure) -> Answer[J] | Failure:
    return result


def _reported(display: Display, report: Report[J], result: Answer[J] | Failure) -> tuple[str, int]:
    """Print all that there is to say of a result, and return its verdict and its exit code."""
    verdict, status = _introduced(display, result, say_record)
    if isinstance(result, Answer):
        if graver := report(display, result):
            status = worst_of(status, graver)
        _note_stats(display, result)
    return verdict, status


def _introduced(
    display: Display, result: Answer[J] | Failure, print_record: Callable[..., None]
) -> tuple[str, int]:
    """Print a result's warning and any failure, and return its verdict and its exit code."""
    item = result.item
    if item.unsure and display.doubts_on_top and isinstance(result, Answer):
        say(printable(f"{item.place}: {with_flags(item.warning)}"))
    else:
        warn_of(item)
    if isinstance(result, Answer):
        status = status_of(result.value.verdict)
        return str(result.value.verdict), worst_of(status, Exit.NO) if item.unsure else status
    complain_of(item.placed(result.error))
    if display.as_json:
        from satgram.jobs import records

        print_record(records.of_failure(result), result.error)
    return "error", status_of_error(result.error)


def _note_stats(display: Display, answer: Answer[J]) -> None:
    if answer.stats and not display.as_json:
        finished = answer.value.verdict is not Verdict.TIMEOUT
        note(f"{answer.item.place}: {stats_text(answer.stats, finished)}")


def no_solution(message: str, item: Item) -> str:
    """Return the words for a puzzle with no solution, with the command that finds out why."""
    import shlex

    source = "FILE" if item.source == "-" else shlex.quote(item.source)
    index = "" if item.alone else f" --index {item.number}"
    return printable(f"no solution: {message} (try: satgram diagnose {source}{index})")
