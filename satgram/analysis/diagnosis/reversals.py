"""This module finds slips of a whole puzzle: lines or clues that were typed in reverse order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from satgram.analysis.solving import check_or_raise
from satgram.model.clue import Clue
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


@dataclass(frozen=True)
class Reversal:
    """A Reversal names a `slip` of the whole puzzle, and holds the `puzzle` with it undone.

    `solution` solves the corrected puzzle, and `unique` says whether no other picture does.
    """

    slip: str
    puzzle: Puzzle
    unique: bool
    solution: Picture


def reversals(puzzle: Puzzle, settings: Settings) -> Iterator[Reversal]:
    """Yield each way to reverse the lines or the clues of a puzzle that gives it a solution.

    They come in pairs whose pictures mirror each other, and only the author knows which was meant.
    Only a flat grid of plain blocks is tried.
    """
    if len(puzzle.shape) != 2 or not puzzle.is_ordinary:
        return
    rows, columns = puzzle.clues
    slips = {
        "the rows are in reverse order": (rows[::-1], columns),
        "every column's clue is reversed": (rows, _each_reversed(columns)),
        "the columns are in reverse order": (rows, columns[::-1]),
        "every row's clue is reversed": (_each_reversed(rows), columns),
        "the rows and the columns are in reverse order": (rows[::-1], columns[::-1]),
        "every clue is reversed": (_each_reversed(rows), _each_reversed(columns)),
    }
    tried = {puzzle.clues}
    for slip, clues in slips.items():
        settings.deadline.check()
        if clues not in tried:
            tried.add(clues)
            corrected = replace(puzzle, clues=clues)
            if found := check_or_raise(corrected, settings).solutions:
                yield Reversal(slip, corrected, len(found) == 1, found[0])


def _each_reversed(clues: tuple[Clue | None, ...]) -> tuple[Clue | None, ...]:
    return tuple(clue and clue[::-1] for clue in clues)
