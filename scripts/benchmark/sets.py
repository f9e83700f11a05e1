"""This module provides the sets of puzzles that the benchmark runs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from satgram import Puzzle, generate, generate_family, read


def puzzles_of(name: str, seeds: range, goals: bool) -> list[Puzzle]:
    """Return the puzzles of a named SET, as `scripts/bench --help` describes it."""
    if name.startswith("random:"):
        _, size, percent, inks, *_ = [*name.split(":"), "1"]
        shape = tuple(map(int, size.split("x")))
        choices = {"count": len(seeds), "density": int(percent) / 100, "colors": int(inks)}
        found = list(generate_family("random", shape, seed=seeds.start, **choices))
    elif name.startswith("dom:"):
        found = list(generate_family("dom", 2 * int(name.removeprefix("dom:")) + 1))
    elif name.startswith("generated:"):
        _, size, difficulty = name.split(":")
        shape = tuple(map(int, size.split("x")))
        found = list(generate(shape, count=len(seeds), difficulty=difficulty, seed=seeds.start))
    else:
        files = sorted(Path(name).iterdir()) if Path(name).is_dir() else [Path(name)]
        found = [puzzle for file in files if file.suffix != ".md" for puzzle in read(file)]
    return [
        replace(puzzle, goal=puzzle.goal if goals else None, title="", author="", copyright="")
        for puzzle in found
    ]


def mirror_images(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Yield the eight rotations and reflections of a puzzle, beginning with the puzzle itself."""
    rows, columns = puzzle.clues
    for _ in range(4):
        yield Puzzle((len(columns), len(rows)), (rows, columns), puzzle.palette)
        yield Puzzle((len(rows), len(columns)), (columns, rows), puzzle.palette)
        rows, columns = tuple(clue and clue[::-1] for clue in columns), rows[::-1]
