"""Puzzles that several tests use."""

import sys
from pathlib import Path

from satgram import Puzzle, read

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT / "tests" / "data" / "cases"
SATGRAM = [sys.executable, "-m", "satgram"]
ROSETTA_FILE = ROOT / "puzzles" / "nonogram_problems.txt"
ROSETTA = read(ROSETTA_FILE)

TINY = Puzzle.from_picture(["##.#", "....", "#.##"], title="Tiny")
AMBIGUOUS = Puzzle.from_clues([[1, 1], [1, 1], [2]], [[3], [1], [1], [1]])
IMPOSSIBLE = Puzzle.from_clues([[2], []], [[2], []])
COLOURED = Puzzle.from_picture(["abb", "a.a"], palette={"a": "#cc0000", "b": "#0000cc"})
BOX = Puzzle.from_picture([["##", "#."], ["#.", ".."]])

# Sixty blocks cannot share 59 columns. The hidden clue hides the totals, and search needs ages.
ENDLESS = Puzzle.from_clues([[1]] * 60 + [None], [[1]] * 59 + [[]])
