"""This module generates series of puzzles, in which none repeats another or an excluded one."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count as count_from
from itertools import groupby, islice
from math import prod
from typing import Any, NamedTuple, Unpack

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty
from satgram.create.methods import method_of_clues
from satgram.create.random.canvas import Style
from satgram.create.random.puzzles import Recipe, numbered_puzzle
from satgram.create.symmetry import Symmetry
from satgram.create.themes.puzzles import themed_puzzle
from satgram.create.themes.subjects import (
    SIDES,
    Subject,
    Theme,
    all_subjects,
    detail_of,
    subjects_for,
)
from satgram.model.errors import SatgramError
from satgram.model.pencils import count_of_inks, inks_of
from satgram.model.picture import Shape, shapes_of, size_text
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.model.text import plural
from satgram.sat.settings import Options, settings_from

# A request is exhausted after this many puzzles in a row that were made before.
MOST_REPEATS, MORE_REPEATS_PER_PUZZLE = 150, 10
NUMBERS_PER_LEVEL = 10**9

# A Work takes the solver's options and makes one candidate puzzle, in any process.
Work = Callable[..., Puzzle | None]
Runner = Callable[[Iterator[Work]], Generator[Puzzle | None, None, None]]


class Series(NamedTuple):
    """A Series asks for a `total` of puzzles, by recipes that differ in size and difficulty."""

    recipes: Sequence[Recipe]
    total: int
    excluded: Sequence[Puzzle] = ()

    def shares(self) -> Iterator[tuple[Recipe, int]]:
        """Yield each recipe with the number of puzzles that it must give, smallest size first.

        The total is shared between the sizes, and each size's share between its difficulties.
        """
        ordered = sorted(self.recipes, key=lambda one: prod(one.shape))
        sizes = [list(levels) for _, levels in groupby(ordered, lambda one: one.shape)]
        for levels, of_size in zip(sizes, _parts(max(0, self.total), len(sizes)), strict=True):
            pairs = zip(levels, _parts(of_size, len(levels)), strict=True)
            yield from ((recipe, share) for recipe, share in pairs if share)


def _parts(total: int, count: int) -> list[int]:
    """Divide a total into equal parts, of which the first take what is left over."""
    each, left_over = divmod(total, count)
    return [each + (place < left_over) for place in range(count)]


def recipes_for(
    shapes: Sequence[Shape],
    difficulty: Difficulty | Sequence[Difficulty] | None,
    colors: int | None,
    palette: str | Sequence[str] | None,
    **wishes: Any,
) -> list[Recipe]:
    """Return a recipe for each size and difficulty of a request, the easiest of a size first."""
    allowed = inks_of(palette)
    inks = count_of_inks(colors, allowed)
    wishes |= {"colors": 1 if inks is None else inks, "palette": allowed}
    is_list = isinstance(difficulty, list | tuple)
    levels: Sequence[Any] = (difficulty or [None]) if is_list else [difficulty]
    recipes = []
    for shape in shapes:
        of_size = {Recipe(shape, level, **wishes).validated() for level in levels}
        recipes += sorted(of_size, key=lambda one: DIFFICULTIES.index(one.difficulty or "easy"))
    return recipes


def generate(
    size: int | Sequence[int] | Sequence[Sequence[int]],
    *,
    count: int = 1,
    difficulty: Difficulty | Sequence[Difficulty] | None = None,
    density: float | None = None,
    colors: int | None = None,
    style: Style = "shapes",
    symmetry: Symmetry = "none",
    theme: Theme | None = None,
    exclude: Iterable[Puzzle] = (),
    kind: str | None = None,
    palette: str | Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Yield `count` different unique puzzles, each with its solution as `goal`. `seed` picks them.

    `size` is (width, height), (width, height, depth) or the side of a square; a list of such tuples
    shares the count, and so does a list of difficulties. Without a `difficulty`, any that needs no
    guessing will do. Without a `density`, about half of the cells are inked, or whatever share the
    request needs. With a `theme`, each puzzle shows a different thing, in up to `colors` inks.
    `palette` is "pencils" or a list of colours, and no other inks are used. No puzzle or subject of
    `exclude` comes again. `kind` is "blots", "triangles", "triddler" or "counts"; the `size` of the
    last two is one side or three. `timeout` applies to each puzzle; for the other `options`, see
    `help(satgram)`.
    """
    seed = settings_from(**options).seed
    wishes = {"density": density, "style": style, "symmetry": symmetry, "theme": theme}
    recipes = recipes_for(shapes_of(size), difficulty, colors, palette, kind=kind, **wishes)
    excluded = list(exclude)
    for puzzle in excluded:
        require_puzzle(puzzle)
    series = Series(recipes, count, excluded)
    return puzzles_of(series, seed, lambda works: (work(**options) for work in works))


