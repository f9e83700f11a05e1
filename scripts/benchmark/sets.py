"""The puzzles to run."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from satgram import Picture, Puzzle, generate, read
from satgram.model.palette import default_palette


def random_puzzle(width: int, height: int, percent: int, inks: int, seed: int) -> Puzzle:
    rng = Random(f"{width}x{height}:{percent}:{inks}:{seed}")
    cells = [rng.randint(1, inks) * (100 * rng.random() < percent) for _ in range(width * height)]
    return Puzzle.from_picture(Picture((width, height), bytes(cells), default_palette(inks)))


def dom_puzzle(n: int) -> Puzzle:
    """A staircase of n dominoes. It is unique, and very hard to prove so."""
    rows = [[3], *[[1], [3, 1]] * (n - 1), [1], [1]]
    return Puzzle.from_clues(rows, [row[::-1] for row in reversed(rows)])


def puzzles_of(name: str, seeds: range) -> list[Puzzle]:
    """The puzzles of a SET, as `scripts/bench --help` describes it. No contestant gets a goal."""
    if name.startswith("random:"):
        _, size, percent, inks, *_ = [*name.split(":"), "1"]
        width, height = map(int, size.split("x"))
        found = [random_puzzle(width, height, int(percent), int(inks), seed) for seed in seeds]
    elif name.startswith("dom:"):
        found = [dom_puzzle(int(name.removeprefix("dom:")))]
    elif name.startswith("generated:"):
        _, size, difficulty = name.split(":")
        shape = tuple(map(int, size.split("x")))
        found = list(generate(shape, count=len(seeds), difficulty=difficulty, seed=seeds.start))
    else:
        files = sorted(Path(name).iterdir()) if Path(name).is_dir() else [Path(name)]
        found = [puzzle for file in files if file.suffix != ".md" for puzzle in read(file)]
    return [replace(puzzle, goal=None, title="", author="", copyright="") for puzzle in found]


def mirror_images(puzzle: Puzzle) -> Iterator[Puzzle]:
    """All eight, beginning with the puzzle itself."""
    rows, columns = puzzle.clues
    for _ in range(4):
        yield Puzzle((len(columns), len(rows)), (rows, columns), puzzle.palette)
        yield Puzzle((len(rows), len(columns)), (columns, rows), puzzle.palette)
        rows, columns = tuple(clue and clue[::-1] for clue in columns), rows[::-1]
