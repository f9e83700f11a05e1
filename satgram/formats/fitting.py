"""Choosing among the readings of a file whose layout is open to guesses.

A reading fits if every clue fits its line and the totals agree.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from satgram.checker import plain_impossibility
from satgram.formats.cuts import Cut
from satgram.formats.lines import Numbered, result_or_error
from satgram.model.clue import span_of
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle


class Reading(NamedTuple):
    how: str
    puzzle: Puzzle | SatgramError
    usual: bool = False


def readings_of(
    how: str,
    row_cuts: Sequence[Cut],
    column_cuts: Sequence[Cut],
    build: Callable[[Sequence[Numbered], Sequence[Numbered]], Puzzle],
) -> list[Reading]:
    """A reading for each way to cut the rows and each way to cut the columns."""
    found = []
    for (row_way, rows), (column_way, columns) in product(row_cuts, column_cuts):
        ways = " and ".join(filter(None, (row_way, column_way)))
        if isinstance(rows, SatgramError):
            found.append(Reading(how, rows))
        elif isinstance(columns, SatgramError):
            found.append(Reading(how, columns))
        else:
            puzzle = result_or_error(None, build, rows, columns)
            found.append(Reading(f"{how} with {ways}" if ways else how, puzzle, usual=not ways))
    return found


def chosen(readings: Sequence[Reading]) -> Puzzle:
    """The usual reading if it fits, or else the only one that does.

    If none fits, the clues probably hold a typo, and the nearest reading can be diagnosed. But a
    fault in the first reading is then reported as it is.
    """
    puzzles: list[Puzzle] = []
    usual = None
    for how, puzzle, is_usual in sorted(readings, key=lambda reading: not reading.usual):
        if isinstance(puzzle, Puzzle) and puzzle not in puzzles:
            layout = f"as {how}, {puzzle.width} wide and {puzzle.height} high"
            puzzles.append(replace(puzzle, layout=layout))
            usual = puzzles[-1] if is_usual else usual
    if usual and len(puzzles) == 1:
        return usual
    fitting = [puzzle for puzzle in puzzles if not plain_impossibility(puzzle)]
    if not fitting:
        if isinstance(readings[0].puzzle, SatgramError):
            raise readings[0].puzzle
        return min(puzzles, key=_overlong_clues)
    best, *others = fitting
    also = "; or ".join(other.layout for other in others)
    if best is usual:
        return warned(best, f"read {best.layout}, but it also fits {also}") if others else best
    if others:
        raise SatgramError(
            f"this can be read {best.layout}; or {also}: "
            "write one clue a line, below the headings Rows and Columns"
        )
    return warned(best, f"read {best.layout}, the only layout that fits")


def warned(puzzle: Puzzle, warning: str) -> Puzzle:
    return replace(puzzle, warning="; ".join(filter(None, (puzzle.warning, warning))))


def _overlong_clues(puzzle: Puzzle) -> int:
    return sum(span_of(line.clue or ()) > len(line.cells) for line in puzzle.lines)
