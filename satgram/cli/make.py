"""This module is the command `make`, which turns pictures into puzzles with a unique solution."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.analysis.human.grading import GENERATED_DIFFICULTIES
from satgram.cli import options
from satgram.cli.inputs import DOCUMENTS, bytes_of, files_in, only_puzzle
from satgram.cli.output import (
    complain,
    complain_of,
    drawn,
    json_line,
    note,
    say,
    say_record,
    stats_text,
    status_of_error,
    suffix_of,
    with_flags,
    worst_of,
)
from satgram.cli.progress import progress
from satgram.cli.saving import save, target_format, write_out, write_stacked
from satgram.create.made import Made
from satgram.create.make import check_request, make
from satgram.create.methods import KINDS
from satgram.create.symmetry import SYMMETRIES
from satgram.create.tiles import make_tiles, tile_name
from satgram.formats import parse_grid
from satgram.formats.writing import Needs, check_room
from satgram.jobs import records
from satgram.jobs.outcome import outcome_of
from satgram.model.counts import COUNTS
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK, SPARE_SYMBOLS, palette_from_map
from satgram.model.picture import cell_at, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural, well_formed
from satgram.sat.settings import Options

NAMED_CELLS = 40
ANY_SYMBOL = palette_from_map(dict.fromkeys(SPARE_SYMBOLS[:50] + "#", BLACK))
# `check_request` takes the options in CHECKED, in this order, and `make` takes all in PASSED_ON.
CHECKED = ("colors", "keep", "difficulty", "invert", "threshold", "palette", "crop")
PASSED_ON = (*CHECKED, "size", "lock", "symmetry", "kind")
size_option = partial(click.option, callback=options.converter(options.parse_size), metavar="SIZE")


def _box(text: str) -> list[int]:
    numbers = [number.strip() for number in text.split(",")]
    if len(numbers) != 4 or not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise SatgramError("give four whole numbers, as in 40,0,300,200")
    return list(map(int, numbers))


@click.command("make")
@options.file_arguments("sources", "SOURCE...")
@size_option(
    "--size",
    help="Set WIDTH, or WIDTHxHEIGHT with blank margins, or a triddler's side, or a solid's box.",
)
@size_option("--tile", help="Cut a sprite sheet into WIDTHxHEIGHT tiles, in their own colours.")
@click.option("--colors", type=options.POSITIVE, metavar="K", help="Use K inks.")
@options.palette
@click.option(
    "--crop",
    callback=options.converter(_box),
    metavar="LEFT,TOP,WIDTH,HEIGHT",
    help="Use only this part of an image, in pixels.",
)
@options.kind(KINDS)
@click.option("--keep", is_flag=True, help="Change nothing; reveal a few given cells instead.")
@options.difficulty(GENERATED_DIFFICULTIES)
@click.option("--invert", is_flag=True, help="Exchange ink and paper.")
@click.option("--threshold", type=float, metavar="T", help="Ink is what is darker than T (0-255).")
@click.option("--preview", type=options.PATH, metavar="PNG", help="Show source, result and edits.")
@click.option("--suggest", type=options.POSITIVE, metavar="N", help="Rank N edits of one cell.")
@click.option("--lock", type=options.PATH, metavar="GRID", help="Never change the cells marked #.")
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), help="Mirror or turn each change.")
@click.option("--title", help='Use this title instead of the name of the file, or "" for none.')
@options.puzzle_output
@options.index
@options.format
@options.timeout
@options.seed
@options.hidden_solver
def command(sources: tuple[str, ...], preview: str | None, **rest: Any) -> int:
    """Turn pictures into unique puzzles that need no guessing.

    A SOURCE is a PNG, JPEG, GIF, WebP, BMP, TIFF, SVG or PBM image, a text grid, a puzzle with a
    goal, a MagicaVoxel model (.vox), or a folder of those.

    \b
    Examples:
      satgram make horse.png --size 30 -o horse.json --preview horse-preview.png
      satgram make clip-art/ --size 20x20 --colors 4 -o book.json
      satgram make duck.vox --difficulty easy -o duck.json
      satgram make sprites.png --tile 16x16 --keep --to pack -o levels.json
    """
    output = None if rest["output"] == "-" else rest["output"]
    format = target_format(output, rest["to"], rest["as_json"]) or "json"
    check_request(*(rest[name] for name in CHECKED))
    if preview and suffix_of(preview) != "png":
        raise SatgramError("the name of a preview must end in .png", source=preview)
    if rest["tile"] and (rest["index"] or rest["format"]):
        raise click.UsageError("--tile is for images, and takes no --index or --format.")
    if lock := rest["lock"]:
        rest["lock"] = parse_grid(bytes_of(lock), ANY_SYMBOL, lock)
    paths = [path for source in sources for path in _paths(source)]
    is_one_of_many = len(paths) > 1 or rest["tile"]
    prints_records = format == "json" and output is None
    if format != "pack":
        check_room(format, Needs(shape=(1, 1), inks=1), len(paths))
    results, failures = [], []
    for done, path in enumerate(paths):
        if done:
            progress.count(done, lambda: len(paths))
        search = options.search_options(rest)
        for name, made in _outcomes(path, rest, search):
            if isinstance(made, SatgramError):
                made.source = name
                complain_of(made)
                if rest["as_json"] and prints_records and is_one_of_many:
                    say_record(records.of_file_error(name, made), made)
                failures.append(made)
                continue
            results.append((made, json_line(records.of_made(made, search["stats"]))))
            if prints_records:
                write_out(None, [f"{results[-1][1]}\n".encode()])
            _show_changes(name if is_one_of_many else "", made, output is not None)
            for warning in made.warnings:
                complain(f"{name}: warning: {with_flags(warning)}")
            if stats := search["stats"]:
                note(stats_text(stats))
    edited = sum(bool(made.changed) for made, _ in results)
    if rest["tile"] and edited and not rest["difficulty"]:
        note(f"changed {plural(edited, 'tile')} of {len(results)}; --keep reveals cells instead")
    if results and format != "json":
        save([made.puzzle for made, _ in results], output, format)
    elif results and output:
        write_out(output, [f"{line}\n".encode() for _, line in results])
    if results and preview:
        write_stacked(preview, [made.preview() for made, _ in results])
    return worst_of(*map(status_of_error, failures))


def _paths(source: str) -> list[str]:
    paths = list(files_in(source, DOCUMENTS)) if os.path.isdir(source) else [source]
    if not paths:
        raise SatgramError("the folder holds no pictures", source=source)
    return paths


def _outcomes(
    path: str, values: dict[str, Any], search: Options
) -> Iterator[tuple[str, Made | SatgramError]]:
    """Yield a name for messages and the puzzle or error, for a file or for each of its tiles."""
    if not values["tile"]:
        yield path, outcome_of(partial(_made_from, path, values, search)).value
        return
    title = well_formed(_stem(path) if values["title"] is None else values["title"])
    request = _request(values, search)
    tiles = outcome_of(lambda: make_tiles(bytes_of(path), values["tile"], title=title, **request))
    if isinstance(tiles.value, SatgramError):
        yield path, tiles.value
        return
    for row, column, made in tiles.value:
        yield tile_name(path, row, column), made


def _request(values: dict[str, Any], search: Options) -> dict[str, Any]:
    """Return the keyword arguments that the library's `make` takes for these options."""
    passed_on = {name: values[name] for name in PASSED_ON}
    return {**passed_on, "suggest": values["suggest"] or 0, **search}


