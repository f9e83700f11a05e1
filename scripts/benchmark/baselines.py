"""This program runs a built-in baseline solver: baselines.py cpsat|direct solve|check FILE."""

import json
import sys
from collections.abc import Iterator
from itertools import islice

from satgram import Puzzle, Verdict, encode, read
from satgram.model.clue import Clue


def automaton(clue: Clue) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Return the accepting states and the transitions of an automaton that matches one clue.

    Each transition is a state, a colour and the next state.
    """
    transitions = [(0, 0, 0)]
    state, entries = 0, [0]
    for block, following in zip(clue, [*clue[1:], None], strict=False):
        for _ in range(block.length):
            state += 1
            transitions += [(entry, block.colour, state) for entry in entries]
            entries = [state]
        state += 1
        transitions += [(state - 1, 0, state), (state, 0, state)]
        entries = [state] if following and following.colour == block.colour else [state - 1, state]
    return entries, transitions


def cpsat(puzzle: Puzzle) -> Iterator[bytes]:
    """Yield a puzzle's solutions, found by CP-SAT on one worker with an automaton for each line."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    cells = [model.new_int_var(0, puzzle.inks, "") for _ in range(puzzle.cell_count)]
    for line in puzzle.lines:
        if line.clue is not None:
            model.add_automaton([cells[cell] for cell in line.cells], 0, *automaton(line.clue))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    while solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        found = bytes(map(solver.value, cells))
        yield found
        differs = [model.new_bool_var("") for _ in cells]
        for cell, colour, flag in zip(cells, found, differs, strict=True):
            model.add(cell != colour).only_enforce_if(flag)
        model.add_bool_or(differs)


def direct(puzzle: Puzzle) -> Iterator[bytes]:
    """Yield a puzzle's solutions, found by line logic and plain CaDiCaL on the direct encoding."""
    from pysat.solvers import Cadical195

    from satgram.logic.grid import Grid
    from satgram.sat.variables import Variables

    variables = Variables(Grid(puzzle), every_cell=True)
    with Cadical195(bootstrap_with=encode(puzzle, encoding="direct").clauses) as solver:
        while solver.solve():
            yield (found := variables.picture(solver.get_model()))
            solver.add_clause(variables.blocking(found))


if __name__ == "__main__":
    name, task, file = sys.argv[1:]
    for puzzle in read(file):
        solver = {"cpsat": cpsat, "direct": direct}[name]
        pictures = [puzzle.picture(p).rows() for p in islice(solver(puzzle), 1 + (task == "check"))]
        print(json.dumps({"verdict": Verdict.of_count(len(pictures)), "solutions": pictures}))
