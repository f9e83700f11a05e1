"""This module writes the folder of `check --proof`, and replaces only satgram's own files."""

import re
from itertools import takewhile
from pathlib import Path

from satgram.analysis.dimacs import puzzle_in
from satgram.analysis.proof import Proof
from satgram.checker import fault_in
from satgram.cli.output import complain
from satgram.cli.saving import write_out
from satgram.jobs.items import grid_for
from satgram.jobs.outcome import outcome_of
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle

FIRST, SECOND, CNF, DRAT = "solution.txt", "solution2.txt", "puzzle.cnf", "proof.drat"


def write_evidence(name: str, proof: Proof) -> None:
    """Write a proof's solutions, CNF and DRAT to a folder, and remove outdated evidence."""
    folder = Path(name)
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [[f"{picture}\n"] for picture in proof.result.solutions] + [None, None]
    contents = {
        FIRST: pictures[0],
        SECOND: pictures[1],
        CNF: proof.cnf and proof.cnf.lines(),
        DRAT: proof.drat and [proof.drat],
    }
    ours = _earlier_evidence(folder)
    for file in (folder / file for file in contents if file not in ours):
        if file.exists() and contents[file.name] != [_text(file)]:
            if contents[file.name]:
                cause = "satgram did not write this file, and will not replace it"
                raise SatgramError(cause, source=str(file))
            complain(f"{file}: warning: this file is not part of the evidence")
    for file_name, parts in contents.items():
        if parts:
            write_out(str(folder / file_name), map(str.encode, parts))
        elif file_name in ours:
            # This file backed an earlier verdict, and would now mislead.
            (folder / file_name).unlink()


def _earlier_evidence(folder: Path) -> set[str]:
    """Return the names of the files in a folder whose contents are evidence for some verdict."""
    first, second = _text(folder / FIRST), _text(folder / SECOND)
    ours = set()
    if first != second and _row_clues(first) == _row_clues(second) and "." in first:
        ours |= {FIRST, SECOND}
    if (folder / CNF).is_file() and (folder / DRAT).is_file():
        with open(folder / CNF, errors="replace") as file:
            comments = "".join(takewhile(lambda line: line.startswith("c "), file))
        if isinstance(puzzle := outcome_of(lambda: puzzle_in(comments)).value, Puzzle):
            ours |= {CNF, DRAT, FIRST} if _solves(first, puzzle) else {CNF, DRAT}
    return ours


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""


def _row_clues(picture: str) -> list[list[str]]:
    return [[run[0] for run in re.finditer(r"([^.])\1*", row)] for row in picture.split("\n")]


def _solves(text: str, puzzle: Puzzle) -> bool:
    """Return whether a text is a solution of the puzzle, exactly as satgram would write it."""
    picture = outcome_of(lambda: grid_for(puzzle, text.encode(), FIRST)).value
    if isinstance(picture, SatgramError):
        return False
    return text == f"{picture}\n" and not fault_in(puzzle, picture.cells)
