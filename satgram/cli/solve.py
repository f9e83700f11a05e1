"""This module is the command `solve`, which prints or saves the solutions of each puzzle."""

import os
from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import solve
from satgram.cli import options
from satgram.cli.output import Exit, complain, drawn, say
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.formats.pictures.triangle_drawings import has_plain_shapes, in_shapes
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use

EXAMPLE = os.path.join(os.path.dirname(__file__), "example.txt")
BARE_FORMATS = ("grid", "tournament")


@click.command("solve")
@click.argument("files", nargs=-1, type=options.PATH, metavar="FILE...")
@click.option("--example", is_flag=True, help="Solve the bundled Rosetta Code problems.")
@click.option("--limit", type=options.POSITIVE, default=1, metavar="N", help="Stop at N solutions.")
@click.option("--to", type=click.Choice(BARE_FORMATS), help="Print bare rows or a tournament file.")
@options.output("Write to a .txt, .json, .png, .svg, .pdf, .pbm, .non or .xml file.")
@options.search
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
    format, file = "json" if run.as_json else to or "drawing", None
    if output and output != "-":
        from satgram.cli.solution_file import SolutionFile

        file = SolutionFile(output, to, run.as_json)
        format, run.as_json, run.print_record = file.format, file.format == "json", file.add_record
    put = file.texts.append if file else say
    answers = run.answers(
        partial(solve, limit=limit),
        Result(Verdict.TIMEOUT),
        use=Use.ANSWER,
        check_first=file.check_room if file else None,
        single_output=output if format in ("png", "svg", "pbm") else None,
        doubts_on_top=format == "drawing",
    )
    for answer in answers:
        item, puzzle, result, *_ = answer
        if format == "json":
            from satgram.jobs import records

            run.print_record((records.of_solved_puzzle if file else records.of_solve)(answer))
        elif format == "drawing":
            say(_described(run, answer) + "\n" * run.several)
        else:
            if result.verdict is not Verdict.SOLVED:
                complain(f"{item.label}: {_failure(item, result)}")
            for picture in result.solutions:
                if format in BARE_FORMATS:
                    put(_bare(format, item, puzzle, picture, run.several or limit > 1))
                if file:
                    file.add_solution(puzzle, picture, is_only=limit == 1)
    if file:
        file.write(run)
    return run.status


def _described(run: Run, answer: Answer[Result]) -> str:
    """Return each solution drawn under a heading, for as many as the time limit allows."""
    item, puzzle, result, *_ = answer
    heading = f"{item.label} ({size_text(puzzle.shape)})"
    deadline = run.drawing_deadline(answer)
    parts: list[str] = []
    for number, picture in enumerate(result.solutions, 1):
        if parts and not deadline.seconds_left():
            result = replace(result, verdict=Verdict.TIMEOUT)
            run.worsen(Exit.OUT_OF_TIME)
            break
        numbering = f", solution {number}" if len(result.solutions) > 1 else ""
        parts.append(f"{heading}{numbering}\n{drawn(picture, puzzle)}")
    if result.verdict is not Verdict.SOLVED:
        parts.append(f"{heading}: {_failure(item, result)}")
    return "\n\n".join(parts)


def _failure(item: Item, result: Result) -> str:
    if result.verdict is Verdict.NONE:
        return no_solution(result.message, item)
    return "out of time; there may be more solutions" if result.solutions else OUT_OF_TIME


def _bare(format: str, item: Item, puzzle: Puzzle, picture: Picture, spaced: bool) -> str:
    """Return a solution as bare rows, with an empty line after if `spaced`, or for a tournament."""
    if format == "grid":
        rows = in_shapes(picture) if has_plain_shapes(puzzle) else str(picture)
        return rows + "\n" * spaced
    from satgram.formats.tournament import number_of, solution_text

    return solution_text(number_of(puzzle, item.number), picture).removesuffix("\n")
