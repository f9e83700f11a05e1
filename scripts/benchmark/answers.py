"""This module reads what a contestant printed, and checks it against the clues."""

import json
import re
from collections.abc import Iterator

from satgram import Puzzle
from satgram.checker import fault_in
from satgram.model.picture import picture_from_rows

_SYMBOLS = str.maketrans("X10", "##.", " \t")


def verdicts(output: str, puzzles: list[Puzzle]) -> list[str]:
    """Return the verdict that a program's output gives for each puzzle.

    A verdict is "unique", "multiple", "solved" or "none". It is "wrong" if a picture breaks the
    clues, and "no answer" if the output has nothing for that puzzle.
    """
    found = [
        "wrong" if any(_is_wrong(puzzle, rows) for rows in pictures) else verdict
        for puzzle, (verdict, pictures) in zip(puzzles, _answers(output, puzzles), strict=False)
    ]
    return found + ["no answer"] * (len(puzzles) - len(found))


def _is_wrong(puzzle: Puzzle, rows: list[str]) -> bool:
    return fault_in(puzzle, picture_from_rows(rows, puzzle.palette).cells) is not None


def _answers(output: str, puzzles: list[Puzzle]) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield the verdict and the pictures that a program's output holds for each puzzle.

    The output may be satgram's JSON, or rows of # X 1 and . 0 under optional $n headings.
    """
    if output.startswith("{"):
        for line in output.split("\n")[:-1]:
            record = json.loads(line)
            failed = record["verdict"] in ("error", "timeout")
            yield "no answer" if failed else record["verdict"], record.get("solutions", [])
        return
    parts = re.split(r"(?m)^\$\d+\s*$", output)
    for puzzle, text in zip(puzzles, parts[1:] or parts, strict=False):
        lines = [line.translate(_SYMBOLS) for line in text.splitlines()]
        rows = [line for line in lines if len(line) == puzzle.width and not line.strip("#.")]
        pictures = [rows[at : at + puzzle.height] for at in range(0, len(rows), puzzle.height)]
        said = [word for word in ("multiple", "unique") if word in text.lower()]
        if pictures:
            yield [*said, "solved"][0], pictures
        else:
            yield "none" if "no solution" in text.lower() else "no answer", []
