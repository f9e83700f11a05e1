"""This module is the command `render`, which draws puzzles as SVG, PNG, PDF or a playable page."""

from functools import partial
from typing import Any

import click

from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import Exit, complain, suffix_of, with_flags
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.cli.saving import warn_of_missing_letters, write_out
from satgram.jobs import records
from satgram.jobs.sheets import PreparedSheet, prepare_sheet
from satgram.model.errors import SatgramError
from satgram.render.document import PAGE_FORMATS, Sheet, check_drawable, render_pages
from satgram.render.slots import paper_size
from satgram.web.offline import playable_page

# An empty grid needs no solving, so its difficulty label must not hold up the printing.
LABEL_SECONDS = 5.0


@click.command("render")
@options.files
@options.output("Write this .svg, .png, .pdf or playable .html file.", required=True)
@click.option("--solution", is_flag=True, help="Draw the solution in the grid.")
@click.option("--answers", is_flag=True, help="Add answer pages to a PDF.")
@options.paper
@options.search_with_hidden_solver
def command(
    files: tuple[str, ...], output: str, solution: bool, answers: bool, paper: str, **common: Any
) -> int:
    """Draw puzzles for print or screen.

    In a PDF, several puzzles make a booklet.

    \b
    Examples:
      satgram render puzzle.non -o puzzle.svg
      satgram render book.json --answers -o book.pdf
    """
    format = suffix_of(output)
    if format not in (*PAGE_FORMATS, "html"):
        raise SatgramError("the name must end in .svg, .png, .pdf or .html", source=output)
    if format == "html" and (solution or answers):
        raise click.UsageError("A page to play shows no solution until it is solved.")
    paper_size(paper)
    needs_solutions = solution or answers
    if answers and format != "pdf":
        raise SatgramError(f"answer pages need PDF, since {format.upper()} has only one page")
    run = Run(files, default_timeout=None if needs_solutions else LABEL_SECONDS, **common)
    sheets, has_no_solution = [], False
    work = partial(prepare_sheet, needs_solutions)
    for answer in run.answers(
        work,
        PreparedSheet(Verdict.TIMEOUT),
        check_first=None if format == "html" else partial(check_drawable, format),
        single_output=output if format in ("svg", "png") else None,
    ):
        item, prepared = answer.item, answer.value
        sheets.append(prepared.sheet or Sheet(answer.puzzle))
        if run.as_json:
            run.print_record(records.of_sheet(answer))
        if prepared.verdict is Verdict.NONE:
            has_no_solution = True
            complain(f"{item.label}: {no_solution(prepared.message, item)}")
        elif prepared.verdict is Verdict.MULTIPLE:
            complain(f"{item.label}: warning: it has multiple solutions")
        elif prepared.verdict is Verdict.TIMEOUT:
            complain(f"{item.label}: {with_flags(prepared.message) or OUT_OF_TIME}")
    if run.status == Exit.BAD_INPUT or (run.status and needs_solutions):
        complain(f"{output} was not written")
        return run.status
    if format == "html" and has_no_solution:
        complain(f"{output} was not written, because a puzzle with no solution cannot be played")
        return Exit.NO
    if format == "html":
        write_out(output, [playable_page(sheets)])
        return Exit.YES
    draw = partial(render_pages, sheets, format, solved=solution, answers=answers, paper=paper)
    write_out(output, [run.drawn_in_time(draw, output)])
    warn_of_missing_letters((sheet.puzzle for sheet in sheets), format)
    return Exit.YES
