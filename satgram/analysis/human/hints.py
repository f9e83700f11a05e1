"""This module gives a stuck player the easiest next step, with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from satgram.analysis.human.line_steps import line_steps_of
from satgram.analysis.human.link import Link, Marked
from satgram.analysis.human.mistakes import wrong_marks
from satgram.analysis.human.reasons import colour_name, line_step
from satgram.analysis.human.stalls.finder import StallFinder
from satgram.analysis.human.stalls.suppositions import marked
from satgram.analysis.human.step import (
    WITHIN_ONE_LINE,
    Distance,
    Explanation,
    Step,
    Technique,
    distance_from,
)
from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import check_or_raise
from satgram.model.clue import BLANK
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED, Picture, Rows, cell_at
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.model.text import plural
from satgram.sat.settings import Options, Settings, settings_from

NAMED_MISTAKES = 12
# Each nudge is filled in with the name of a line.
NUDGE_WITHIN_ONE_LINE = "Look at {}."
NUDGES: dict[Technique, str] = {
    "smile": "No single line gives more. Look for a smile along {}.",
    "edge": "No single line gives more. Try edge logic along {}.",
    "two-way": "No single line gives more. Something in {} has two possibilities: follow both.",
    "trial": "No single line gives more. Suppose a cell in {}, and see what follows.",
    "search": "No short argument is left. The cell that helps most is in {}.",
}


@dataclass(frozen=True)
class Hint:
    """A Hint holds a player's next step and its `reason`, or says why there is no such step.

    Each of `cells` is (row, column, symbol), counted from 1, with the layer in front in 3D. For
    HINT they are the cells to mark, and `marks` already has them. For MISTAKE they are the wrong
    marks. The other verdicts are FINISHED, AMBIGUOUS, NONE and TIMEOUT.

    A HINT also has a `nudge`, which names only the first of its `lines`, each an (axis, index).
    `rests_on` lists the marks that it needs. If its `technique` supposes anything, `chain` tells
    what follows from that.
    """

    verdict: Verdict
    reason: str
    cells: Marked = ()
    marks: Picture | None = None
    nudge: str = ""
    lines: tuple[tuple[str, int], ...] = ()
    rests_on: Marked = ()
    chain: tuple[Link, ...] = ()
    technique: Technique | None = None


TIMED_OUT = Hint(Verdict.TIMEOUT, "Out of time before the next step was found.")


def hint(
    puzzle: Puzzle,
    marks: Picture | Rows | None = None,
    *,
    near: Sequence[int] | None = None,
    **options: Unpack[Options],
) -> Hint:
    """Return the easiest next step from a player's marks, or from the empty grid.

    Among equally easy steps it takes the one nearest to the cell `near`, such as the cell that was
    marked last. For `timeout` and the other `options`, see `help(satgram)`.
    """
    return next(walk_through(puzzle, marks, near=near, **options))


def walk_through(
    puzzle: Puzzle,
    marks: Picture | Rows | None = None,
    *,
    near: Sequence[int] | None = None,
    **options: Unpack[Options],
) -> Iterator[Hint]:
    """Yield one hint after another from a player's marks, until there is no further step.

    The last hint is the only one whose verdict is not HINT. For `timeout` and the other `options`,
    see `help(satgram)`.
    """
    return _walk_from(puzzle, marks, near, settings_from(**options))


def _walk_from(
    puzzle: Puzzle, marks: Picture | Rows | None, near: Sequence[int] | None, settings: Settings
) -> Iterator[Hint]:
    """Add the given cells to a player's marks, and yield hints until they or the time run out."""
    require_puzzle(puzzle)
    blank = bytes([UNDECIDED]) * puzzle.cell_count
    player = replace(puzzle, given=None).with_given(
        puzzle.picture(blank) if marks is None else marks
    )
    assert player.given
    cells = bytearray(player.given.cells)
    for cell, colour in enumerate(puzzle.given.cells if puzzle.given else b""):
        if cells[cell] == UNDECIDED:
            cells[cell] = colour
    try:
        yield from _walk(puzzle, cells, _focus(puzzle, near), settings)
    except OutOfTimeError:
        yield TIMED_OUT