def _stem(path: str) -> str:
    return "" if path == "-" else os.path.splitext(os.path.basename(path))[0]


def _made_from(path: str, values: dict[str, Any], search: Options) -> Made:
    source: bytes | Puzzle
    if values["index"] or values["format"]:
        source = only_puzzle(path, values["index"], values["format"])
    else:
        source = bytes_of(path)
    made = make(source, **_request(values, search))
    title = values["title"]
    if title is None:
        title = made.puzzle.title or _stem(path)
    return replace(made, puzzle=replace(made.puzzle, title=well_formed(title)))


def _show_changes(name: str, made: Made, draw: bool) -> None:
    """Report what was done to a picture to make it unique, and any edits that are suggested."""
    puzzle = made.puzzle
    verb = "revealed" if made.revealed else "changed"
    cells = [cell_at(puzzle.shape, place) for place in made.revealed or made.changed]
    if draw and sys.stdout.isatty() and puzzle.goal:
        say(drawn(puzzle.goal, highlight=set(cells), numbered=True))
    names = [puzzle.geometry.cell_name(cell) for cell in cells[:NAMED_CELLS]]
    if len(cells) > NAMED_CELLS:
        names.append("...")
    which = f": {'; '.join(names)}" if cells else ""
    amount = f"{plural(len(cells), 'cell')} ({len(cells) / puzzle.geometry.cells_inside:.1%})"
    changes = [f"lost {plural(len(made.lost_colors), 'colour')}"] if made.lost_colors else []
    if puzzle.clue_kind == COUNTS:  # A puzzle of counts hides clues, and changes no cell.
        hidden = sum(line.clue is None for line in puzzle.lines)
        changes.append(f"hid {hidden:,} of {plural(len(puzzle.lines), 'clue')}")
    if cells or not changes:
        changes.append(f"{verb} {amount}{which}")
    summary = f"{size_text(puzzle.shape)}, unique; {'; '.join(changes)}"
    note(f"{name}: {summary}" if name else summary)
    for rank, edit in enumerate(made.suggestions or (), 1):
        place = puzzle.geometry.cell_name(cell_at(puzzle.shape, edit.cell))
        note(f"{rank:3}. make {place} {edit.symbol}, which leaves {plural(edit.open, 'cell')} open")
