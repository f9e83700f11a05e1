"""This module is the command `solve`, which prints or saves the solutions of each puzzle."""

import os
from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import solve
from satgram.cli import options
from satgram.cli.output import Exit, complain, drawn, say, say_record
from satgram.cli.run import OUT_OF_TIME, Display, Run, no_solution, status_of
from satgram.formats.pictures.triangle_drawings import has_plain_shapes, in_shapes
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.picture import Picture, size_text
from satgram.scanning.policy import Use

EXAMPLE = os.path.join(os.path.dirname(__file__), "example.txt")
BARE_FORMATS = ("grid", "tournament")


@click.command("solve")
@options.file_arguments("files", "FILE...", required=False)
@click.option("--example", is_flag=True, help="Solve the bundled Rosetta Code problems.")
@click.option("--limit", type=options.POSITIVE, default=1, metavar="N", help="Stop at N solutions.")
@click.option("--to", type=click.Choice(BARE_FORMATS), help="Print bare rows or a tournament file.")
@options.output("Write to a .txt, .json, .png, .svg, .pdf, .pbm, .non or .xml file.")
@options.search
@options.solver_command
def command(files: tuple[str, ...], example: bool, limit: int, to: str | None, **rest: Any) -> int:
    """Print a solution of each puzzle.

    FILE is a file, a folder, a Tatham ID, a puzz.link URL, or - for standard input.

    \b
    Examples:
      satgram solve --example
      satgram solve puzzle.non -o picture.png
    """
    if not files and not example:
        raise click.UsageError("Name a FILE, or try --example.")
    run = Run([*files, EXAMPLE] if example else files, **rest)
    output = rest["output"]
    if to and run.as_json:
        raise click.UsageError("Use either --to or --json.")
    work = partial(solve, limit=limit, solver_command=rest["solver_command"])
    timed_out = Result(Verdict.TIMEOUT)
    if not output or output == "-":
        report = partial(_report, to, limit)
        is_drawn = not (to or run.as_json)
        return run.report_each(work, timed_out, report, use=Use.ANSWER, doubts_on_top=is_drawn)

    from satgram.cli.solution_file import SolutionFile, check_room
    from satgram.jobs import records

    file = SolutionFile(output, to, run.as_json)
    run.as_json, run.print_record = file.format == "json", file.add_record
    for answer in run.answers(
        work,
        timed_out,
        use=Use.ANSWER,
        check_first=partial(check_room, file.format),
        single_output=output if file.format in ("png", "svg", "pbm") else None,
    ):
        if run.as_json:
            file.add_record(records.of_solved_puzzle(answer))
            continue
        _complain_unless_solved(answer)
        for picture in answer.value.solutions:
            if file.format in BARE_FORMATS:
                is_spaced = run.display.several or limit > 1
                file.texts.append(_bare(file.format, answer, picture, is_spaced))
            file.add_solution(answer.puzzle, picture, is_only=limit == 1)
    file.write(run)
    return run.status


def _report(to: str | None, limit: int, display: Display, answer: Answer[Result]) -> int:
    """Print a puzzle's solutions as a record, in the bare format `to`, or else as drawings."""
    if display.as_json:
        from satgram.jobs import records

        say_record(records.of_solve(answer))
    elif to:
        _complain_unless_solved(answer)
        for picture in answer.value.solutions:
            say(_bare(to, answer, picture, display.several or limit > 1))
    else:
        return _draw(display, answer)
    return Exit.YES


def _draw(display: Display, answer: Answer[Result]) -> int:
    """Draw each solution under a heading, and return OUT_OF_TIME if the limit cuts that short."""
    item, puzzle, result, *_ = answer
    heading = f"{item.label} ({size_text(puzzle.shape)})"
    deadline = display.drawing_deadline(answer)
    parts: list[str] = []
    for number, picture in enumerate(result.solutions, 1):
        if parts and not deadline.seconds_left():
            result = replace(result, verdict=Verdict.TIMEOUT)
            break
        numbering = f", solution {number}" if len(result.solutions) > 1 else ""
        parts.append(f"{heading}{numbering}\n{drawn(picture, puzzle)}")
    if result.verdict is not Verdict.SOLVED:
        parts.append(f"{heading}: {_failure(item, result)}")
    say("\n\n".join(parts) + "\n" * display.several)
    return status_of(result.verdict)


def _complain_unless_solved(answer: Answer[Result]) -> None:
    if answer.value.verdict is not Verdict.SOLVED:
        complain(f"{answer.item.label}: {_failure(answer.item, answer.value)}")


def _failure(item: Item, result: Result) -> str:
    if result.verdict is Verdict.NONE:
        return no_solution(result.message, item)
    return "out of time; there may be more solutions" if result.solutions else OUT_OF_TIME


def _bare(format: str, answer: Answer[Result], picture: Picture, spaced: bool) -> str:
    """Return a solution as bare rows, with an empty line after if `spaced`, or for a tournament."""
    item, puzzle, *_ = answer
    if format == "grid":
        rows = in_shapes(picture) if has_plain_shapes(puzzle) else str(picture)
        return rows + "\n" * spaced
    from satgram.formats.tournament import number_of, solution_text

    return solution_text(number_of(puzzle, item.number), picture).removesuffix("\n")
