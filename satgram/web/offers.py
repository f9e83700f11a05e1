"""This module says which new puzzles the studio offers, and makes the one that is chosen."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

from satgram.analysis.human.grading import GENERATED_DIFFICULTIES
from satgram.create.generate import Series, Work, puzzles_of
from satgram.create.random.puzzles import Recipe
from satgram.create.themes.subjects import THEMES, subjects_for
from satgram.jobs.records import Record
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle

_SQUARES = (5, 10, 15, 20, 25, 30, 40, 50)
# Each kind is offered in these sizes. The ordinary kind has no name.
SIZES = {
    "": _SQUARES,
    "blots": _SQUARES,
    "triangles": _SQUARES,
    "triddler": (3, 5, 8, 10, 13, 15, 20, 25),
    "counts": (5, 10, 15, 20),
}
COLOUR_INKS = 4
FEWEST_SUBJECTS = 2  # A theme with fewer would always give the same picture, or none.
SECONDS_FOR_A_RARE_WISH = 10


def offers() -> list[Record]:
    """List each kind, size and number of inks, with the themes and difficulties that go with it.

    The theme "" stands for an abstract pattern.
    """
    return [
        {"kind": kind, "size": size, "colors": inks, "themes": dict(_themes(kind, size, inks))}
        for kind, sizes in SIZES.items()
        for size in sizes
        for inks in ((1,) if kind == "counts" else (1, COLOUR_INKS))
    ]


def _themes(kind: str, size: int, inks: int) -> Iterator[tuple[str, tuple[str, ...]]]:
    with suppress(SatgramError):
        shape = Recipe((size,), colors=inks, theme="any", kind=kind or None).validated().shape
        subjects = subjects_for("any", shape, inks, 0)
        counts = Counter(theme for subject in subjects for theme in ("any", *subject.themes))
        for theme in THEMES:
            if counts[theme] >= FEWEST_SUBJECTS:
                yield theme, _difficulties(kind, size, is_themed=True)
    yield "", _difficulties(kind, size, is_themed=False)


def _difficulties(kind: str, size: int, *, is_themed: bool) -> tuple[str, ...]:
    """Return the difficulties that are usually found within seconds.

    Triangles and a triddler's third direction give much away, and so does a small grid.
    """
    hardest = "expert"
    if kind == "counts" and is_themed and size <= 5:
        hardest = "easy"
    elif kind == "triddler" or size <= 5:
        hardest = "medium" if is_themed else "hard"
    elif kind == "triangles" and is_themed:
        hardest = "hard"
    names: tuple[str, ...] = GENERATED_DIFFICULTIES
    return names[: names.index(hardest) + 1]


def nearest_puzzle(recipe: Recipe, seed: int, seconds: float) -> tuple[Puzzle, list[str]]:
    """Generate the puzzle of a recipe, or the nearest that can be had, and name what it lacks.

    Only trying shows whether any of a theme's subjects suits a difficulty.
    """
    deadline = Deadline.after(seconds)
    lacks: list[str] = []
    for wish, relaxed in ("difficulty", None), ("theme", "any"):
        if getattr(recipe, wish) not in (None, relaxed):
            with suppress(SatgramError):
                soon = Deadline.after(min(deadline.seconds_left(), SECONDS_FOR_A_RARE_WISH))
                return puzzle_by(recipe, seed, soon), lacks
            changes: dict[str, Any] = {wish: relaxed}
            recipe = recipe._replace(**changes)
            lacks.append(wish)
    return puzzle_by(recipe, seed, deadline), lacks


def puzzle_by(recipe: Recipe, seed: int, deadline: Deadline) -> Puzzle:
    """Generate the puzzle of a recipe, with one deadline for all the subjects that it tries."""

    def run(works: Iterator[Work]) -> Generator[Puzzle | None, None, None]:
        return (work(seed=seed, timeout=deadline.seconds_left()) for work in works)

    return next(puzzles_of(Series([recipe], 1), seed, run))
