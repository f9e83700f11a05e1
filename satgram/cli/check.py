"""This module is the command `check`, which says whether each puzzle has a unique solution."""

import os
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import check
from satgram.cli import options
from satgram.cli.output import Exit, complain, drawn, say, say_record, suffix_of
from satgram.cli.progress import progress
from satgram.cli.run import OUT_OF_TIME, Display, Run, no_solution
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.picture import UNDECIDED, cell_at
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural


@click.command("check")
@options.files
@click.option("--show", is_flag=True, help="Draw the solution, or two that differ.")
@click.option("--where", is_flag=True, help="Mark exactly the cells on which solutions differ.")
@click.option("--proof", type=options.PATH, metavar="DIR", help="Write checkable evidence here.")
@options.output("Draw the cells that --where finds in this .png or .svg file.")
@options.search
@options.solver_command
def command(
    files: tuple[str, ...],
    show: bool,
    where: bool,
    proof: str | None,
    output: str | None,
    **common: Any,
) -> int:
    """Say whether each puzzle has exactly one solution.

    \b
    Examples:
      satgram check puzzles/
      satgram check draft.non --where
    """
    if output and (not where or proof or suffix_of(output) not in ("png", "svg")):
        raise click.UsageError("-o takes a .png or .svg file, with --where and without --proof.")
    if proof and common["solver_command"]:
        raise click.UsageError("For another solver's proof, give it `satgram cnf --uniqueness`.")
    run = Run(files, **common)
    timed_out = Result(Verdict.TIMEOUT)
    report = partial(_report, show, where)
    if proof is None:
        # A worker process has no terminal to report to.
        tell = _show_progress if where and run.jobs == 1 else None
        work = partial(check, where=where, progress=tell, solver_command=common["solver_command"])
        if not output:
            return run.report_each(work, timed_out, report)
        check_first = partial(_check_drawable, output)
        for answer in run.answers(work, timed_out, check_first=check_first, single_output=output):
            run.worsen(report(run.display, answer))
            _write_picture(run, output, answer)
        return run.status

    from satgram.analysis.proof import Proof, prove
    from satgram.cli.evidence import write_evidence
    from satgram.cli.saving import numbered_name

    os.makedirs(proof, exist_ok=True)
    answers = run.answers(partial(prove, where=where), Proof(timed_out))
    for number, (item, puzzle, proved, seconds, stats) in enumerate(answers, 1):
        folder = os.path.join(proof, numbered_name(number, item)) if run.display.several else proof
        if proved.verdict is Verdict.TIMEOUT:
            folder = ""
        else:
            write_evidence(folder, proved)
        run.worsen(report(run.display, Answer(item, puzzle, proved.result, seconds, stats), folder))
    return run.status


def _report(
    show: bool, where: bool, display: Display, answer: Answer[Result], proof: str = ""
) -> int:
    """Print one puzzle's record or its text, and return NO if it has several solutions."""
    if display.as_json:
        from satgram.jobs import records

        say_record(records.of_check(answer, where=where, proof=proof))
    else:
        _describe(answer, show)
    return Exit.NO if answer.value.verdict is Verdict.MULTIPLE else Exit.YES


def _describe(answer: Answer[Result], show: bool) -> None:
    """Print one puzzle's verdict, with its solutions or its ambiguous cells if they are wanted."""
    item, puzzle, result, *_ = answer
    say(f"{item.label}: {_verdict_text(item, result)}")
    if show and result.solutions:
        pairs = zip(result.solutions[0].cells, result.solutions[-1].cells, strict=True)
        differing = {cell for cell, (one, other) in enumerate(pairs) if one != other}
        for picture in result.solutions:
            say(drawn(picture, puzzle, highlight=differing) + "\n")
    if result.common and result.verdict is Verdict.MULTIPLE:
        say(drawn(result.common, puzzle))
    elif result.varying:
        say(_partly_marked(puzzle, result))


def _check_drawable(output: str, puzzle: Puzzle) -> None:
    from satgram.render.document import check_drawable

    check_drawable(suffix_of(output), puzzle)


def _write_picture(run: Run, output: str, answer: Answer[Result]) -> None:
    from satgram.cli.saving import write_out
    from satgram.render.document import Sheet, render_pages

    if common := answer.value.common:
        sheet = Sheet(answer.puzzle, common, answer.value.verdict)
        draw = partial(render_pages, [sheet], suffix_of(output), solved=True)
        write_out(output, [run.drawn_in_time(draw, output)])
    else:
        complain(f"{output} was not written")


def _show_progress(so_far: Result) -> None:
    varying, undetermined = len(so_far.varying or ()), len(so_far.undetermined or ())
    progress.tell(f"ambiguous in {varying:,} cells so far; {undetermined:,} to go")


def _partly_marked(puzzle: Puzzle, result: Result) -> str:
    """Draw a solution with ? in each cell that varies, or that time ran out before settling."""
    varying = {cell_at(puzzle.shape, place) for place in result.varying or ()}
    undetermined = {cell_at(puzzle.shape, place) for place in result.undetermined or ()}
    cells = bytearray(result.solutions[0].cells)
    for cell in varying | undetermined:
        cells[cell] = UNDECIDED
    return drawn(puzzle.picture(cells), puzzle, highlight=varying)


def _verdict_text(item: Item, result: Result) -> str:
    if result.verdict is Verdict.UNIQUE:
        return f"unique; line logic alone is {'' if result.line_solvable else 'not '}enough"
    if result.verdict is Verdict.NONE:
        return no_solution(result.message, item)
    if result.common:
        cells = plural(result.common.cells.count(UNDECIDED), "cell")
        return f"multiple solutions; they differ in the {cells} marked ?"
    if result.verdict is Verdict.MULTIPLE:
        return "multiple solutions, so it is ambiguous"
    if result.varying:
        return (
            f"out of time while marking the cells; there are multiple solutions, which differ in "
            f"the {plural(len(result.varying), 'highlighted cell')} and perhaps in the "
            f"{len(result.undetermined or ()):,} others marked ?"
        )
    return f"out of time: {result.message}" if result.message else OUT_OF_TIME