def puzzles_of(series: Series, seed: int, run: Runner) -> Generator[Puzzle, None, None]:
    """Return a generator of the puzzles of a series, but refuse a hopeless request at once.

    `run` carries out the works that make candidates, and must yield their results in order.
    """
    if not series.recipes[0].theme:
        return _random(series, run)
    if series.total > len(all_subjects()):
        raise SatgramError(f"all themes together have only {len(all_subjects())} subjects")
    return _themed(series, seed, run)


def _themed(series: Series, seed: int, run: Runner) -> Generator[Puzzle, None, None]:
    """Yield the puzzles of a themed series, each of a subject that has not been used before."""
    taken = {puzzle.title.casefold() for puzzle in series.excluded}
    earlier_clues = {puzzle.clues for puzzle in series.excluded}
    for recipe, share in series.shares():
        suitable = subjects_for(recipe.theme or "any", recipe.shape, recipe.colors, seed)
        subjects = [subject for subject in suitable if taken.isdisjoint(subject.names)]
        if len({one.shape for one in series.recipes}) > 1:
            subjects.sort(key=partial(_place_in_a_series, series, recipe))
        request = recipe.shape, recipe.colors, recipe.difficulty, recipe.kind, recipe.palette
        found = 0
        with closing(run(partial(themed_puzzle, one, *request) for one in subjects)) as results:
            fresh = (puzzle for puzzle in results if puzzle and puzzle.clues not in earlier_clues)
            for puzzle in islice(fresh, share):
                taken.add(puzzle.title.casefold())
                found += 1
                yield puzzle
        if found < share:
            raise _ran_out(recipe, found, share, len(suitable) - len(subjects))


def _place_in_a_series(series: Series, recipe: Recipe, subject: Subject) -> tuple[bool, int]:
    """Return the key by which a subject is chosen for one of several sizes, the lowest first.

    Few subjects suit a small grid, so a large one leaves them for later volumes. Of the rest, the
    clear ones come first, and then those that need the largest grid.
    """
    smallest = subject.smallest_side(recipe.shape, recipe.colors) or 0
    is_needed_smaller = smallest <= min(detail_of(one.shape) for one in series.recipes)
    is_fair = subject.is_only_fair(recipe.shape, recipe.colors)
    return is_needed_smaller, SIDES[-1] - smallest if is_fair else 0


def _ran_out(recipe: Recipe, found: int, wanted: int, taken: int) -> SatgramError:
    """Return the error which says that a theme has too few subjects for a recipe."""
    request = " ".join(filter(None, [recipe.difficulty, size_text(recipe.shape)]))
    inks = "one ink" if recipe.colors == 1 else "colour"
    medium = "as a solid" if len(recipe.shape) > 2 else f"in {inks}"
    besides = f", besides the {taken:,} already used" if taken else ""
    return SatgramError(
        f"the subjects have run out: the theme {recipe.theme} has {plural(found, 'subject')} for "
        f"{request} {medium}{besides}, not {wanted:,}; a larger size has more"
    )


def _identity(puzzle: Puzzle) -> object:
    """Return a value that two puzzles share if one counts as a repeat of the other."""
    return method_of_clues(puzzle).identity(puzzle)


def _random(series: Series, run: Runner) -> Generator[Puzzle, None, None]:
    """Yield the random puzzles of a series without repeats, titled "Puzzle 1", "Puzzle 2" and so
    on.
    """
    seen = set(map(_identity, series.excluded))
    numbers = count_from(1)
    for recipe, share in series.shares():
        found = repeats = 0
        # The same number would give nearly the same picture at each difficulty.
        levels = [one for one in series.recipes if one.shape == recipe.shape]
        own_numbers = count_from(NUMBERS_PER_LEVEL * levels.index(recipe))
        with closing(run(partial(numbered_puzzle, recipe, n) for n in own_numbers)) as results:
            for puzzle in filter(None, results):
                if _identity(puzzle) not in seen:
                    seen.add(_identity(puzzle))
                    found, repeats = found + 1, 0
                    yield replace(puzzle, title=f"Puzzle {next(numbers)}")
                    if found == share:
                        break
                elif (repeats := repeats + 1) > MOST_REPEATS + MORE_REPEATS_PER_PUZZLE * len(seen):
                    raise SatgramError(
                        f"found only {found:,} different {size_text(recipe.shape)} puzzles of this "
                        f"kind, not {share:,}; try a larger size, another `density` or the `style` "
                        "noise"
                    )
