"""The time limit is kept on a large grid if it is checked after a few lines' worth of work."""

import sys
from functools import partial
from itertools import count as count_from
from itertools import pairwise

import pytest
from slow import random_puzzle

from satgram import Picture, Puzzle, check, count, diagnose, hint, prove
from satgram.logic.grid import Grid
from satgram.model.deadline import Deadline
from satgram.model.picture import coordinates, places_of
from satgram.sat.formula import Formula
from satgram.sat.settings import Settings
from satgram.sat.solvers import solver

SIDE = 60
DENSE = random_puzzle((SIDE, SIDE), 0.85)
DIAGONAL = Puzzle.from_picture(
    Picture((SIDE, SIDE), bytes(cell % (SIDE + 1) == 0 for cell in range(SIDE * SIDE)))
)
MISTYPED = DENSE.with_clues_at({7: DENSE.clues[0][7][::-1]})
WORKS = {
    "hint": partial(hint, DENSE),
    "count": partial(count, DIAGONAL),
    "where": partial(check, DIAGONAL, where=True),
    "no presolve": partial(check, DENSE, presolve=False),
    "direct": partial(check, DIAGONAL, presolve=False, encoding="direct"),
    "prove": partial(prove, DENSE),
    "diagnose": partial(diagnose, MISTYPED),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WORKS)
def test_little_work_lies_between_two_checks_of_the_deadline(monkeypatch, name):
    """Measure work by calls of Python functions, and check that few lie between deadline checks."""
    calls, checks = 0, []

    def tick(frame, event, _):
        nonlocal calls
        calls += event == "call"

    def clock():
        checks.append(calls)
        return calls

    WORKS[name](timeout=0.1)  # This first run keeps imports out of the count.
    monkeypatch.setattr("satgram.logic.grid.LINES_A_SLICE", 2)
    monkeypatch.setattr(solver, "CLAUSES_A_SLICE", SIDE)
    monkeypatch.setattr("satgram.sat.export.dimacs._PIECE_LENGTH", SIDE)
    monkeypatch.setattr("satgram.model.deadline.monotonic", clock)
    sys.setprofile(tick)
    try:
        WORKS[name](timeout=150_000)
    finally:
        sys.setprofile(None)
    assert max(after - before for before, after in pairwise([*checks, calls])) < 40 * SIDE


def test_the_sweeps_of_a_large_grid_are_the_same_in_slices(monkeypatch):
    whole, sliced = Grid(DENSE), Grid(DENSE)
    sweeps = whole.propagate()
    monkeypatch.setattr("satgram.logic.grid.LINES_A_SLICE", 7)
    assert (sliced.propagate(), sliced.cells()) == (sweeps, whole.cells())


def test_a_formula_leaves_time_to_be_freed(monkeypatch):
    monkeypatch.setattr(solver, "perf_counter", count_from().__next__)
    settings = Settings(Deadline.after(1000), presolve=False)
    with Formula(Grid(DENSE).with_all_starts(), settings) as formula:
        loads = 1 + len(DENSE.lines)  # Each load takes one tick.
        assert settings.deadline.moment - formula.deadline.moment == pytest.approx(loads / 4)


@pytest.mark.parametrize("shape", [(5, 3), (1, 15), (2, 3, 4)])
def test_cells_are_named_in_bulk_as_they_are_one_by_one(shape):
    assert places_of(shape, {14, 0, 7, 8}) == tuple(coordinates(shape, n) for n in (0, 7, 8, 14))