def _walk(
    puzzle: Puzzle, marks: bytearray, focus: int | None, settings: Settings
) -> Iterator[Hint]:
    """Yield a hint for each step and add it to `marks`, or yield one that names wrong marks."""

    def report(verdict: Verdict, reason: str, cells: list[int]) -> Hint:
        return Hint(verdict, reason, marked(puzzle, marks, cells), puzzle.picture(marks))

    given = puzzle.given.cells if puzzle.given else b""
    overwritten = any(colour not in (UNDECIDED, marks[cell]) for cell, colour in enumerate(given))
    # Wrong marks say nothing about a guessed layout. Only the puzzle itself can speak against it.
    certain = replace(puzzle, layout_doubt="")
    result = (
        None if overwritten else check_or_raise(certain.with_given(puzzle.picture(marks)), settings)
    )
    if result is None or result.verdict is Verdict.NONE:
        result = check_or_raise(puzzle, settings)
        if result.verdict is Verdict.NONE:
            yield Hint(Verdict.NONE, f"The puzzle itself has no solution: {result.message}.")
            return
        wrong = wrong_marks(certain, bytes(marks), result, settings)
        yield report(Verdict.MISTAKE, _mistake_text(puzzle, marks, wrong), wrong)
        return
    finder = _StepFinder(puzzle, bytes(marks), result, settings)
    while UNDECIDED in marks:
        step = finder.next_step(distance_from(puzzle.shape, focus))
        if step is None:
            reason = "Nothing more is forced: the puzzle has several solutions, and they differ "
            yield report(Verdict.AMBIGUOUS, reason + "in every open cell. You may choose.", [])
            return
        told = step.explain()
        rests_on = marked(puzzle, marks, finder.marks_behind(step, told))
        for cell, colour in step.cells.items():
            if colour != finder.solution[cell]:
                raise AssertionError(f"a hint contradicts a solution: {told.reason}")
            marks[cell], focus = colour, cell
            finder.lines.mark(cell, colour)
        nudge = NUDGES.get(step.technique, NUDGE_WITHIN_ONE_LINE)
        yield replace(
            report(Verdict.HINT, told.reason, sorted(step.cells)),
            nudge=nudge.format(puzzle.geometry.line_name(told.lines[0])),
            lines=tuple(
                (puzzle.geometry.axis_names[line.axis], line.number + 1) for line in told.lines
            ),
            rests_on=rests_on,
            chain=told.chain,
            technique=step.technique,
        )
    yield report(Verdict.FINISHED, "Finished: the grid meets every clue.", [])


def _focus(puzzle: Puzzle, near: Sequence[int] | None) -> int | None:
    """Return the number of the cell at the coordinates `near`, and refuse any outside the grid."""
    if near is None:
        return None
    sides = puzzle.shape[::-1]
    if len(near) != len(sides) or not all(
        isinstance(at, int) and 1 <= at <= side for at, side in zip(near, sides, strict=True)
    ):
        raise SatgramError("`near` must be a cell of the grid, as (row, column) from 1")
    return cell_at(puzzle.shape, near)


def _mistake_text(puzzle: Puzzle, marks: bytearray, wrong: list[int]) -> str:
    named = [
        f"{puzzle.geometry.cell_name(cell)} (marked {colour_name(puzzle, marks[cell])})"
        for cell in wrong[:NAMED_MISTAKES]
    ]
    if len(wrong) > NAMED_MISTAKES:
        named.append(f"and {len(wrong) - NAMED_MISTAKES} more")
    return f"The marks fit no solution. Take back {plural(len(wrong), 'mark')}: {'; '.join(named)}."


class _StepFinder:
    """A _StepFinder finds a player's next step, within one line if any line offers one."""

    def __init__(self, puzzle: Puzzle, marks: bytes, checked: Result, settings: Settings) -> None:
        self.puzzle, self.deadline = puzzle, settings.deadline
        self.solution, unique = checked.solutions[0].cells, checked.verdict is Verdict.UNIQUE
        self.lines = line_steps_of(replace(puzzle, given=puzzle.picture(marks)))
        self.stalls = StallFinder(puzzle, self.solution, settings, unique=unique, explains=True)

    def next_step(self, distance: Distance) -> Step | None:
        """Return the easiest step from the marks so far, or None if no open cell is forced.

        Among equally easy steps within one line it takes the nearest, and then the largest.
        """

        def nearest_then_largest(offer: tuple[int, list[int]]) -> tuple[int, int]:
            self.deadline.check()
            return min(map(distance, offer[1])), -len(offer[1])

        marks = self.lines.marks()
        if not (offers := self.lines.easiest_offers(self.deadline)):
            return self.stalls.next_step(self.stalls.grid_for(marks), distance)
        line = self.puzzle.lines[min(offers, key=nearest_then_largest)[0]]
        return line_step(self.puzzle, line, bytes(along(marks, line.cells)))

    def marks_behind(self, step: Step, told: Explanation) -> list[int]:
        """Return the marked cells that the next step relies on.

        For a step within one line the list is minimal: it would not follow without any of them.
        """
        if told.rests_on is not None:
            return sorted(told.rests_on)
        marks = self.lines.marks()
        cells = {cell for line in told.lines for cell in line.cells if marks[cell] != UNDECIDED}
        if step.technique not in WITHIN_ONE_LINE:
            return sorted(cells)
        [line] = told.lines
        index = self.puzzle.geometry.first_lines[line.axis] + line.number
        kept = bytearray(along(marks, line.cells))
        news = sum(1 << line.cells.index(cell) for cell in step.cells)
        # Crosses are dropped first, because a block's own cells best show that it is complete.
        for cell in sorted(cells, key=lambda cell: (marks[cell] != BLANK, cell)):
            self.deadline.check()
            at = line.cells.index(cell)
            kept[at] = UNDECIDED
            if news & ~self.lines.decided_by(index, kept):
                kept[at] = marks[cell]
        return [cell for cell, colour in zip(line.cells, kept, strict=True) if colour != UNDECIDED]
