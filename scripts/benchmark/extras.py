"""This module holds the measurements that are not a contest on puzzles."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmark.encodings import encodings
from benchmark.studio import studio
from benchmark.timing import SATGRAM, Timing, timed
from satgram import Puzzle, generate, generate_family, grade, serialize


def _saved(folder: Path, puzzles: list[Puzzle], format: str = "non") -> str:
    file = folder / f"puzzles.{format}"
    file.write_bytes(serialize([replace(puzzle, goal=None) for puzzle in puzzles], format).data)
    return str(file)


def _in_turns(commands: list[list[str]], times: int) -> list[tuple[Timing, ...]]:
    """Time the commands in turn, several times over, and return the timings of each command."""
    return list(zip(*([timed(command) for command in commands] for _ in range(times)), strict=True))


def startup(folder: Path, _: list[Puzzle]) -> Iterator[str]:
    """Report the time that `check` takes on an easy puzzle, beside that of importing click."""
    file = _saved(folder, list(generate((20, 20))))
    runs = _in_turns([[*SATGRAM, "check", file], [sys.executable, "-c", "import click"]], 60)
    ours, bare = (1000 * median(timing.cpu for timing in timings) for timings in runs)
    yield f"check, 20x20: {ours:.0f} ms; import click: {bare:.0f} ms; {ours / bare:.2f}x"


def jobs(folder: Path, puzzles: list[Puzzle]) -> Iterator[str]:
    """Report the wall-clock time of solving the puzzles with one worker and with two."""
    file = _saved(folder, puzzles, "json")
    runs = _in_turns([[*SATGRAM, "solve", "--json", file, "--jobs", n] for n in "12"], 3)
    one, two = (median(timing.wall for timing in timings) for timings in runs)
    yield f"wall clock: --jobs 1 {one:.1f} s; --jobs 2 {two:.1f} s; {one / two:.2f}x"


def memory(folder: Path, _: list[Puzzle]) -> Iterator[str]:
    """Report the time and the peak memory of large batches and of large grids."""
    # The large batch repeats the small one ten times, so that only the number of puzzles differs.
    batch = list(generate_family("random", 15, count=1000, density=0.45)) * 10
    for count in (1000, 10_000):
        timing = timed([*SATGRAM, "solve", "--json", _saved(folder, batch[:count], "json")])
        yield f"solve, {count:,} random 15x15: {timing.cpu:.1f} s, {timing.megabytes:.0f} MB"
    for side in (160, 500):
        puzzle = _rings(side)
        graded = grade(puzzle)
        assert graded.logic == "line"
        timing = timed([*SATGRAM, "check", _saved(folder, [puzzle])])
        work = f"{side}x{side}, {graded.sweeps} sweeps"
        yield f"check, {work}: {timing.cpu:.2f} s, {timing.megabytes:.0f} MB"


def _rings(side: int) -> Puzzle:
    """Return a square puzzle whose picture is concentric rings.

    The rings keep their width, so cells and blocks both grow with the square of the side.
    """
    rows = [
        [int(abs(complex(x, y) - side * (0.4 + 0.45j))) % 23 for x in range(side)]
        for y in range(side)
    ]
    return Puzzle.from_picture(["".join(".#"[phase < 18] for phase in row) for row in rows])


def generator(_folder: Path, _: list[Puzzle]) -> Iterator[str]:
    """Report the time that `generate` takes for a puzzle, beside that of sgt-pattern."""
    pattern = shutil.which("sgt-pattern") or shutil.which("sgt-pattern", path="/usr/games")
    if pattern is None:
        raise SystemExit("sgt-pattern is missing; it comes with the sgt-puzzles package")
    count = 20
    theirs = timed([pattern, "--generate", str(count), "40x40#1"]).cpu / count
    yield f"sgt-pattern 40x40: {theirs:.3f} s a puzzle"
    for size in ("40x40", "100x100"):
        for style in ("shapes", "noise"):
            options = ["--count", str(count), "--seed", "1", "--style", style]
            ours = timed([*SATGRAM, "generate", size, *options]).cpu / count
            yield f"satgram {size}, {style}: {ours:.3f} s a puzzle; ratio {theirs / ours:.1f}"


def themes(folder: Path, _: list[Puzzle]) -> Iterator[str]:
    """Report the time of generating a themed puzzle, both alone and in a batch."""
    check = [*SATGRAM, "check", _saved(folder, list(generate((20, 20))))]
    themed = [*SATGRAM, "generate", "20x20", "--theme", "any", "--seed"]
    runs = [(timed([*themed, str(seed)]).cpu, timed(check).cpu) for seed in range(21)]
    alone, checking = map(median, zip(*runs, strict=True))
    in_a_batch = timed([*themed, "0", "--count", "100"]).cpu / 100
    for name, seconds in ("a process each", alone), ("in a batch of 100", in_a_batch):
        yield f"themed 20x20, {name}: {seconds:.3f} s; {seconds / checking:.1f} checks"


def scaling(_folder: Path, _: list[Puzzle]) -> Iterator[str]:
    """Report how the time of `generate` grows from 100x100 to 300x300."""
    sizes = ("100x100", "300x300")
    runs = [
        [timed([*SATGRAM, "generate", size, "--seed", str(seed)]).cpu for size in sizes]
        for seed in range(15)
    ]
    small, large = map(median, zip(*runs, strict=True))
    yield f"generate {sizes[0]}: {small:.2f} s; {sizes[1]}: {large:.2f} s; {large / small:.1f}x"


EXTRAS = {
    extra.__name__: extra
    for extra in (startup, jobs, memory, generator, themes, scaling, studio, encodings)
}
