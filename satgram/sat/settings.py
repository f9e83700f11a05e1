"""This module holds the options that every search takes, and the statistics of what it cost."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from operator import index
from typing import Literal, NamedTuple, TypedDict, get_args

from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError, SolverError, WrongTypeError
from satgram.model.limits import DEFAULT_MAX_CLAUSES

Backend = Literal["cadical", "glucose", "minisat"]
EncodingName = Literal["order", "direct", "automaton"]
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

# In a solver's command, these stand for the formula's file, and for a file that it may answer in.
FORMULA_FILE, RESULT_FILE = "{}", "{result}"


@dataclass
class Stats:
    """A Stats records what a search cost. Pass one as `stats`, and read it afterwards.

    `stage` gave the last answer. `variables` and `clauses` are those of the largest formula, and
    `conflicts` and `decisions` are summed over all formulas. `backend` is the name of the SAT
    solver, or its command.
    """

    stage: Stage | None = None
    variables: int = 0
    clauses: int = 0
    conflicts: int = 0
    decisions: int = 0
    backend: str | None = None
    encoding: EncodingName | None = None

    def add(self, other: "Stats") -> None:
        self.stage = other.stage or self.stage
        self.backend = other.backend or self.backend
        self.encoding = other.encoding or self.encoding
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
    command: tuple[str, ...] = ()  # These words run a solver program, in place of the back end.

    def with_command(self, command: str | Sequence[str] | None) -> "Settings":
        """Return these settings with a solver program in place of the back end, if one is named."""
        if command is None:
            return self
        words = command_words(command)
        if self.stats:
            self.stats.backend = " ".join(words)
        return self._replace(command=words)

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
    check_encoding_name(encoding)
    try:
        deadline = Deadline.after(timeout)
    except TypeError:
        raise WrongTypeError("`timeout`", "a number of seconds", timeout) from None
    # Python's `random` takes no NumPy integer as a seed.
    plain_seed = index(seed) if hasattr(seed, "__index__") else seed
    ours = backend_named(backend)
    if stats:
        stats.backend, stats.encoding = ours, encoding
    return Settings(deadline, ours, presolve, plain_seed, max_clauses, encoding, stats)


def check_encoding_name(name: str) -> None:
    if name not in ENCODING_NAMES:
        raise SatgramError(f"there is no encoding {name!r}; use one of {', '.join(ENCODING_NAMES)}")


def command_words(command: str | Sequence[str]) -> tuple[str, ...]:
    """Split a solver's command into words, one of which holds the formula's file.

    A program that cannot be found is refused here, even if line logic would spare it any work.
    """
    import shlex
    import shutil

    if isinstance(command, str):
        try:
            # On Windows a backslash separates folders, and escapes nothing.
            command = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise SatgramError(
                f"the `solver_command` cannot be split into words: {error}"
            ) from None
    try:
        words = tuple(map(os.fspath, command))
    except TypeError:
        raise WrongTypeError("`solver_command`", "a string or a list of words", command) from None
    if not words:
        raise SatgramError("the `solver_command` is empty")
    if not shutil.which(words[0]):
        raise SolverError.of(words, "is not a program that can be found and run")
    return words if FORMULA_FILE in "".join(words) else (*words, FORMULA_FILE)


def backend_named(name: str) -> Backend:
    """Return our name for a SAT solver, given either that name or python-sat's."""
    for ours, theirs in BACKENDS.items():
        if str(name).lower() in (ours, theirs):
            return ours
    raise SatgramError(f"there is no back end {name!r}; choose from {', '.join(BACKENDS)}")
