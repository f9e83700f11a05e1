"""`sat/rules.py` states the order encoding readably, and `sat/order.py` writes it quickly."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import ROSETTA
from slow import small_puzzles

from satgram.logic.grid import Grid
from satgram.sat import order, rules
from satgram.sat.encodings import ORDER
from satgram.sat.variables import Variables


def clauses_of(encode_line, grid, lines):
    """Returns the set of clauses, less the constants and the clauses that always hold."""
    variables = Variables(grid)
    true, found = variables.true, set()
    for line in lines:
        for clause in encode_line(variables, line, ORDER.number_line(variables, line)):
            if true not in clause and not any(-literal in clause for literal in clause):
                found.add(frozenset(clause) - {-true})
    return found


def assert_the_same_clauses(puzzle, presolve):
    grid = Grid(puzzle)
    if presolve and grid.survives():
        lines = list(filter(grid.open_mask, grid.all_lines()))
    else:
        grid, lines = Grid(puzzle).with_all_starts(), grid.all_lines()
    quick = clauses_of(order.encode_line, grid, lines)
    assert clauses_of(rules.encode_line, grid, lines) == quick
    return quick


@pytest.mark.slow
@settings(max_examples=500)
@given(small_puzzles(), st.booleans())
def test_both_give_the_same_clauses_for_small_puzzles(puzzle, presolve):
    assert_the_same_clauses(puzzle, presolve)


def test_both_give_the_same_clauses_for_real_puzzles():
    for puzzle in ROSETTA:
        assert len(assert_the_same_clauses(puzzle, presolve=False)) > puzzle.cell_count
