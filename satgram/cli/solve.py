import os
from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import solve
from satgram.cli import options
from satgram.cli.output import complain, drawn, say, suffix_of
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.model.errors import SatgramError
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle

EXAMPLE = os.path.join(os.path.dirname(__file__), "example.txt")


@click.command("solve")
@click.argument("files", nargs=-1, type=options.PATH, metavar="FILE...")
@click.option("--example", is_flag=True, help="Solve the bundled Rosetta Code problems.")
@click.option("--limit", type=options.POSITIVE, default=1, metavar="N", help="Up to N solutions.")
@click.option(
    "--to",
    type=click.Choice(["grid", "tournament"]),
    help="Print bare rows, or a tournament's solution file.",
)
@options.output("Write to a .txt, .json, .png, .svg, .pdf, .pbm, .non or .xml file.")
@options.search
def command(
    files: tuple[str, ...],
    example: bool,
    limit: int,
    to: str | None,
    output: str | None,
    **common: Any,
) -> int:
    """Print a solution of each puzzle.

    FILE is a file, a folder, a Tatham ID, a puzz.link URL, or - for standard input.

    \b
    Examples:
      satgram solve --example
      satgram solve puzzle.non -o picture.png
    """
    if not files and not example:
        raise click.UsageError("Name a FILE, or try --example.")
    run = Run([*files, EXAMPLE] if example else files, **common)
    output = None if output == "-" else output
    kind = _output_kind(output, to, run.as_json)
    run.as_json = kind == "json"
    text: list[str] = []
    solved: list[Puzzle] = []
    if output:
        run.emit = text.append
    for answer in run.answers(partial(solve, limit=limit), Result(Verdict.TIMEOUT)):
        item, puzzle, result, *_ = answer
        if kind == "json":
            run.print_record(records.of_solve(answer))
        elif kind == "drawing":
            say(describe(item, puzzle, result) + "\n" * run.several)
        else:
            if result.verdict is not Verdict.SOLVED:
                complain(f"{item.label}: {_failure(item, result)}")
            for picture in result.solutions:
                if kind in ("grid", "tournament"):
                    run.emit(_bare(kind, item, puzzle, picture, run.several or limit > 1))
                else:
                    solved.append(replace(puzzle, goal=picture))
    if output and text:
        from satgram.cli.saving import write_out

        write_out(output, (f"{part}\n".encode() for part in text))
    elif output and solved:
        _write_pictures(output, kind, solved)
    return run.status


def describe(item: Item, puzzle: Puzzle, result: Result) -> str:
    heading = f"{item.label} ({size_text(puzzle.shape)})"
    parts = []
    for number, picture in enumerate(result.solutions, 1):
        numbering = f", solution {number}" if len(result.solutions) > 1 else ""
        parts.append(f"{heading}{numbering}\n{drawn(picture, puzzle)}")
    if result.verdict is not Verdict.SOLVED:
        parts.append(f"{heading}: {_failure(item, result)}")
    return "\n\n".join(parts)


def _failure(item: Item, result: Result) -> str:
    if result.verdict is Verdict.NONE:
        return no_solution(result.message, item)
    return "out of time; there may be more solutions" if result.solutions else OUT_OF_TIME


def _output_kind(output: str | None, to: str | None, as_json: bool) -> str:
    if to and as_json:
        raise click.UsageError("Use either --to or --json.")
    if output is None:
        return "json" if as_json else to or "drawing"
    suffix = suffix_of(output)
    kinds = {"json": "json", "jsonl": "json", "txt": "grid", "": "grid", "pbn": "xml"}
    kinds |= {name: name for name in ("png", "svg", "pdf", "pbm", "non", "xml")}
    kind = kinds.get(suffix)
    if to or as_json:
        if kind in (None, "grid", "json" if as_json else None):
            return to or "json"
        raise click.UsageError(f"A .{suffix} file cannot hold what --to or --json asks for.")
    if kind is None:
        known = ", ".join(f".{name}" for name in kinds if name)
        raise SatgramError(f"a solution cannot be written as .{suffix}; use {known}", source=output)
    return kind


def _bare(kind: str, item: Item, puzzle: Puzzle, picture: Picture, spaced: bool) -> str:
    if kind == "grid":
        return str(picture) + "\n" * spaced
    from satgram.formats.tournament import number_of, solution_text

    return solution_text(number_of(puzzle, item.number), picture).removesuffix("\n")


def _write_pictures(output: str, kind: str, solved: list[Puzzle]) -> None:
    from satgram.cli.saving import save, warn_of_missing_letters, write_out
    from satgram.render.document import PAGE_FORMATS, Sheet, render_pages

    if kind in PAGE_FORMATS:
        sheets = [Sheet(puzzle, puzzle.goal) for puzzle in solved]
        write_out(output, [render_pages(sheets, kind, solved=True)])
        warn_of_missing_letters(solved, kind)
    else:
        save(solved, output, kind)
