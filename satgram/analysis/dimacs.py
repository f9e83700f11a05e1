"""This module hands a puzzle to another SAT solver as DIMACS, and reads that solver's answer."""

import json
from collections.abc import Iterable
from dataclasses import replace
from operator import index

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import solve
from satgram.checker import fault_in, goal_that_fits
from satgram.formats import parse
from satgram.formats.json.native import to_json
from satgram.logic.grid import Grid
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError, SatgramError, WrongTypeError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.sat.export.cnf import Cnf
from satgram.sat.export.comments import Origin, blocks_a_solution, description_in
from satgram.sat.export.dimacs import Export
from satgram.sat.settings import EncodingName, settings_from
from satgram.sat.solvers.output import Output, read_output
from satgram.sat.variables import Variables


class NothingToBlockError(SatgramError):
    """A formula of uniqueness was asked for, but the puzzle has no solution."""


def encode(
    puzzle: Puzzle,
    *,
    encoding: EncodingName = "order",
    exclude: Picture | None = None,
    uniqueness: bool = False,
    presolve: bool = False,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    timeout: float | None = None,
) -> Cnf:
    """Return a puzzle as a CNF formula, whose models are its solutions, one to one.

    `exclude` blocks one picture. `uniqueness` finds a solution and blocks that, so the formula is
    unsatisfiable exactly if the puzzle is unique. With `presolve`, line logic runs first.
    """
    require_puzzle(puzzle)
    deadline = settings_from(timeout).deadline
    return export(puzzle, encoding, presolve, max_clauses, deadline, exclude, uniqueness).built()


def export(
    puzzle: Puzzle,
    encoding: EncodingName,
    presolve: bool,
    max_clauses: int,
    deadline: Deadline = NEVER,
    exclude: Picture | None = None,
    uniqueness: bool = False,
) -> Export:
    """Prepare a puzzle's CNF formula for writing, without building its clauses yet.

    Any refusal comes here, before there is output.
    """
    if exclude is not None and uniqueness:
        raise SatgramError("use either `exclude` or `uniqueness`")
    grid = Grid(puzzle)
    # After a contradiction the whole grid is encoded, and the formula shows it too.
    if not (presolve and grid.survives(deadline)):
        grid = Grid(puzzle).with_all_starts()
    origin = Origin(encoding, bool(presolve), bool(uniqueness), exclude is not None)
    formula = Export(grid, _description, origin, max_clauses, deadline)
    if uniqueness:
        formula.block(_some_solution(puzzle, max_clauses, deadline))
    elif exclude is not None:
        formula.block(exclude)
    return formula


def _some_solution(puzzle: Puzzle, max_clauses: int, deadline: Deadline) -> Picture:
    """Return the puzzle's goal if that is a solution, or else the first that the search finds."""
    if goal := goal_that_fits(puzzle):
        return puzzle.picture(goal)
    limit = max(max_clauses, DEFAULT_MAX_CLAUSES)
    result = solve(puzzle, timeout=deadline.seconds_left(), max_clauses=limit)
    if result.verdict is Verdict.TIMEOUT:
        raise OutOfTimeError("out of time before a solution was found to block")
    if not result.solutions:
        # The bare formula is unsatisfiable, and would pass for a proof of uniqueness.
        raise NothingToBlockError(f"there is no solution to block: {result.message}")
    return result.solutions[0]


def _description(puzzle: Puzzle) -> str:
    # JSON escapes line breaks and control codes, so a title cannot leave its comment.
    native = json.dumps(to_json(replace(puzzle, goal=None)), separators=(",", ":"))
    return native.replace(" ", "\\u0020")


def puzzle_in(cnf: str) -> Puzzle:
    """Return the puzzle that satgram stored in the comments of a DIMACS file."""
    return parse(description_in(cnf), format="json")[0]


def is_trivial(puzzle: Puzzle) -> bool:
    """Say whether line logic decides every cell, which leaves nothing to encode after it."""
    grid = Grid(puzzle)
    return grid.survives() and grid.is_solved()


def decode(cnf: Cnf | str, output: str | Iterable[int]) -> Result:
    """Turn a SAT solver's answer, for a formula that `encode` made, into the puzzle's solution.

    The formula is a Cnf or its DIMACS text. The answer is the list of a model's literals, or what
    a solver printed, in the style of the SAT competitions or of MiniSat.
    """
    comments = "".join(f"c {line}\n" for line in cnf.comments) if isinstance(cnf, Cnf) else cnf
    if not isinstance(comments, str):
        raise WrongTypeError("`cnf`", "a Cnf or its DIMACS text", cnf)
    return result_of(puzzle_in(comments), output, comments)


def result_of(puzzle: Puzzle, output: str | Iterable[int], comments: str) -> Result:
    """Turn a SAT solver's answer into a result, and check any model against the puzzle's clues."""
    is_satisfiable, literals = _answer_in(output)
    if is_satisfiable is None:
        return Result(Verdict.TIMEOUT, message="the solver stopped without an answer")
    if not is_satisfiable:
        message = "the solver reports that the formula is unsatisfiable"
        if blocks_a_solution(comments):
            message += ", so the puzzle has no second solution"
        return Result(Verdict.NONE, message=message)
    if not literals:
        raise SatgramError("the solver says satisfiable but gives no model")
    variables, given = Variables(Grid(puzzle), every_cell=True), set(literals)
    cells = variables.picture([v if v in given else -v for v in range(1, variables.true)])
    if fault := fault_in(puzzle, cells):
        raise SatgramError(f"the model is not a solution of this CNF's puzzle: {fault}")
    return Result(Verdict.SOLVED, (puzzle.picture(cells),))


def _answer_in(output: str | Iterable[int]) -> Output:
    if isinstance(output, str):
        return read_output(output.splitlines())
    try:
        return Output(True, list(map(index, output)))
    except TypeError:
        # python-sat gives None both for "unsatisfiable" and for "unknown", so that says nothing.
        raise WrongTypeError("`output`", "a solver's text or a list of literals", output) from None
