"""This module holds the options that every search takes, and the statistics of what it cost."""

from dataclasses import dataclass
from operator import index
from typing import Literal, NamedTuple, TypedDict, get_args

from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.limits import DEFAULT_MAX_CLAUSES

Backend = Literal["cadical", "glucose", "minisat"]
EncodingName = Literal["order", "direct"]
Stage = Literal[
    "arithmetic", "line logic", "probing", "goal", "annealing", "beliefs", "swap", "weights", "sat"
]

# These are our names for python-sat's solvers. Kissat is left out: it takes no assumptions and
# aborts on a second call, so it could not prove uniqueness.
BACKENDS: dict[Backend, str] = {
    "cadical": "cadical195",
    "glucose": "glucose4",
    "minisat": "minisat22",
}
ENCODING_NAMES: tuple[EncodingName, ...] = get_args(EncodingName)


@dataclass
class Stats:
    """A Stats records what a search cost. Pass one as `stats`, and read it afterwards.

    `stage` gave the last answer. `variables` and `clauses` are those of the largest formula, and
    `conflicts` and `decisions` are summed over all formulas.
    """

    stage: Stage | None = None
    variables: int = 0
    clauses: int = 0
    conflicts: int = 0
    decisions: int = 0

    def add(self, other: "Stats") -> None:
        self.stage = other.stage or self.stage
        if other.clauses > self.clauses:
            self.variables, self.clauses = other.variables, other.clauses
        self.conflicts += other.conflicts
        self.decisions += other.decisions


class Options(TypedDict, total=False):
    """Options types the keyword arguments of every searching function, for callers that pass them
    on.
    """

    timeout: float | None
    backend: Backend
    presolve: bool
    seed: int
    max_clauses: int
    encoding: EncodingName
    stats: Stats | None


class Settings(NamedTuple):
    """Settings are a search's options once they have been checked, with the clock started."""

    deadline: Deadline = NEVER
    backend: Backend = "cadical"
    presolve: bool = True
    seed: int = 0
    max_clauses: int = DEFAULT_MAX_CLAUSES
    encoding: EncodingName = "order"
    stats: Stats | None = None

    def answered_by(self, stage: Stage) -> None:
        """Record which stage of the search gave the latest answer, if statistics are wanted."""
        if self.stats:
            self.stats.stage = stage


def settings_from(
    timeout: float | None = None,
    backend: str = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Settings:
    """Check a search's options, start the clock of its time limit, and return them as Settings."""
    if encoding not in ENCODING_NAMES:
        raise SatgramError(f"there is no encoding {encoding!r}; use {' or '.join(ENCODING_NAMES)}")
    try:
        deadline = Deadline.after(timeout)
    except TypeError:
        raise WrongTypeError("`timeout`", "a number of seconds", timeout) from None
    # Python's `random` takes no NumPy integer as a seed.
    plain_seed = index(seed) if hasattr(seed, "__index__") else seed
    return Settings(
        deadline, backend_named(backend), presolve, plain_seed, max_clauses, encoding, stats
    )


def backend_named(name: str) -> Backend:
    """Return our name for a SAT solver, given either that name or python-sat's."""
    for ours, theirs in BACKENDS.items():
        if str(name).lower() in (ours, theirs):
            return ours
    raise SatgramError(f"there is no back end {name!r}; choose from {', '.join(BACKENDS)}")
