"""This module makes level packs for games: JSON arrays of graded puzzles, from easy to hard."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Unpack

from satgram.analysis.human.grading import DIFFICULTIES, Grade, grade_of_unique
from satgram.analysis.solving import check_or_raise
from satgram.formats.json.native import to_json
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle, require_certain_layout, require_puzzle
from satgram.sat.settings import Options, settings_from


class NotUniqueError(SatgramError):
    """A NotUniqueError says that a puzzle was checked, and has no solution or several."""


class Level(NamedTuple):
    """A Level holds a unique puzzle, whose goal is its solution, and the puzzle's grade."""

    puzzle: Puzzle
    grade: Grade


def pack(puzzles: Iterable[Puzzle], **options: Unpack[Options]) -> bytes:
    """Return a JSON array of native puzzles in rising `effort`, with `goal` and `difficulty`.

    Every puzzle must be unique. `timeout` applies to each puzzle. For the other `options`, see
    `help(satgram)`.
    """
    levels = []
    for number, puzzle in enumerate(puzzles, 1):
        require_puzzle(puzzle)
        try:
            levels.append(level_of(puzzle, **options))
        except SatgramError as error:
            error.source = name_of(number, puzzle)
            raise
    return packed(levels)


def name_of(number: int, puzzle: Puzzle) -> str:
    """Return the words by which a message names a puzzle in a list: its number and its title."""
    return f'puzzle {number} "{puzzle.title}"' if puzzle.title else f"puzzle {number}"


def level_of(puzzle: Puzzle, **options: Unpack[Options]) -> Level:
    """Solve and grade a puzzle for a pack, and raise NotUniqueError unless it is unique."""
    require_certain_layout(puzzle)
    settings = settings_from(**options)
    result = check_or_raise(puzzle, settings)
    if not result.solutions:
        raise NotUniqueError(f"it has no solution: {result.message}")
    if len(result.solutions) > 1:
        raise NotUniqueError("it has multiple solutions; `make` can mend that")
    solved = replace(puzzle, goal=result.solutions[0])
    return Level(solved, grade_of_unique(puzzle, result.solutions[0].cells, settings.deadline))


def packed(levels: Iterable[Level]) -> bytes:
    """Return the levels as a JSON array from easy to hard, one a line so that diffs stay small."""
    lines = [f"  {json.dumps(_record(level))}" for level in sorted(levels, key=_rank)]
    if not lines:
        raise SatgramError("there is no puzzle to write")
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def _rank(level: Level) -> tuple[int | None, int]:
    """Return the key that sorts the levels of a pack by effort, and then by difficulty.

    Effort compares puzzles of any size, whereas a difficulty compares only those of one size.
    """
    return level.grade.effort, DIFFICULTIES.index(level.grade.difficulty)


def _record(level: Level) -> dict[str, object]:
    """Return a level's JSON object, with its whole palette so that a game needs no defaults."""
    puzzle, grade = level
    extras = {"difficulty": grade.difficulty, "effort": grade.effort}
    return to_json(puzzle) | {"palette": dict(puzzle.palette)} | extras
