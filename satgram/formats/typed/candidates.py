"""This module builds the candidates, which are the ways to read a file, and chooses among them.

A candidate fits if every clue fits its line and the totals agree.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from satgram.checker import plain_impossibility
from satgram.formats.common.clues import cell_total, size_in_words
from satgram.formats.common.numbered import NumberedLines, result_or_error
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import span_of
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.puzzle import Puzzle

USE_HEADINGS = "put the clues under the headings Rows and Columns"
STATE_THE_SIZE = "state the width and the height, with the clues under Rows and Columns"

PuzzleBuilder = Callable[[NumberedLines, NumberedLines], Puzzle]


class Candidate(NamedTuple):
    """A Candidate is one way to read a file, with the puzzle or the error that it gives.

    It is `usual` if such files commonly look so. `doubt` is empty if the file itself shows this
    layout. Otherwise it says what is uncertain, and how to make it certain.
    """

    layout: str
    puzzle: Puzzle | SatgramError
    usual: bool = False
    doubt: str = ""


class Cut(NamedTuple):
    """A Cut is one way to divide the text of an axis into clues, with its lines or its error.

    `how` describes the way, and is empty for the usual one. `is_marked` says that the text itself
    shows this unusual way.
    """

    how: str
    clues: NumberedLines | SatgramError
    is_marked: bool = False
    has_stated_size: bool = True  # This is False if the cut takes the stated size for a clue.


def candidates_of(
    layout: str,
    row_cuts: list[Cut],
    column_cuts: list[Cut],
    build: PuzzleBuilder,
    sizes: Sequence[int | None] = (None, None),
) -> Iterator[Candidate]:
    """Yield a candidate for each pair of a cut of the rows and a cut of the columns.

    An unusual cut is certain if the text shows it, or if it fits and its size is stated.
    """
    axes = row_cuts, column_cuts
    marked = {cut.how for cut in (*row_cuts, *column_cuts) if cut.is_marked}
    shown = [_shown_way(ways, marked) for ways in axes]
    open_axes = [axis for axis in (0, 1) if axes[axis][1:] and not (sizes[axis] or shown[axis])]
    built = [(pair, _built(*pair, build)) for pair in product(*axes)]
    for pair, puzzle in built:
        ways = [cut.how.format(axis=AXIS_NAMES[axis]) for axis, cut in enumerate(pair) if cut.how]
        name = f"{layout} with {' and '.join(ways)}" if ways else layout
        if guessed := [axis for axis in (0, 1) if pair[axis].how != shown[axis]]:
            counted_axes = [axis for axis in guessed if sizes[axis] and pair[axis].has_stated_size]
            in_doubt = [axis for axis in guessed if axis not in counted_axes or not fits(puzzle)]
        else:
            others = [other for _, other in built if other is not puzzle]
            in_doubt = open_axes if open_axes and _is_unsure(puzzle, others) else []
        doubt = f"nothing shows how the {AXIS_NAMES[min(in_doubt, default=0)]} clues are divided"
        yield Candidate(name, puzzle, not guessed, f"{doubt}: {STATE_THE_SIZE}" if in_doubt else "")


def _built(rows: Cut, columns: Cut, build: PuzzleBuilder) -> Puzzle | SatgramError:
    """Return the puzzle that a cut of the rows and a cut of the columns give, or the error."""
    if isinstance(rows.clues, SatgramError):
        return rows.clues
    if isinstance(columns.clues, SatgramError):
        return columns.clues
    return result_or_error(None, build, rows.clues, columns.clues)


def _is_unsure(usual: Puzzle | SatgramError, others: list[Puzzle | SatgramError]) -> bool:
    """Tell whether the usual cut is in doubt, given the puzzles that the other cuts give.

    It is if it does not fit, unless it alone comes within one typo of fitting.
    """
    if isinstance(usual, SatgramError) or fits(usual):
        return False
    is_likely = min(usual.shape) > 1 and may_have_one_typo(usual)
    return not is_likely or any(map(may_have_one_typo, others))


def _shown_way(ways: list[Cut], marked: set[str]) -> str:
    """Name the unusual cut of an axis that the text shows, or return "" if it shows none.

    An axis with only one block in each clue is taken to be written as the other axis is.
    """
    own = (cut.how for cut in ways if cut.is_marked)
    return next(own, "") or next((cut.how for cut in ways if cut.how in marked), "")


def fits(puzzle: Puzzle | SatgramError) -> bool:
    """Tell whether reading gave a puzzle in which every clue fits its line and the totals agree."""
    return isinstance(puzzle, Puzzle) and not plain_impossibility(puzzle)


def may_have_one_typo(puzzle: Puzzle | SatgramError) -> bool:
    """Tell whether a single typo could explain why a puzzle's clues do not fit.

    One typo changes a total by at most a line's length, or by the one clue that it makes too long.
    """
    if isinstance(puzzle, SatgramError):
        return False
    overlong = [line.clue for line in puzzle.lines if span_of(line.clue or ()) > len(line.cells)]
    excess = abs(cell_total(puzzle.clues[0]) - cell_total(puzzle.clues[1]))
    return len(overlong) <= 1 and excess <= max(*puzzle.shape, cell_total(overlong))


def chosen(candidates: Iterable[Candidate], remedy: str = USE_HEADINGS) -> Puzzle:
    """Return the puzzle of the only usual candidate that fits, or else of the only one that fits.

    If none fits, the clues probably hold a typo, which can be diagnosed only if the file shows its
    layout. A file with several equal candidates is refused, and `remedy` says how to choose.
    """
    ranked = sorted(candidates, key=lambda candidate: not candidate.usual)
    puzzles = _distinct_puzzles(ranked)
    if not (fitting := list(filter(fits, puzzles))):
        return _with_a_typo(ranked, puzzles, remedy)
    usual = [candidate.puzzle for candidate in ranked if candidate.usual]
    usual_fitting = [puzzle for puzzle in fitting if puzzle in usual]
    best, *others = fitting
    rival = "; or ".join(other.layout for other in others)
    if not others:
        only = f"read {best.layout}, the only layout that fits"
        return best if usual_fitting else warned(best, only)
    if len(usual_fitting) != 1:
        raise LayoutError(f"this can be read {best.layout}; or {rival}: {remedy}")
    best = replace(best, rival=rival, layout_doubt=f"it also fits {rival}: {remedy}")
    return warned(best, f"read {best.layout}, but it also fits {rival}")


def warned(puzzle: Puzzle, *warnings: str) -> Puzzle:
    """Return the puzzle with these warnings added to its own. Empty warnings are left out."""
    return replace(puzzle, warning="; ".join(filter(None, (puzzle.warning, *warnings))))


def doubted(puzzle: Puzzle, doubt: str) -> Puzzle:
    """Return the puzzle with a doubt about its layout, or refuse it if its clues do not fit.

    Such clues have no solution that could bear out the layout.
    """
    if not fits(puzzle):
        raise LayoutError(f"the clues do not fit {puzzle.layout}; {doubt}")
    return replace(puzzle, layout_doubt=doubt)


def described(layout: str, puzzle: Puzzle) -> str:
    """Say how a file was read, as in "as nin, 5 wide and 4 high"."""
    return f"as {layout}, {size_in_words(puzzle)}"


def _with_a_typo(ranked: list[Candidate], puzzles: list[Puzzle], remedy: str) -> Puzzle:
    """Return the one puzzle whose layout is certain when no candidate fits, or refuse the file."""
    certain = [puzzle for puzzle in puzzles if not puzzle.layout_doubt]
    if len(certain) > 1:
        layouts = "; or ".join(puzzle.layout for puzzle in certain)
        raise LayoutError(f"the clues do not fit, whether they are read {layouts}: {remedy}")
    if certain:
        return certain[0]
    if isinstance(ranked[0].puzzle, SatgramError):
        raise ranked[0].puzzle
    return doubted(puzzles[0], puzzles[0].layout_doubt)


def _distinct_puzzles(candidates: list[Candidate]) -> list[Puzzle]:
    """Return each different puzzle that the candidates give, with its layout and its doubt.

    A puzzle is certain if any candidate that gives it is certain.
    """
    puzzles: list[Puzzle] = []
    for layout, puzzle, _, doubt in candidates:
        if not isinstance(puzzle, Puzzle):
            continue
        if puzzle not in puzzles:
            puzzles.append(replace(puzzle, layout=described(layout, puzzle), layout_doubt=doubt))
        elif not doubt:
            at = puzzles.index(puzzle)
            puzzles[at] = replace(puzzles[at], layout_doubt="")
    return puzzles
