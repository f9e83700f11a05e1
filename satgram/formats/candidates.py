"""The one rule that chooses among the ways to read a file.

A candidate fits if every clue fits its line and the totals agree.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from satgram.checker import plain_impossibility
from satgram.model.clue import span_of
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.puzzle import Puzzle


class Candidate(NamedTuple):
    """One way to read a file. It is `usual` if the file looks as such files commonly do."""

    layout: str
    puzzle: Puzzle | SatgramError
    usual: bool = False


def chosen(candidates: Iterable[Candidate]) -> Puzzle:
    """The only usual candidate that fits, or else the only one that fits at all.

    If none fits, the clues probably hold a typo, and the nearest can be diagnosed. But a fault in
    the first is then reported as it is.
    """
    ranked = sorted(candidates, key=lambda candidate: not candidate.usual)
    puzzles = _distinct_puzzles(ranked)
    fitting = [puzzle for puzzle in puzzles if not plain_impossibility(puzzle)]
    if not fitting:
        if isinstance(ranked[0].puzzle, SatgramError):
            raise ranked[0].puzzle
        return min(puzzles, key=_overlong_clues)
    usual = [candidate.puzzle for candidate in ranked if candidate.usual]
    usual_fitting = [puzzle for puzzle in fitting if puzzle in usual]
    best, *others = fitting
    rival = "; or ".join(other.layout for other in others)
    if not others:
        only = f"read {best.layout}, the only layout that fits"
        return best if usual_fitting else warned(best, only)
    if len(usual_fitting) != 1:
        raise LayoutError(f"this can be read {best.layout}; or {rival}")
    return warned(replace(best, rival=rival), f"read {best.layout}, but it also fits {rival}")


def warned(puzzle: Puzzle, *warnings: str) -> Puzzle:
    return replace(puzzle, warning="; ".join(filter(None, (puzzle.warning, *warnings))))


def _distinct_puzzles(candidates: list[Candidate]) -> list[Puzzle]:
    puzzles = []
    for layout, puzzle, _ in candidates:
        if isinstance(puzzle, Puzzle) and puzzle not in puzzles:
            size = f"{puzzle.width} wide and {puzzle.height} high"
            puzzles.append(replace(puzzle, layout=f"as {layout}, {size}"))
    return puzzles


def _overlong_clues(puzzle: Puzzle) -> int:
    return sum(span_of(line.clue or ()) > len(line.cells) for line in puzzle.lines)
