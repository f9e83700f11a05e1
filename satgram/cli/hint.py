"""This module is the command `hint`, which shows a player's easiest next step and its reason."""

from functools import partial
from typing import Any

import click

from satgram.analysis.human.hints import TIMED_OUT, Hint
from satgram.analysis.human.link import Marked
from satgram.analysis.human.reasons import finished_blocks, places_along
from satgram.analysis.human.step import WITHIN_ONE_LINE
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.inputs import bytes_of
from satgram.cli.marks import show_marks
from satgram.cli.output import drawn, say, say_record
from satgram.cli.run import Display, Run
from satgram.jobs import records
from satgram.jobs.job import Answer
from satgram.jobs.walk import LEVELS, Walk, walk
from satgram.model.picture import Picture, cell_at
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use


@click.command("hint")
@options.one_file
@click.option("--all", "whole", is_flag=True, help="Walk through the whole solve.")
@click.option(
    "--level",
    type=click.Choice(LEVELS),
    default="cells",
    help="Say only where to look, or also why, or also which cells to mark.",
)
@options.search_with_hidden_solver
def command(file: str, whole: bool, level: str, given: str | None, **common: Any) -> int:
    """Show the easiest next step and its reason.

    Put your marks so far in a text file for --given: # filled, x or . blank, ? open.
    Without it, a photograph or a saved scan goes on from the marks that were read in it.

    \b
    Example:
      satgram hint puzzle.non --given marks.txt
    """
    # The marks are not part of the puzzle here: they may be wrong.
    run = Run([file], given=None, **common)
    marks = None if given is None else (bytes_of(given), given)
    describe = None if run.as_json else partial(_described, whole)
    return run.report_each(
        partial(walk, marks, whole, level, describe),
        Walk([TIMED_OUT], [TIMED_OUT.reason]),
        partial(_report, whole, not marks),
        use=Use.ANSWER,
        doubts_on_top=not run.as_json,
    )


def _report(whole: bool, shows_marks: bool, display: Display, answer: Answer[Walk]) -> None:
    if display.as_json:
        say_record(records.of_walk(answer, whole=whole))
        return
    if shows_marks and answer.puzzle.marks:
        show_marks(answer.puzzle.marks)
    if display.several:
        say(answer.item.label)
    say("\n\n".join(answer.value.texts) + "\n" * display.several)


def _described(whole: bool, puzzle: Puzzle, number: int, hint: Hint) -> str:
    """Return a hint as text: its reason, its chain, the marks that it rests on, and the grid."""
    is_numbered = whole and hint.verdict is Verdict.HINT
    lines = [f"{number}. {hint.reason}" if is_numbered else hint.reason]
    lines += [f"  {step}) {link.reason}" for step, link in enumerate(hint.chain, 1)]
    if hint.rests_on and hint.technique in WITHIN_ONE_LINE:
        lines.append(f"It rests on the marks in {_places(puzzle, hint)}.")
    if hint.marks:
        lines.append(_drawing(puzzle, hint, hint.marks))
    return "\n".join(lines)


def _drawing(puzzle: Puzzle, hint: Hint, marks: Picture) -> str:
    """Draw the marks, with the hint's cells and lines stressed and finished numbers ticked off."""
    highlight = _cells(puzzle, hint.cells)
    ticked = set(finished_blocks(puzzle, marks))
    pointed = [(puzzle.geometry.axis_names.index(axis), index - 1) for axis, index in hint.lines]
    return drawn(marks, puzzle, highlight=highlight, ticked=ticked, pointed=pointed, numbered=True)


def _places(puzzle: Puzzle, hint: Hint) -> str:
    """Return words for the marks that a hint in one line rests on, such as "columns 2 and 3"."""
    axis = puzzle.geometry.axis_names.index(hint.lines[0][0])
    positions = [puzzle.geometry.number_through(axis, c)[1] for c in _cells(puzzle, hint.rests_on)]
    return places_along(puzzle, axis, positions)


def _cells(puzzle: Puzzle, marked: Marked) -> set[int]:
    return {cell_at(puzzle.shape, list(map(int, place))) for *place, _ in marked}
