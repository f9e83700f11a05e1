"""This module runs a command's work on each puzzle, reports failures and keeps the exit code."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from time import monotonic
from typing import Any

from satgram.analysis.result import Verdict
from satgram.cli.inputs import IMAGES, read_items, warn_of
from satgram.cli.options import search_options
from satgram.cli.output import (
    Exit,
    complain_of,
    note,
    say,
    say_record,
    stats_text,
    status_of_error,
    with_flags,
    worst_of,
)
from satgram.cli.progress import progress
from satgram.jobs.items import Item
from satgram.jobs.job import Answer, Failure, J, Job, T
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable
from satgram.scanning.policy import Use

OUT_OF_TIME = "out of time, no verdict"
# A search may use all of its time, so drawing what it found gets this many seconds more.
DRAWING_GRACE = 1.0


def status_of(verdict: Verdict) -> int:
    if verdict is Verdict.TIMEOUT:
        return Exit.OUT_OF_TIME
    return Exit.NO if verdict in (Verdict.NONE, Verdict.MISTAKE) else Exit.YES


class Run:
    """A Run does one command's work on each puzzle of its files, and keeps the exit `status`.

    It takes the values of `options.search`. A `default_timeout` limits the search alone, and only
    if the user gave no limit. `print_record` gets each JSON record, with the error if it reports
    one. A command may replace that function, to send the records elsewhere.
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
        self.several = False
        self.print_record: Callable[..., None] = say_record
        search = search_options(common | {"timeout": self.timeout or default_timeout})
        self._job = Job(search, self.jobs, progress=self._show_progress)
        self._started = monotonic()
        self._tally = Counter[str]()

    def answers(
        self,
        work: Callable[..., J],
        timed_out: J,
        *,
        use: Use = Use.JUDGE,
        check_first: Callable[[Puzzle], None] | None = None,
        single_output: str | None = None,
        doubts_on_top: bool = False,
    ) -> Iterator[Answer[J]]:
        """Do the work on each puzzle, yield each answer, and report each failure.

        `timed_out` stands in for the answer of a worker that had to be killed. `check_first` raises
        for a puzzle on which the work would be in vain. `single_output` names a file that can hold
        only one puzzle. With `doubts_on_top`, an unsure scan's doubts head its answer on standard
        output.
        """
        items = read_items(self.files, *self.selection, self.timeout, use)
        first = list(islice(items, 2))
        self.several = len(first) > 1
        if self.several and single_output:
            cause = "this file holds one puzzle, and there are several; pick one with --index"
            raise SatgramError(cause, source=single_output)
        items = chain(first, items)
        if check_first:
            items = (self._checked(item, check_first) for item in items)
        with closing(self._job.answers(items, work, timed_out, use=use)) as results:
            for result in results:
                item = result.item
                if item.unsure and doubts_on_top and isinstance(result, Answer):
                    say(printable(f"{item.place}: {with_flags(item.warning)}"))
                else:
                    warn_of(item)
                if isinstance(result, Failure):
                    self._tally["error"] += 1
                    self._report(result)
                    continue
                self._tally[result.value.verdict] += 1
                self.worsen(status_of(result.value.verdict))
                if item.unsure:
                    self.worsen(Exit.NO)
                yield result
                if result.stats and not self.as_json:
                    finished = result.value.verdict is not Verdict.TIMEOUT
                    note(f"{item.place}: {stats_text(result.stats, finished)}")
        progress.end_count()
        if self.several and (self.jobs > 1 or sys.stderr.isatty()):
            self._sum_up()

    def drawing_deadline(self, answer: Answer[Any]) -> Deadline:
        """Return the moment by which one puzzle's answer must be drawn."""
        if self.timeout is None:
            return NEVER
        unused = self.timeout - answer.seconds - answer.item.seconds_spent
        return Deadline.after(max(0, unused) + DRAWING_GRACE)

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

    def _checked(self, item: Item, check_first: Callable[[Puzzle], None]) -> Item:
        """Return the item, with an error in place of its puzzle if `check_first` refuses that."""
        try:
            if isinstance(item.puzzle, Puzzle):
                check_first(item.puzzle)
        except SatgramError as error:
            return item._replace(puzzle=error)
        return item

    def _show_progress(self, done: int) -> None:
        if self.several:
            progress.count(done, self._count_items)

    def _sum_up(self) -> None:
        counts = ", ".join(f"{number:,} {name}" for name, number in self._tally.most_common())
        note(f"{self._tally.total():,} puzzles in {monotonic() - self._started:.1f} s: {counts}")

    def _report(self, failure: Failure) -> None:
        self.worsen(status_of_error(failure.error))
        complain_of(failure.item.placed(failure.error))
        if self.as_json:
            from satgram.jobs import records

            self.print_record(records.of_failure(failure), failure.error)

    def _count_items(self) -> int | None:
        """Count the run's puzzles by reading its files again, or return None if that is unwise.

        A pipe would not survive a second reading, and images are too slow to scan twice.
        """
        if any(path.lower().endswith(IMAGES) for path in self.files):
            return None
        if not all(os.path.isfile(path) or os.path.isdir(path) for path in self.files):
            return None
        return sum(1 for _ in read_items(self.files, *self.selection[:2], None))


def no_solution(message: str, item: Item) -> str:
    """Return the words for a puzzle with no solution, with the command that finds out why."""
    import shlex

    source = "FILE" if item.source == "-" else shlex.quote(item.source)
    index = "" if item.alone else f" --index {item.number}"
    return printable(f"no solution: {message} (try: satgram diagnose {source}{index})")
