from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Unpack

import click

from satgram.analysis.hints import TIMED_OUT, Hint, walk_through
from satgram.analysis.reasons import finished_blocks
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.inputs import bytes_of, grid_for
from satgram.cli.output import drawn, say
from satgram.cli.run import Run
from satgram.model.picture import cell_at
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options


class _Walk(NamedTuple):
    hints: list[Hint]

    @property
    def verdict(self) -> Verdict:
        return self.hints[-1].verdict


@click.command("hint")
@options.one_file
@click.option("--all", "whole", is_flag=True, help="Walk through the whole solve.")
@options.search
def command(file: str, whole: bool, given: str | None, **common: Any) -> int:
    """Show the easiest next step and its reason.

    Put your marks so far in a text file for --given: # filled, x or . blank, ? open.

    \b
    Example:
      satgram hint puzzle.non --given marks.txt
    """
    # The marks are not part of the puzzle here: they may be wrong.
    run = Run([file], given=None, **common)
    marks = None if given is None else (bytes_of(given), given)
    for item, puzzle, walk in run.answers(partial(_walk, marks, whole), _Walk([TIMED_OUT])):
        if run.as_json:
            steps = [{"cells": hint.cells, "reason": hint.reason} for hint in walk.hints[:-1]]
            cells = [cell for hint in walk.hints for cell in hint.cells]
            run.record(
                cells=cells, reason=walk.hints[-1].reason, **{"steps": steps} if whole else {}
            )
            continue
        if run.several:
            say(item.label)
        for number, hint in enumerate(walk.hints, 1):
            say(f"{number}. " * (whole and hint.verdict is Verdict.HINT) + hint.reason)
            if hint.marks:
                highlight = {cell_at(puzzle.shape, list(map(int, at))) for *at, _ in hint.cells}
                ticked = set(finished_blocks(puzzle, hint.marks))
                gap = "\n" * (run.several or number < len(walk.hints))
                say(drawn(hint.marks, puzzle, highlight=highlight, ticked=ticked) + gap)
    return run.status


def _walk(
    grid: tuple[bytes, str] | None, whole: bool, puzzle: Puzzle, **search: Unpack[Options]
) -> _Walk:
    hints = walk_through(puzzle, grid and grid_for(puzzle, *grid), **search)
    return _Walk(list(islice(hints, None if whole else 1)))
