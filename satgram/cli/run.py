"""What the searching commands share: their options as a job, and its results as words."""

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
    json_line,
    note,
    say,
    stats_text,
    status_of_error,
)
from satgram.cli.progress import Progress
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.jobs.job import Answer, Failure, J, Job
from satgram.model.text import printable

OUT_OF_TIME = "out of time, no verdict"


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
        self.timeout: float | None = common["timeout"]
        self.status = Exit.YES
        self.several = False
        self.emit: Callable[[str], None] = say
        self.progress = Progress(self._count_items)
        self._job = Job(search_options(common), self.jobs, progress=self.progress.show)

    def answers(
        self, work: Callable[..., J], timed_out: J, *, is_mending: bool = False
    ) -> Iterator[Answer[J]]:
        """As `Job.answers`, but failures are reported and not yielded."""
        items = read_items(self.files, *self.selection, self.timeout)
        first = list(islice(items, 2))
        self.several = len(first) > 1
        started, tally = monotonic(), Counter[str]()
        results = self._job.answers(chain(first, items), work, timed_out, is_mending=is_mending)
        with closing(self.progress), closing(results):
            for result in results:
                self.progress.wipe()
                warn_of(result.item)
                if isinstance(result, Failure):
                    tally["error"] += 1
                    self._report(result)
                    continue
                tally[result.value.verdict] += 1
                self.worsen(status_of(result.value.verdict))
                yield result
                if result.stats and not self.as_json:
                    finished = result.value.verdict is not Verdict.TIMEOUT
                    note(f"{result.item.place}: {stats_text(result.stats, finished)}")
        if self.several and (self.jobs > 1 or sys.stderr.isatty()):
            counts = ", ".join(f"{number:,} {verdict}" for verdict, number in tally.most_common())
            note(f"{tally.total():,} puzzles in {monotonic() - started:.1f} s: {counts}")

    def print_record(self, record: records.Record) -> None:
        self.emit(json_line(record))

    def worsen(self, status: int) -> None:
        self.status = max(self.status, status, key=Exit.BY_RANK.index)

    def _report(self, failure: Failure) -> None:
        self.worsen(status_of_error(failure.error))
        complain_of(failure.item.placed(failure.error))
        if self.as_json:
            self.emit(json_line(records.of_failure(failure), failure.error))

    def _count_items(self) -> int | None:
        """Reads everything a second time, which a pipe would not survive. Images are too slow."""
        if any(path.lower().endswith(IMAGES) for path in self.files):
            return None
        if not all(os.path.isfile(path) or os.path.isdir(path) for path in self.files):
            return None
        return sum(1 for _ in read_items(self.files, *self.selection[:2], None))


def no_solution(message: str, item: Item) -> str:
    """The failure message, with the way to find out more."""
    import shlex

    source = "FILE" if item.source == "-" else shlex.quote(item.source)
    index = "" if item.alone else f" --index {item.number}"
    return printable(f"no solution: {message} (try: satgram diagnose {source}{index})")
