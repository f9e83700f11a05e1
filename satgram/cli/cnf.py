"""This module is the command `cnf`, which writes puzzles as DIMACS CNF."""

import os
from itertools import chain, islice
from typing import Any

import click

from satgram.analysis.dimacs import export, is_trivial
from satgram.checker import fault_in
from satgram.cli import options
from satgram.cli.inputs import bytes_of, read_items, warn_of
from satgram.cli.output import Exit, complain, complain_of, suffix_of
from satgram.cli.saving import numbered_name, write_out
from satgram.jobs.items import Item, grid_for
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle, require_certain_layout
from satgram.sat.dimacs import Export

NOTHING_TO_ENCODE = (
    "line logic decides every cell, which leaves nothing to encode; "
    "--no-presolve encodes the whole grid"
)


@click.command("cnf")
@options.files
@click.option("--exclude", type=options.PATH, metavar="GRID", help="Rule out this solution.")
@options.output("Write this file, or one file a puzzle in this folder. A .gz file is compressed.")
@click.option("--gzip", is_flag=True, help="Compress the files in the folder.")
@options.selection
@options.encoding
def command(files: tuple[str, ...], output: str | None, gzip: bool, **rest: Any) -> int:
    """Write puzzles as DIMACS CNF.

    The models of the formula are the puzzle's solutions, one to one.

    \b
    Examples:
      satgram cnf puzzle.non -o puzzle.cnf.gz
      satgram cnf puzzles/ -o formulas --gzip
    """
    items = read_items(files, rest["index"], rest["format"], rest["given"])
    first = list(islice(items, 2))
    folder = _folder(output, several=len(first) > 1)
    if gzip and not folder:
        raise click.UsageError("--gzip is for a folder; end a file's name with .gz instead.")
    marks = rest["exclude"] and bytes_of(rest["exclude"])
    status = Exit.YES
    for number, item in enumerate(chain(first, items), 1):
        warn_of(item)
        try:
            cnf = _export(item, marks, rest)
        except SatgramError as error:
            complain_of(item.placed(error))
            status = Exit.BAD_INPUT
            continue
        if folder:
            os.makedirs(folder, exist_ok=True)
            suffix = ".cnf.gz" if gzip or folder.endswith(".gz") else ".cnf"
            output = os.path.join(folder, numbered_name(number, item) + suffix)
        write_out(output, map(str.encode, cnf.text()))
        if not rest["no_presolve"] and isinstance(item.puzzle, Puzzle) and is_trivial(item.puzzle):
            complain(f"{item.place}: {NOTHING_TO_ENCODE}")
    return status


def _folder(output: str | None, several: bool) -> str | None:
    """Return the output's name if it is to be a folder, and refuse one file for several puzzles."""
    if output and (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return output
    if several and (output in (None, "-") or suffix_of(output or "") == "cnf"):
        raise SatgramError("there are several puzzles; pick one with --index, or give -o FOLDER")
    return output if several else None


def _export(item: Item, marks: bytes | None, values: dict[str, Any]) -> Export:
    """Return an item's CNF, with a clause that rules out the grid in `marks` if there is one."""
    puzzle = item.puzzle_or_raise()
    require_certain_layout(puzzle)
    grid_name = values["exclude"]
    blocked = None if marks is None else grid_for(puzzle, marks, grid_name)
    cnf = export(
        puzzle,
        encoding=values["encoding"],
        exclude=blocked,
        presolve=not values["no_presolve"],
        max_clauses=values["max_clauses"],
    )
    if blocked and (fault := fault_in(puzzle, blocked.cells)):
        complain(f"{grid_name}: warning: this is not a solution, so nothing is excluded: {fault}")
    return cnf
