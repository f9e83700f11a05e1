import itertools
import os
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import Any

import click

from satgram.cli import options
from satgram.cli.output import Progress, json_line, note
from satgram.cli.saving import save, target_format, write_out
from satgram.create.canvas import STYLES, SYMMETRIES
from satgram.create.generating import GENERATED_DIFFICULTIES, Recipe, distinct, numbered_puzzle
from satgram.formats.native import to_json
from satgram.model.errors import SatgramError
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options

TRIES = 3  # for a puzzle whose worker dies


@click.command("generate")
@click.argument("size", callback=options.converter(options.parse_size))
@click.option("--count", type=options.POSITIVE, default=1, metavar="N", help="How many puzzles.")
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
@click.option(
    "--difficulty",
    type=click.Choice(GENERATED_DIFFICULTIES, case_sensitive=False),
    help="Default: any that needs no guessing.",
)
@click.option("--density", type=float, metavar="P", help="Share of inked cells (about 0.5).")
@click.option("--colors", type=options.POSITIVE, default=1, metavar="K", help="Number of inks.")
@click.option("--style", type=click.Choice(STYLES), default="shapes", help="Default: shapes.")
@click.option(
    "--symmetry",
    type=click.Choice(list(SYMMETRIES)),
    default="none",
    help="Left-right mirror, both mirrors, or a half turn.",
)
@options.to
@options.output("Write to this file, in the format of its suffix.")
@options.as_json
@options.timeout
@options.jobs
@options.backend
@options.encoding
def command(size: Shape, count: int, seed: int | None, **rest: Any) -> None:
    """Make puzzles that have exactly one solution.

    SIZE is WIDTHxHEIGHT, or WIDTHxHEIGHTxDEPTH. The output is native JSON, one puzzle a line.

    \b
    Examples:
      satgram generate 15x15 | satgram solve -
      satgram generate 20x20 --count 100 --difficulty medium -o book.json
    """
    output = rest["output"]
    format = target_format(output, rest["to"], rest["as_json"]) or "json"
    shape = size * 2 if len(size) == 1 else size
    recipe = Recipe(shape, *(rest[field] for field in Recipe._fields[1:])).validated()
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
        note(f"seed {seed}")
    search = options.search_options(rest | {"seed": seed})
    progress = Progress(lambda: count)
    kept = []
    with closing(_candidates(recipe, search, rest["jobs"])) as candidates, closing(progress):
        for done, puzzle in enumerate(distinct(candidates, count), 1):
            progress.close()
            if format == "json" and output is None:
                write_out(None, [f"{json_line(to_json(puzzle))}\n".encode()])
            else:
                kept.append(puzzle)
            progress.show(done)
    if kept:
        save(kept, output, format)


def _candidates(recipe: Recipe, search: Options, jobs: int) -> Generator[Puzzle, None, None]:
    tasks = (partial(numbered_puzzle, recipe, search, number) for number in itertools.count())
    if jobs == 1:
        yield from (task() for task in tasks)
        return
    from satgram.batch import run_in_order

    with closing(run_in_order(tasks, jobs, search["timeout"], tries=TRIES)) as outcomes:
        for puzzle, _ in outcomes:
            if isinstance(puzzle, SatgramError):
                raise puzzle
            yield puzzle
