"""This module is the command `cnf`, which writes puzzles as DIMACS CNF."""

import json
import os
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

from satgram.analysis.dimacs import NothingToBlockError, export, is_trivial
from satgram.checker import fault_in
from satgram.cli import options
from satgram.cli.inputs import bytes_of, read_items, warn_of
from satgram.cli.output import Exit, complain, complain_of, status_of_error, suffix_of, worst_of
from satgram.cli.saving import numbered_name, write_out
from satgram.jobs.items import Item, grid_for
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.puzzle import require_certain_layout
from satgram.sat.export.dimacs import Export

NOTHING_TO_ENCODE = (
    "line logic decides every cell, which leaves nothing to encode; "
    "without --presolve the whole grid is encoded"
)
_MEANINGS_A_PIECE = 2000


@click.command("cnf")
@options.files
@click.option("--uniqueness", is_flag=True, help="Find a solution, and rule it out.")
@click.option("--exclude", type=options.PATH, metavar="GRID", help="Rule out this solution.")
@options.output("Write this file, or one file a puzzle in this folder. A .gz file is compressed.")
@click.option("--gzip", is_flag=True, help="Compress the files in the folder.")
@click.option(
    "--map",
    "map_output",
    type=options.PATH,
    metavar="FILE",
    help="Write what each variable means as JSON, to this file or folder.",
)
@options.selection
@options.encoding
@click.option("--presolve/--no-presolve", help="Apply line logic first. By default it is not.")
@options.max_clauses
@options.timeout
def command(
    files: tuple[str, ...], output: str | None, map_output: str | None, gzip: bool, **rest: Any
) -> int:
    """Write puzzles as DIMACS CNF.

    The models of the formula are the puzzle's solutions, one to one. With --uniqueness, the formula
    is unsatisfiable exactly if the puzzle is unique.

    \b
    Examples:
      satgram cnf puzzle.non -o puzzle.cnf.gz --map puzzle.json
      satgram cnf puzzles/ --uniqueness -o formulas --gzip
    """
    if rest["uniqueness"] and rest["exclude"]:
        raise click.UsageError("Use either --uniqueness or --exclude.")
    items = read_items(files, rest["index"], rest["format"], rest["given"])
    first = list(islice(items, 2))
    several = len(first) > 1
    folder = _folder(output, "-o", "cnf", several)
    map_folder = map_output and _folder(map_output, "--map", "json", several)
    if gzip and not folder:
        raise click.UsageError("--gzip is for a folder; end a file's name with .gz instead.")
    if map_output and not map_folder and _is_same_file(output or "-", map_output):
        raise click.UsageError("The formula and the map need a file each; see -o.")
    cnf_suffix = ".cnf.gz" if gzip or (folder or "").endswith(".gz") else ".cnf"
    marks = rest["exclude"] and bytes_of(rest["exclude"])
    status: int = Exit.YES
    for number, item in enumerate(chain(first, items), 1):
        warn_of(item)
        name = numbered_name(number, item)
        try:
            cnf = _export(item, marks, rest)
            write_out(_file_in(folder, name + cnf_suffix) or output, map(str.encode, cnf.text()))
            if map_output:
                write_out(_file_in(map_folder, f"{name}.json") or map_output, _map_of(cnf))
        except SatgramError as error:
            complain_of(item.placed(error))
            is_a_verdict = isinstance(error, NothingToBlockError)
            status = worst_of(status, Exit.NO if is_a_verdict else status_of_error(error))
            continue
        if rest["presolve"] and is_trivial(item.puzzle_or_raise()):
            complain(f"{item.place}: {NOTHING_TO_ENCODE}")
    return status


def _folder(output: str | None, flag: str, suffix: str, several: bool) -> str | None:
    """Return an output's name if it is to be a folder, and refuse one file for several puzzles."""
    if output and (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return output
    if several and (output in (None, "-") or suffix_of(output or "") == suffix):
        cause = f"there are several puzzles; pick one with --index, or give {flag} FOLDER"
        raise SatgramError(cause)
    return output if several else None


def _is_same_file(one: str, other: str) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _file_in(folder: str | None, name: str) -> str | None:
    """Make a folder and return the path of a file in it, or return None if there is no folder."""
    if not folder:
        return None
    os.makedirs(folder, exist_ok=True)
    return os.path.join(folder, name)


def _export(item: Item, marks: bytes | None, values: dict[str, Any]) -> Export:
    """Return an item's CNF, with a clause that rules out the grid in `marks` if there is one."""
    puzzle = item.puzzle_or_raise()
    require_certain_layout(puzzle)
    grid_name = values["exclude"]
    blocked = None if marks is None else grid_for(puzzle, marks, grid_name)
    cnf = export(
        puzzle,
        encoding=values["encoding"],
        presolve=values["presolve"],
        max_clauses=values["max_clauses"],
        deadline=Deadline.after(values["timeout"]),
        exclude=blocked,
        uniqueness=values["uniqueness"],
    )
    if blocked and (fault := fault_in(puzzle, blocked.cells)):
        complain(f"{grid_name}: warning: this is not a solution, so nothing is excluded: {fault}")
    return cnf


def _map_of(cnf: Export) -> Iterator[bytes]:
    """Yield the JSON of a formula's map in pieces, with a line for each variable."""
    meanings = map(json.dumps, cnf.numbering().meanings())
    yield f'{{"variables": [\n{next(meanings)}'.encode()
    while piece := "".join(f",\n{meaning}" for meaning in islice(meanings, _MEANINGS_A_PIECE)):
        yield piece.encode()
    yield b"\n]}\n"
