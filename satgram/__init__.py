"""A nonogram solver, checker and generator built on SAT. Only `__all__` is public."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Cnf",
    "Count",
    "Diagnosis",
    "Grade",
    "Hint",
    "LimitError",
    "Made",
    "OutOfTimeError",
    "Picture",
    "Proof",
    "Puzzle",
    "Result",
    "SatgramError",
    "Sheet",
    "Verdict",
    "check",
    "count",
    "count_placements",
    "decode",
    "diagnose",
    "encode",
    "generate",
    "grade",
    "hint",
    "make",
    "parse",
    "placements",
    "prove",
    "read",
    "render_pages",
    "serialize",
    "solutions",
    "solve",
    "summarize_line",
    "walk_through",
]

if TYPE_CHECKING:
    from satgram.analysis.counting import Count, count
    from satgram.analysis.diagnosis import Diagnosis, diagnose
    from satgram.analysis.exchange import decode, encode
    from satgram.analysis.grading import Grade, grade
    from satgram.analysis.hints import Hint, hint, walk_through
    from satgram.analysis.proof import Proof, prove
    from satgram.analysis.result import Result, Verdict
    from satgram.analysis.solving import check, solutions, solve
    from satgram.create.generating import generate
    from satgram.create.making import Made, make
    from satgram.formats import parse, read, serialize
    from satgram.logic.placements import count_placements, placements, summarize_line
    from satgram.model.errors import LimitError, OutOfTimeError, SatgramError
    from satgram.model.picture import Picture
    from satgram.model.puzzle import Puzzle
    from satgram.render.document import Sheet, render_pages
    from satgram.sat.dimacs import Cnf
else:
    # Names are imported on first use, so that a command loads only what it runs.
    _HOMES = {
        "analysis.counting": ("Count", "count"),
        "analysis.diagnosis": ("Diagnosis", "diagnose"),
        "analysis.exchange": ("decode", "encode"),
        "analysis.grading": ("Grade", "grade"),
        "analysis.hints": ("Hint", "hint", "walk_through"),
        "analysis.proof": ("Proof", "prove"),
        "analysis.result": ("Result", "Verdict"),
        "analysis.solving": ("check", "solutions", "solve"),
        "create.generating": ("generate",),
        "create.making": ("Made", "make"),
        "formats": ("parse", "read", "serialize"),
        "logic.placements": ("count_placements", "placements", "summarize_line"),
        "model.errors": ("LimitError", "OutOfTimeError", "SatgramError"),
        "model.picture": ("Picture",),
        "model.puzzle": ("Puzzle",),
        "render.document": ("Sheet", "render_pages"),
        "sat.dimacs": ("Cnf",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"satgram.{module}"), name)
        raise AttributeError(f"module 'satgram' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
