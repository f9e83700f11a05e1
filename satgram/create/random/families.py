"""This module makes benchmark instances, which are neither smoothed nor made unique."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from random import Random
from typing import Literal, get_args

from satgram.create.random.puzzles import Recipe
from satgram.create.timing import in_time
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.palette import default_palette
from satgram.model.picture import Picture, Shape, shape_of, size_text
from satgram.model.puzzle import Puzzle, puzzle_of

Family = Literal["random", "dom"]
FAMILIES: tuple[Family, ...] = get_args(Family)


def generate_family(
    family: Family,
    size: int | Sequence[int],
    *,
    count: int = 1,
    density: float | None = None,
    colors: int = 1,
    seed: int = 0,
) -> Iterator[Puzzle]:
    """Yield benchmark puzzles of a family, with no `goal` that would spare a solver its search.

    "random" inks each cell with the chance `density`, one half by default. Its puzzles have the
    seeds `seed`, `seed + 1` and so on. "dom" is a staircase of n dominoes in a square of side 2n +
    1, which is unique but very hard to prove so.
    """
    return instances(family, size, count, density, colors, seed, None)


def instances(
    family: Family,
    size: int | Sequence[int],
    count: int,
    density: float | None,
    colors: int,
    seed: int,
    timeout: float | None,
) -> Iterator[Puzzle]:
    """Yield benchmark puzzles as `generate_family` does, with a time limit for making each."""
    if family not in FAMILIES:
        raise SatgramError(f"there is no family {family!r}; use {' or '.join(FAMILIES)}")
    shape = Recipe(shape_of(size), density=density, colors=colors).validated().shape
    if family == "random":
        seeds = range(seed, seed + count)
        return (
            _random(shape, density or 0.5, colors, each, Deadline.after(timeout)) for each in seeds
        )
    if (count, density, colors) != (1, None, 1):
        raise SatgramError("dom has just one puzzle of each size, with no `density` or `colors`")
    return iter([_dom(shape)])


def _random(shape: Shape, density: float, inks: int, seed: int, deadline: Deadline) -> Puzzle:
    rng = Random(f"{size_text(shape)}:{100 * density:g}:{inks}:{seed}")
    colours = (rng.randint(1, inks) * (rng.random() < density) for _ in range(prod(shape)))
    picture = Picture(shape, bytes(in_time(colours, deadline)), default_palette(inks))
    return replace(puzzle_of(picture, deadline), goal=None)


def _dom(shape: Shape) -> Puzzle:
    dominoes = shape[0] // 2
    if not dominoes or shape != (2 * dominoes + 1,) * 2:
        raise SatgramError(
            f"n-Dom is a square of side 2n + 1, such as 31x31 for 15-Dom, not {size_text(shape)}"
        )
    rows = [[3], *[[1], [3, 1]] * (dominoes - 1), [1], [1]]
    columns = [row[::-1] for row in reversed(rows)]
    return Puzzle.from_clues(rows, columns, title=f"{dominoes}-Dom")
