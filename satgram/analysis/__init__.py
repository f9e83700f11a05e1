"""This package answers the questions that people ask about a puzzle.

`solving.py` solves a puzzle and checks that it is unique, and the other modules build on it.
`result.py` holds the verdicts. `counting.py` counts the solutions, and `ambiguity.py` finds the
cells on which they differ. `dimacs.py` hands a puzzle to another SAT solver and reads its answer,
and `proof.py` adds a DRAT proof to a verdict.

`human/` follows the steps that a person would take, for hints and grades. `diagnosis/` explains why
clues have no solution.
"""
