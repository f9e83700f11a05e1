"""This module makes benchmark instances, which are neither smoothed nor made unique."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from random import Random
from typing import Literal, get_args

from satgram.create.generate import Series
from satgram.create.random.puzzles import Recipe
from satgram.create.timing import in_time
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.palette import default_palette
from satgram.model.picture import Picture, Shape, shapes_of, size_text
from satgram.model.puzzle import Puzzle, puzzle_of

Family = Literal["random", "dom"]
FAMILIES: tuple[Family, ...] = get_args(Family)


def generate_family(
    family: Family,
    size: int | Sequence[int] | Sequence[Sequence[int]],
    *,
    count: int | None = None,
    density: float | None = None,
    colors: int = 1,
    seed: int = 0,
) -> Iterator[Puzzle]:
    """Yield benchmark puzzles of a family, with no `goal` that would spare a solver its search.

    "random" inks each cell with the chance `density`, one half by default. Its puzzles of each size
    have the seeds `seed`, `seed + 1` and so on. "dom" is a staircase of n dominoes in a square of
    side 2n + 1, which is unique but very hard to prove so. A list of sizes, each a tuple, shares
    the `count`, which by default gives one puzzle of each. A title records how its puzzle was made.
    """
    recipes = [Recipe(one, density=density, colors=colors).validated() for one in shapes_of(size)]
    return instances(family, Series(recipes, len(recipes) if count is None else count), seed, None)


def instances(family: Family, series: Series, seed: int, timeout: float | None) -> Iterator[Puzzle]:
    """Yield benchmark puzzles as `generate_family` does, with a time limit for making each."""
    if family not in FAMILIES:
        raise SatgramError(f"there is no family {family!r}; use {' or '.join(FAMILIES)}")
    shares = list(series.shares())
    if family == "random":
        return (
            _random(
                recipe.shape, recipe.density or 0.5, recipe.colors, each, Deadline.after(timeout)
            )
            for recipe, share in shares
            for each in range(seed, seed + share)
        )
    if any((share, recipe.density, recipe.colors) != (1, None, 1) for recipe, share in shares):
        raise SatgramError("dom has just one puzzle of each size, with no `density` or `colors`")
    return iter([_dom(recipe.shape) for recipe, _ in shares])


def _random(shape: Shape, density: float, inks: int, seed: int, deadline: Deadline) -> Puzzle:
    rng = Random(f"{size_text(shape)}:{100 * density:g}:{inks}:{seed}")
    colours = (rng.randint(1, inks) * (rng.random() < density) for _ in range(prod(shape)))
    picture = Picture(shape, bytes(in_time(colours, deadline)), default_palette(inks))
    title = f"random {size_text(shape)}, density {density:g}, colors {inks}, seed {seed}"
    return replace(puzzle_of(picture, deadline), goal=None, title=title)


def _dom(shape: Shape) -> Puzzle:
    dominoes = shape[0] // 2
    if not dominoes or shape != (2 * dominoes + 1,) * 2:
        raise SatgramError(
            f"n-Dom is a square of side 2n + 1, such as 31x31 for 15-Dom, not {size_text(shape)}"
        )
    rows = [[3], *[[1], [3, 1]] * (dominoes - 1), [1], [1]]
    columns = [row[::-1] for row in reversed(rows)]
    return Puzzle.from_clues(rows, columns, title=f"{dominoes}-Dom")
