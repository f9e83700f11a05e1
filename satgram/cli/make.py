import os
import sys
from dataclasses import replace
from typing import Any

import click

from satgram.cli import options
from satgram.cli.inputs import bytes_of, only_puzzle
from satgram.cli.output import drawn, json_line, note, say, stats_text
from satgram.cli.saving import save, target_format, write_out
from satgram.create.making import Made, make
from satgram.jobs import records
from satgram.model.errors import SatgramError
from satgram.model.geometry import cell_name
from satgram.model.picture import Shape, cell_at, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural, well_formed

NAMED_CELLS = 40


@click.command("make")
@click.argument("picture", type=options.PATH, metavar="PICTURE_OR_PUZZLE")
@click.option(
    "--size",
    callback=options.converter(options.parse_size),
    metavar="SIZE",
    help="WIDTH, or WIDTHxHEIGHT with blank margins if needed.",
)
@click.option("--colors", type=options.POSITIVE, metavar="K", help="Number of inks.")
@click.option("--keep", is_flag=True, help="Change nothing; reveal a few given cells instead.")
@click.option("--title", help="The puzzle's title.")
@options.to
@options.output("Write to this file, in the format of its suffix.")
@options.as_json
@options.index
@options.format
@options.timeout
@options.backend
@options.seed
@options.encoding
@options.stats
def command(picture: str, size: Shape | None, colors: int | None, keep: bool, **rest: Any) -> None:
    """Turn a picture into a unique puzzle that needs no guessing.

    It takes a PNG, JPEG, GIF or PBM image, a text grid of # and ., or a puzzle with a goal.

    \b
    Example:
      satgram make horse.png --size 30 -o horse.json
    """
    output = None if rest["output"] == "-" else rest["output"]
    format = target_format(output, rest["to"], rest["as_json"]) or "json"
    source: bytes | Puzzle
    if rest["index"] or rest["format"]:
        _, source = only_puzzle(picture, rest["index"], rest["format"], None)
    else:
        source = bytes_of(picture)
    search = options.search_options(rest)
    try:
        made = make(source, size=size, colors=colors, keep=keep, **search)
    except SatgramError as error:
        error.source = picture
        raise
    name = "" if picture == "-" else os.path.splitext(os.path.basename(picture))[0]
    puzzle = replace(made.puzzle, title=well_formed(rest["title"] or made.puzzle.title or name))
    if format == "json":
        record = records.of_made(replace(made, puzzle=puzzle), search["stats"])
        write_out(output, [f"{json_line(record)}\n".encode()])
    else:
        save([puzzle], output, format)
    _show_changes(made, draw=output is not None and sys.stdout.isatty())
    if stats := search["stats"]:
        note(stats_text(stats))


def _show_changes(made: Made, draw: bool) -> None:
    puzzle = made.puzzle
    verb = "revealed" if made.revealed else "changed"
    cells = [cell_at(puzzle.shape, place) for place in made.revealed or made.changed]
    if draw and puzzle.goal:
        say(drawn(puzzle.goal, highlight=set(cells)))
    names = [cell_name(puzzle.shape, cell) for cell in cells[:NAMED_CELLS]]
    if len(cells) > NAMED_CELLS:
        names.append("...")
    which = f": {'; '.join(names)}" if cells else ""
    amount = f"{plural(len(cells), 'cell')} ({len(cells) / puzzle.cell_count:.1%})"
    note(f"{size_text(puzzle.shape)}, unique; {verb} {amount}{which}")
