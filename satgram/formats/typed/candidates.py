"""The one rule that chooses among the ways to read a file.

A candidate fits if every clue fits its line and the totals agree.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from satgram.checker import plain_impossibility
from satgram.formats.common.clues import cell_total
from satgram.model.clue import span_of
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.puzzle import Puzzle

USE_HEADINGS = "put the clues under the headings Rows and Columns"


class Candidate(NamedTuple):
    """One way to read a file. It is `usual` if the file looks as such files commonly do.

    `doubt` is empty if the file itself shows this layout. Otherwise it says what is uncertain, and
    how to make it certain.
    """

    layout: str
    puzzle: Puzzle | SatgramError
    usual: bool = False
    doubt: str = ""


def fits(puzzle: Puzzle | SatgramError) -> bool:
    return isinstance(puzzle, Puzzle) and not plain_impossibility(puzzle)


def may_have_one_typo(puzzle: Puzzle | SatgramError) -> bool:
    """One typo changes a total by less than a line, or by a clue that it makes too long."""
    if isinstance(puzzle, SatgramError):
        return False
    overlong = [line.clue for line in puzzle.lines if span_of(line.clue or ()) > len(line.cells)]
    excess = abs(cell_total(puzzle.clues[0]) - cell_total(puzzle.clues[1]))
    return len(overlong) <= 1 and excess <= max(*puzzle.shape, cell_total(overlong))


def chosen(candidates: Iterable[Candidate], remedy: str = USE_HEADINGS) -> Puzzle:
    """This takes the only usual candidate that fits, or else the only one that fits at all.

    If none fits, the clues probably hold a typo, which can be diagnosed only if the file shows its
    layout. `remedy` says how to choose between several layouts.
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
    return replace(puzzle, warning="; ".join(filter(None, (puzzle.warning, *warnings))))


def doubted(puzzle: Puzzle, doubt: str) -> Puzzle:
    """A puzzle that does not fit has no solution that could bear out its layout, and is refused."""
    if not fits(puzzle):
        raise LayoutError(f"the clues do not fit {puzzle.layout}; {doubt}")
    return replace(puzzle, layout_doubt=doubt)


def described(layout: str, puzzle: Puzzle) -> str:
    return f"as {layout}, {puzzle.width} wide and {puzzle.height} high"


def _with_a_typo(ranked: list[Candidate], puzzles: list[Puzzle], remedy: str) -> Puzzle:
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
    """A puzzle is certain if any candidate that gives it is."""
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
