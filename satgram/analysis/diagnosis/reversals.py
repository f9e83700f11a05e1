"""Slips of a whole puzzle: lines that were listed, or clues that were read, from the wrong end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from satgram.analysis.solving import check_or_raise
from satgram.model.clue import Clue
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

Clues = tuple[Clue | None, ...]


@dataclass(frozen=True)
class Reversal:
    """Undoing `slip` gives `puzzle`, and `solution` solves that."""

    slip: str
    puzzle: Puzzle
    unique: bool
    solution: Picture


def reversals(puzzle: Puzzle, settings: Settings) -> Iterator[Reversal]:
    """They come in pairs that mirror each other, and only the author knows which was meant."""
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


def _each_reversed(clues: Clues) -> Clues:
    return tuple(clue and clue[::-1] for clue in clues)
