"""This module checks a picture against the clues, and every answer passes through it.

It shares no code with the solver, so that one fault cannot fool both.
"""

from collections import Counter
from dataclasses import replace
from itertools import chain

from satgram.kernel import COMPILED, serves
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

if COMPILED:
    from satgram.kernel.checker import adds_up, meets_clues


def fault_in(puzzle: Puzzle, cells: bytes) -> str | None:
    """Return a sentence that says why these cells do not solve the puzzle, or None if they do."""
    passes = serves(puzzle.clue_kind) and meets_clues(puzzle, bytes(cells))
    if not passes and (fault := broken_clue(puzzle, cells)):
        return fault
    for cell, colour in enumerate(puzzle.given.cells if puzzle.given else b""):
        if colour not in (UNDECIDED, cells[cell]):
            return f"it changes the given cell at {puzzle.geometry.cell_name(cell)}"
    return None


def broken_clue(puzzle: Puzzle, cells: bytes) -> str | None:
    """Return a sentence that names the first clue which these cells break, or None if all hold."""
    if len(cells) != puzzle.cell_count or max(cells) > puzzle.inks:
        return "it does not give every cell one of the puzzle's colours"
    if any(cells[cell] for cell in puzzle.geometry.outside):
        return "it inks a cell outside the grid"
    kind = puzzle.clue_kind
    for line in puzzle.lines:
        found = kind.clue_of(along(cells, line.cells), line.axis, puzzle.palette)
        if line.clue is not None and not kind.agrees(line.clue, found):
            return (
                f"{puzzle.geometry.line_name(line)} reads {puzzle.clue_text(found)}, "
                f"but its clue is {puzzle.clue_text(line.clue)}"
            )
    return None


def verified(puzzle: Puzzle, cells: bytes) -> Picture:
    """Return the cells that a solver found as a picture, after checking them against the puzzle.

    A fault here is a bug in the solver, so it raises AssertionError and never becomes a verdict.
    """
    if fault := fault_in(puzzle, cells):
        raise AssertionError(f"the solver returned a wrong picture: {fault}")
    return puzzle.picture(cells)


def goal_that_fits(puzzle: Puzzle) -> bytes | None:
    """Return the cells of the author's picture, if the puzzle has one and it is a solution."""
    if puzzle.goal is None or fault_in(puzzle, puzzle.goal.cells):
        return None
    return puzzle.goal.cells


def with_a_goal(puzzle: Puzzle, solution: Picture) -> Puzzle:
    """Make a solution the puzzle's goal, unless the author's own picture is a solution too."""
    return puzzle if goal_that_fits(puzzle) else replace(puzzle, goal=solution)


def ink_totals(puzzle: Puzzle, axis: int, deadline: Deadline = NEVER) -> Counter[int]:
    """Count how many cells of each ink the clues of one axis ask for."""
    deadline.check()
    blocks = chain.from_iterable(filter(None, puzzle.clues[axis]))
    return puzzle.clue_kind.totals(blocks, puzzle.inks)


def plain_impossibility(puzzle: Puzzle, deadline: Deadline = NEVER) -> str | None:
    """Return a reason why a puzzle has no solution that needs only arithmetic, or None."""
    if serves(puzzle.clue_kind) and adds_up(puzzle):
        return None
    return failed_sum(puzzle, deadline)


def failed_sum(puzzle: Puzzle, deadline: Deadline = NEVER) -> str | None:
    """Name a clue that is too long for its line, or totals of two axes that differ, if any."""
    kind = puzzle.clue_kind
    for line in puzzle.lines:
        deadline.check()
        if (span := kind.span(line.clue or ())) > len(line.cells):
            return (
                f"{puzzle.geometry.line_name(line)} has {len(line.cells)} cells, "
                f"but its clue {puzzle.clue_text(line.clue)} needs {span}"
            )
    return _unequal_totals(puzzle, deadline) if kind.has_totals else None


def _unequal_totals(puzzle: Puzzle, deadline: Deadline) -> str | None:
    names = puzzle.geometry.axis_names
    shown = [axis for axis, clues in enumerate(puzzle.clues) if None not in clues]
    totals = {f"{names[axis]}s": ink_totals(puzzle, axis, deadline) for axis in shown}
    for colour in range(1, puzzle.inks + 1):
        if len({total[colour] for total in totals.values()}) > 1:
            sums = " but ".join(f"the {name} total {sum[colour]}" for name, sum in totals.items())
            return f"in ink {puzzle.palette[colour].symbol}, {sums}" if puzzle.inks > 1 else sums
    return None
