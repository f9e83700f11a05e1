"""This module is the command `hint`, which shows a player's easiest next step and its reason."""

from functools import partial
from textwrap import fill
from typing import Any

import click

from satgram.analysis.human.hints import TIMED_OUT, Hint
from satgram.analysis.human.reasons import finished_blocks, places_along
from satgram.analysis.human.step import WITHIN_ONE_LINE
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.inputs import bytes_of
from satgram.cli.marks import show_marks
from satgram.cli.output import complain, drawn, say, say_record, suffix_of, text_style
from satgram.cli.run import Display, Run
from satgram.cli.saving import write_out
from satgram.jobs import records
from satgram.jobs.job import Answer
from satgram.jobs.sketches import case_sketches, cells_of, outcome_sketch
from satgram.jobs.walk import LEVELS, Walk, walk
from satgram.model.errors import SatgramError
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.terminal.sketches import draw_sketch
from satgram.scanning.policy import Use

COLUMNS = 80


@click.command("hint")
@options.one_file
@click.option("--all", "whole", is_flag=True, help="Walk through the whole solve.")
@click.option(
    "--level",
    type=click.Choice(LEVELS),
    default="cells",
    help="Say only where to look, or also why, or also which cells to mark.",
)
@options.output("Also draw the step, as a .png or .svg file.")
@options.search_with_hidden_solver
def command(
    file: str, whole: bool, level: str, output: str | None, given: str | None, **common: Any
) -> int:
    """Show the easiest next step and its reason.

    Put your marks so far in a text file for --given: # filled, x or . blank, ? open.
    Without it, a photograph or a saved scan goes on from the marks that were read in it.

    \b
    Example:
      satgram hint puzzle.non --given marks.txt
    """
    if output and suffix_of(output) not in ("png", "svg"):
        raise SatgramError("a hint is drawn as a .png or an .svg file", source=output)
    if output and whole:
        raise SatgramError("a picture holds one step; leave out --all", source=output)
    # The marks are not part of the puzzle here: they may be wrong.
    run = Run([file], given=None, **common)
    marks = None if given is None else (bytes_of(given), given)
    describe = None if run.as_json else partial(_described, whole)
    work, report = partial(walk, marks, whole, level, describe), partial(_report, whole, not marks)
    timed_out = Walk([TIMED_OUT], [TIMED_OUT.reason])
    if not output:
        on_top = not run.as_json
        return run.report_each(work, timed_out, report, use=Use.ANSWER, doubts_on_top=on_top)
    for answer in run.answers(work, timed_out, use=Use.ANSWER, single_output=output):
        report(run.display, answer)
        _save_picture(output, answer.puzzle, answer.value.hints[0])
    return run.status


def _save_picture(path: str, puzzle: Puzzle, hint: Hint) -> None:
    """Draw each case of a hint and then its outcome, and write the picture to a file."""
    from satgram.render.figure.sketches import hint_figure
    from satgram.render.output.png import to_png
    from satgram.render.output.svg import to_svg

    if hint.verdict not in (Verdict.HINT, Verdict.MISTAKE):
        complain(f"{path} was not written, because there is no step to draw")
        return
    page = hint_figure(puzzle, [*case_sketches(puzzle, hint), outcome_sketch(puzzle, hint)])
    is_svg = suffix_of(path) == "svg"
    write_out(path, [to_svg(page, hint.nudge or hint.reason) if is_svg else to_png(page, True)])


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
    """Return a hint as text: its reason, its cases, the marks that it rests on, and the grid."""
    is_numbered = whole and hint.verdict is Verdict.HINT
    lines = [_filled(f"{number}. {hint.reason}" if is_numbered else hint.reason)]
    for sketch in case_sketches(puzzle, hint):
        lines += ["", *(_filled(sentence, hanging="   ") for sentence in sketch.sentences)]
        lines.append(draw_sketch(puzzle, sketch, text_style()))
    if hint.chain:
        lines.append("")
    if hint.rests_on and hint.technique in WITHIN_ONE_LINE:
        lines.append(_filled(f"It rests on the marks in {_places(puzzle, hint)}."))
    if hint.marks:
        lines.append(_drawing(puzzle, hint, hint.marks))
    return "\n".join(lines)


def _filled(text: str, hanging: str = "") -> str:
    return fill(
        text, COLUMNS, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )


def _drawing(puzzle: Puzzle, hint: Hint, marks: Picture) -> str:
    """Draw the marks, with the hint's cells and lines stressed and finished numbers ticked off."""
    highlight = cells_of(puzzle, hint.cells)
    ticked = set(finished_blocks(puzzle, marks))
    pointed = [(puzzle.geometry.axis_names.index(axis), index - 1) for axis, index in hint.lines]
    emphasis = {"highlight": highlight, "ticked": ticked, "pointed": pointed}
    return drawn(marks, puzzle, numbered=True, most_columns=COLUMNS, **emphasis)


def _places(puzzle: Puzzle, hint: Hint) -> str:
    """Return words for the marks that a hint in one line rests on, such as "columns 2 and 3"."""
    axis = puzzle.geometry.axis_names.index(hint.lines[0][0])
    cells = cells_of(puzzle, hint.rests_on)
    positions = [puzzle.geometry.number_through(axis, cell)[1] for cell in cells]
    return places_along(puzzle, axis, positions)
