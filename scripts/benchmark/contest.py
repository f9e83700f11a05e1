"""This module runs satgram and its rivals on the same puzzles, one process at a time."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmark.answers import verdicts
from benchmark.timing import SATGRAM, Timing, summed, timed
from satgram import Puzzle, serialize


class Contestant(NamedTuple):
    """A Contestant is a program that the benchmark times.

    In `command`, {} stands for the file. Only our own programs are given native JSON.
    """

    name: str
    command: list[str]
    reads_json: bool = True

    def run_on_files(self, puzzles: list[Puzzle], limit: float) -> tuple[Timing, list[str]]:
        """Time the program on one file for each puzzle, and return the timing and the verdicts.

        satgram takes the folder of the files, and the other programs start once for each file.
        """
        if self.command[0] not in SATGRAM:
            timings, found = zip(*(self.run([puzzle], limit) for puzzle in puzzles), strict=True)
            return summed(timings), [verdict for [verdict] in found]
        with TemporaryDirectory() as folder:
            for number, puzzle in enumerate(puzzles):
                Path(folder, f"{number:07}.non").write_bytes(serialize([puzzle], "non").data)
            return self._run_on(folder, puzzles, limit * len(puzzles))

    def run(self, puzzles: list[Puzzle], limit: float) -> tuple[Timing, list[str]]:
        """Time the program on one file that holds all the puzzles, and return its verdicts too."""
        format = "non" if len(puzzles) == 1 else "tournament"
        if self.reads_json and (
            puzzles[0].inks > 1 or len({puzzle.shape for puzzle in puzzles}) > 1
        ):
            format = "json"
        with TemporaryDirectory() as folder:
            file = Path(folder, f"puzzle.{format}")
            file.write_bytes(serialize(puzzles, format).data)
            return self._run_on(str(file), puzzles, limit)

    def _run_on(self, path: str, puzzles: list[Puzzle], limit: float) -> tuple[Timing, list[str]]:
        timing = timed([word.replace("{}", path) for word in self.command], limit)
        found = ["stopped"] * len(puzzles) if timing.stopped else verdicts(timing.output, puzzles)
        return timing._replace(output=""), found


class Row(NamedTuple):
    """A Row holds one contestant's timings on one set of puzzles, and its number of faults.

    `finished` has the puzzles on which it was not stopped.
    """

    set: str
    contestant: str
    timings: list[Timing]
    faults: int
    finished: list[Puzzle]

    @property
    def seconds(self) -> list[float]:
        return sorted(timing.cpu for timing in self.timings)


def contestants(task: str, baselines: tuple[str, ...], peers: tuple[str, ...]) -> list[Contestant]:
    found = [Contestant("satgram", [*SATGRAM, task, "--json", "{}"])]
    for name in baselines:
        found.append(
            Contestant(name, [sys.executable, "-m", "benchmark.baselines", name, task, "{}"])
        )
    for peer in peers:
        name, labelled, command = peer.partition(": ")
        words = shlex.split(command if labelled else peer)
        found.append(Contestant(name if labelled else Path(words[0]).name, words, False))
    return found


def compete(
    name: str,
    runs: list[list[Puzzle]],
    field: list[Contestant],
    limit: float,
    rival_runs: int | None,
    as_files: bool,
) -> list[Row]:
    """Time every contestant on every run of puzzles, and return a row of results for each.

    The contestants take turns, so that a slow spell of the machine hits them all.
    """
    timings: list[list[Timing]] = [[] for _ in field]
    faults = [0] * len(field)
    finished: list[list[Puzzle]] = [[] for _ in field]
    for number, puzzles in enumerate(runs):
        taking_part = field if rival_runs is None or number < rival_runs else field[:1]
        run = Contestant.run_on_files if as_files else Contestant.run
        results = [run(contestant, puzzles, limit) for contestant in taking_part]
        for at, (timing, found) in enumerate(results):
            timings[at].append(timing)
            faults[at] += sum(map(_is_fault, found, zip(*(r[1] for r in results), strict=True)))
            finished[at] += [p for p, its in zip(puzzles, found, strict=True) if its != "stopped"]
    columns = zip(field, timings, faults, finished, strict=True)
    return [Row(name, contestant.name, *row) for contestant, *row in columns]


def without_the_stopped(ours: Contestant, rival: Row, limit: float) -> list[Row]:
    """Time satgram on just the files that a rival finished, and return the rows of both."""
    name, [timing] = f"{rival.set} that {rival.contestant} finished", rival.timings
    rest = timing._replace(cpu=timing.cpu - limit * timing.stopped, stopped=0)
    [our_row] = compete(name, [rival.finished], [ours], limit, None, as_files=True)
    return [our_row, rival._replace(set=name, timings=[rest])]


def _is_fault(verdict: str, everyone: tuple[str, ...]) -> bool:
    """Tell whether a verdict is wrong or missing, or is refuted by another contestant's verdict.

    The pictures have been checked already, so a claim loses against the pictures of any other.
    """
    refuted_by = {"none": {"solved", "unique", "multiple"}, "unique": {"multiple"}}
    return verdict in ("wrong", "no answer") or bool(refuted_by.get(verdict, set()) & {*everyone})


HEADER = (
    "| Set | Program | Runs | Stopped | Wrong | Total s | Median s | Worst s | Peak MB "
    "| Total ratio | Median ratio |\n|---|---|" + "--:|" * 9
)


def table_lines(rows: list[Row]) -> Iterator[str]:
    """Yield a line of a Markdown table for each contestant's results.

    The ratios are to satgram, in the first row. A rival's stopped runs make them lower bounds.
    If satgram was stopped too, the ratio of totals bounds nothing and is left out.
    """
    ours = rows[0].seconds
    finished = not any(timing.stopped for timing in rows[0].timings)
    for row in rows:
        seconds, stopped = row.seconds, sum(timing.stopped for timing in row.timings)
        bound = "≥" * (stopped > 0 and row is not rows[0])
        comparable = finished and len(seconds) == len(ours)
        total = f"{bound}{sum(seconds) / sum(ours):.1f}" if comparable else ""
        cells = [row.set, row.contestant, len(seconds), stopped, row.faults]
        cells += [f"{value:.2f}" for value in (sum(seconds), median(seconds), seconds[-1])]
        cells += [f"{max(timing.megabytes for timing in row.timings):.0f}", total]
        cells += [f"{bound * (2 * stopped >= len(seconds))}{median(seconds) / median(ours):.1f}"]
        yield f"| {' | '.join(map(str, cells))} |"


def cactus_plot(rows: list[Row], path: str) -> None:
    """Save a plot of each contestant's times on the runs that it finished, in rising order."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name in dict.fromkeys(row.contestant for row in rows):
        runs = [timing for row in rows if row.contestant == name for timing in row.timings]
        seconds = sorted(timing.cpu for timing in runs if not timing.stopped)
        label = f"{name} ({len(seconds)} of {len(runs)})"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=".", label=label)
    axes.set(xlabel="puzzles finished", ylabel="CPU seconds, whole process", yscale="log")
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
