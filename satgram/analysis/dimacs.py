"""This module hands a puzzle to another SAT solver as DIMACS, and reads that solver's answer."""

import json
from dataclasses import replace

from satgram.analysis.result import Result, Verdict
from satgram.checker import fault_in
from satgram.formats import parse
from satgram.formats.json.native import to_json
from satgram.logic.grid import Grid
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.sat.dimacs import Cnf, Export, description_in
from satgram.sat.settings import EncodingName
from satgram.sat.variables import Variables

_STATUS = {
    **dict.fromkeys(("SAT", "SATISFIABLE"), Verdict.SOLVED),
    **dict.fromkeys(("UNSAT", "UNSATISFIABLE"), Verdict.NONE),
    **dict.fromkeys(("INDET", "INDETERMINATE", "UNKNOWN"), Verdict.TIMEOUT),
}


def encode(
    puzzle: Puzzle,
    *,
    encoding: EncodingName = "order",
    exclude: Picture | None = None,
    presolve: bool = True,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
) -> Cnf:
    """Return a puzzle as a CNF formula, in the "order" or the "direct" encoding.

    The models of the formula are the solutions, one to one. `exclude` blocks one picture.
    """
    require_puzzle(puzzle)
    return export(puzzle, encoding, exclude, presolve, max_clauses).built()


def export(
    puzzle: Puzzle,
    encoding: EncodingName,
    exclude: Picture | None,
    presolve: bool,
    max_clauses: int,
    deadline: Deadline = NEVER,
) -> Export:
    """Prepare a puzzle's CNF formula for writing, without building its clauses yet.

    Any refusal comes here, before there is output.
    """
    grid = Grid(puzzle)
    # After a contradiction the whole grid is encoded, and the formula shows it too.
    if not (presolve and grid.survives(deadline)):
        grid = Grid(puzzle).with_all_starts()
    return Export(grid, _description, encoding, exclude, max_clauses, deadline)


def _description(puzzle: Puzzle) -> str:
    # JSON escapes line breaks and control codes, so a title cannot leave its comment.
    native = json.dumps(to_json(replace(puzzle, goal=None)), separators=(",", ":"))
    return native.replace(" ", "\\u0020")


def puzzle_in(cnf: str) -> Puzzle:
    """Return the puzzle that satgram stored in the comments of a DIMACS file."""
    return parse(description_in(cnf), format="json")[0]


def is_trivial(puzzle: Puzzle) -> bool:
    """Say whether line logic decides every cell, so that its formula has only unit clauses."""
    grid = Grid(puzzle)
    return grid.survives() and grid.is_solved()


def decode(cnf: str, output: str) -> Result:
    """Turn a SAT solver's `output`, for a CNF that `encode` wrote, into the puzzle's solution.

    The output may be in the style of the SAT competition or of MiniSat.
    """
    return read_answer(puzzle_in(cnf), output)


def read_answer(puzzle: Puzzle, output: str) -> Result:
    """Turn a SAT solver's output into a result, and check any model against the puzzle's clues."""
    verdict, true_variables = _parse_output(output)
    if verdict is Verdict.NONE:
        return Result(verdict, message="the solver reports that the formula is unsatisfiable")
    if verdict is Verdict.TIMEOUT:
        return Result(verdict, message="the solver stopped without an answer")
    variables = Variables(Grid(puzzle), every_cell=True)
    model = [v if v in true_variables else -v for v in range(1, variables.true)]
    cells = variables.picture(model)
    if fault := fault_in(puzzle, cells):
        raise SatgramError(f"the model is not a solution of this CNF's puzzle: {fault}")
    return Result(Verdict.SOLVED, (puzzle.picture(cells),))


def _parse_output(output: str) -> tuple[Verdict, set[int]]:
    """Return the verdict in a SAT solver's output, and the variables that its model makes true."""
    verdict = None
    literals: list[int] = []
    for number, line in enumerate(output.splitlines(), 1):
        words = line.split()
        if words[:1] in (["s"], ["v"]):
            del words[0]
        elif words[:1] == ["c"]:
            if words[1:] == ["UNKNOWN"]:  # CaDiCaL gives up in a comment.
                verdict = verdict or Verdict.TIMEOUT
            continue
        if len(words) == 1 and words[0].upper() in _STATUS:
            verdict = _STATUS[words[0].upper()]
            continue
        try:
            literals += map(int, words)
        except ValueError:
            cause = f"expected a status or literals, but found {line.strip()[:40]!r}"
            raise SatgramError(cause, number) from None
    if verdict is None and not literals:
        raise SatgramError("there is neither a status line nor a model")
    if verdict in (None, Verdict.SOLVED) and not literals:
        raise SatgramError("the solver says satisfiable but gives no model")
    return verdict or Verdict.SOLVED, {literal for literal in literals if literal > 0}
