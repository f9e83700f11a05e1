"""A nonogram solver, checker and generator built on SAT."""

__version__ = "0.1.0"
