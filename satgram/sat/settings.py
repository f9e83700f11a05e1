"""The choices that every search takes."""

from typing import NamedTuple, TypedDict

from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES

# Our names for python-sat's solvers. Kissat is left out: it takes no assumptions and aborts
# on a second call, so it could not prove uniqueness.
BACKENDS = {"cadical": "cadical195", "glucose": "glucose4", "minisat": "minisat22"}
DEFAULT_BACKEND = "cadical"


class Options(TypedDict, total=False):
    """The keyword arguments of every function that searches."""

    timeout: float | None
    backend: str
    presolve: bool
    seed: int
    max_clauses: int


class Settings(NamedTuple):
    """Options with the defaults filled in and the clock started."""

    deadline: Deadline = NEVER
    backend: str = DEFAULT_BACKEND
    presolve: bool = True
    seed: int = 0
    max_clauses: int = DEFAULT_MAX_CLAUSES


def backend_named(name: str) -> str:
    """Accepts python-sat's names for the same solvers too."""
    for ours, theirs in BACKENDS.items():
        if name.lower() in (ours, theirs):
            return ours
    raise SatgramError(f"there is no back end {name!r}; choose from {', '.join(BACKENDS)}")


def settings_from(options: Options) -> Settings:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return Settings(
        Deadline.after(options.get("timeout")),
        backend_named(options.get("backend", DEFAULT_BACKEND)),
        options.get("presolve", True),
        options.get("seed", 0),
        options.get("max_clauses", DEFAULT_MAX_CLAUSES),
    )
