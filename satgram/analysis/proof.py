"""This module gives a verdict with evidence that can be checked without trusting satgram."""

from dataclasses import dataclass, field

from satgram.analysis.dimacs import export
from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import check_with
from satgram.model.errors import OutOfTimeError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.puzzle import Puzzle
from satgram.sat.export.cnf import Cnf
from satgram.sat.settings import Backend, EncodingName, Settings, Stats, settings_from
from satgram.sat.solvers.built_in import BuiltInEngine
from satgram.sat.solvers.solver import Solver


@dataclass(frozen=True)
class Proof:
    """A Proof holds a check's result, a formula `cnf`, and a `drat` proof that it is unsatisfiable.

    The formula is the whole puzzle, with its one solution blocked if it has one.

    Both of them are None for MULTIPLE, where the two solutions are the evidence, and for TIMEOUT.
    """

    result: Result
    cnf: Cnf | None = None
    drat: str | None = field(default=None, repr=False)

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


def prove(
    puzzle: Puzzle,
    *,
    where: bool = False,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Proof:
    """Check that a puzzle is unique, and back a verdict of UNIQUE or NONE with a DRAT proof.

    The proof takes nothing from line logic.
    """
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    result = check_with(puzzle, settings, where=where)
    if result.verdict not in (Verdict.UNIQUE, Verdict.NONE):
        return Proof(result)
    solution = result.solutions[0] if result.solutions else None
    try:
        cnf = export(
            puzzle,
            encoding,
            presolve=False,
            max_clauses=max_clauses,
            deadline=settings.deadline,
            exclude=solution,
        ).built()
        return Proof(result, cnf, _refute(cnf, settings))
    except OutOfTimeError:
        message = f"the verdict is {result.verdict}, but its proof was not finished"
        return Proof(Result(Verdict.TIMEOUT, result.solutions, message, result.line_solvable))


def _refute(cnf: Cnf, settings: Settings) -> str:
    """Run a SAT solver on an unsatisfiable formula, and return its DRAT proof as text."""
    # The solver is fresh and gets every clause first, because CaDiCaL's proofs are invalid when
    # clauses arrive between calls. MiniSat writes no proofs, so CaDiCaL stands in for it.
    backend = "cadical" if settings.backend == "minisat" else settings.backend
    engine = BuiltInEngine(backend, with_proof=True)
    with Solver(settings, len(cnf.clauses), engine) as solver:
        solver.add(cnf.clauses)
        if solver.solve():
            raise AssertionError("the whole formula has a model that the search missed")
        steps = engine.proof()
    # A formula that fails while it is being loaded leaves the empty clause unsaid.
    if "0" not in steps:
        steps.append("0")
    return "\n".join(steps) + "\n"
