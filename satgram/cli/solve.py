import os
from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import solve
from satgram.checker import with_a_goal
from satgram.cli import options
from satgram.cli.output import Exit, complain, drawn, say, suffix_of
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.formats import serialize
from satgram.formats.pictures.triangle_drawings import has_plain_shapes, in_shapes
from satgram.formats.writing import check_room_for, dropped_by_bare_rows
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.errors import SatgramError
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use

EXAMPLE = os.path.join(os.path.dirname(__file__), "example.txt")

# These are the kinds of output, beside "json" and the "drawing" for a terminal.
BARE = ("grid", "tournament")
PAGES = ("png", "svg", "pdf")
PUZZLE_FILES = ("pbm", "non", "xml")


@click.command("solve")
@click.argument("files", nargs=-1, type=options.PATH, metavar="FILE...")
@click.option("--example", is_flag=True, help="Solve the bundled Rosetta Code problems.")
@click.option("--limit", type=options.POSITIVE, default=1, metavar="N", help="Up to N solutions.")
@click.option(
    "--to",
    type=click.Choice(BARE),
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
    answers = run.answers(
        partial(solve, limit=limit),
        Result(Verdict.TIMEOUT),
        use=Use.ANSWER,
        check_first=partial(_check_room, kind) if kind in (*PAGES, *PUZZLE_FILES) else None,
        single_output=output if kind in ("png", "svg", "pbm") else None,
        doubts_on_top=kind == "drawing",
    )
    for answer in answers:
        item, puzzle, result, *_ = answer
        if kind == "json":
            run.print_record((records.of_solved_puzzle if output else records.of_solve)(answer))
        elif kind == "drawing":
            say(_described(run, answer) + "\n" * run.several)
        else:
            if result.verdict is not Verdict.SOLVED:
                complain(f"{item.label}: {_failure(item, result)}")
            for picture in result.solutions:
                if kind in BARE:
                    run.emit(_bare(kind, item, puzzle, picture, run.several or limit > 1))
                elif kind in PUZZLE_FILES and limit == 1:
                    solved.append(with_a_goal(puzzle, picture))
                else:
                    solved.append(replace(puzzle, goal=picture))
            if kind in BARE and output and result.solutions:
                solved.append(puzzle)
    if output and text:
        _write_text(output, kind, text, solved)
    elif output and solved:
        _write_pictures(run, output, kind, solved)
    return run.status


def _described(run: Run, answer: Answer[Result]) -> str:
    """Draw each solution under a heading, for as long as the time limit allows."""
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


def _output_kind(output: str | None, to: str | None, as_json: bool) -> str:
    if to and as_json:
        raise click.UsageError("Use either --to or --json.")
    if output is None:
        return "json" if as_json else to or "drawing"
    suffix = suffix_of(output)
    kinds = {"json": "json", "jsonl": "json", "txt": "grid", "": "grid", "pbn": "xml"}
    kinds |= {name: name for name in (*PAGES, *PUZZLE_FILES)}
    kind = kinds.get(suffix)
    if to or as_json:
        if kind in (None, "grid", "json" if as_json else None):
            return to or "json"
        raise click.UsageError(f"A .{suffix} file cannot hold what --to or --json asks for.")
    if kind is None:
        known = ", ".join(f".{name}" for name in kinds if name)
        raise SatgramError(f"a solution cannot be written as .{suffix}; use {known}", source=output)
    return kind


def _check_room(kind: str, puzzle: Puzzle) -> None:
    if kind in PAGES:
        from satgram.render.document import check_drawable

        check_drawable(kind, puzzle)
    else:
        check_room_for(kind, puzzle)


def _bare(kind: str, item: Item, puzzle: Puzzle, picture: Picture, spaced: bool) -> str:
    if kind == "grid":
        rows = in_shapes(picture) if has_plain_shapes(puzzle) else str(picture)
        return rows + "\n" * spaced
    from satgram.formats.tournament import number_of, solution_text

    return solution_text(number_of(puzzle, item.number), picture).removesuffix("\n")


def _write_text(output: str, kind: str, text: list[str], solved: list[Puzzle]) -> None:
    from satgram.cli.saving import warn_of_dropped, write_out

    dropped = []
    for puzzle in solved:
        shows_kind = kind == "grid" and has_plain_shapes(puzzle)
        dropped += dropped_by_bare_rows(puzzle, shows_kind=shows_kind)
    warn_of_dropped(kind, list(dict.fromkeys(dropped)))
    write_out(output, (f"{part}\n".encode() for part in text))


def _write_pictures(run: Run, output: str, kind: str, solved: list[Puzzle]) -> None:
    from satgram.cli.saving import warn_of_dropped, warn_of_missing_letters, write_out

    if kind in PUZZLE_FILES:
        written = run.drawn_in_time(partial(serialize, solved, kind), output)
        warn_of_dropped(kind, written.dropped)
        write_out(output, [written.data])
        return
    from satgram.render.document import Sheet, render_pages

    sheets = [Sheet(puzzle, puzzle.goal) for puzzle in solved]
    draw = partial(render_pages, sheets, kind, solved=True)
    write_out(output, [run.drawn_in_time(draw, output)])
    warn_of_missing_letters(solved, kind)
