"""This module is the command `generate`, which makes new puzzles that have a unique solution."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import click

from satgram.analysis.human.grading import GENERATED_DIFFICULTIES
from satgram.cli import options
from satgram.cli.inputs import read_items, was_read
from satgram.cli.output import note, stats_text
from satgram.cli.progress import progress
from satgram.cli.saving import save, target_format
from satgram.create.families import FAMILIES, instances
from satgram.create.generate import Series, recipes_for
from satgram.create.methods import KINDS
from satgram.create.random.canvas import STYLES
from satgram.create.random.puzzles import Recipe
from satgram.create.symmetry import SYMMETRIES
from satgram.create.themes.subjects import THEMES
from satgram.formats.writing import check_room
from satgram.jobs.job import Job
from satgram.model.errors import SatgramError
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use


def _sizes(text: str) -> list[Shape]:
    return [options.parse_size(size.strip()) for size in text.split(",")]


def _difficulties(text: str) -> list[str]:
    return [level.strip().lower() for level in text.split(",")]


@click.command("generate")
@click.argument("size", callback=options.converter(_sizes))
@click.option(
    "--count", type=options.POSITIVE, metavar="N", help="Make N puzzles, and not one of each size."
)
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
@click.option(
    "--difficulty",
    callback=options.converter(_difficulties),
    metavar=f"[{'|'.join(GENERATED_DIFFICULTIES)}]",
    help="Aim for this grade, or share the count between several, as in easy,medium,hard. By "
    "default, any grade that needs no guessing will do.",
)
@click.option("--density", type=float, metavar="P", help="Ink this share of cells (about 0.5).")
@click.option("--colors", type=options.POSITIVE, metavar="K", help="Use K inks, and not one.")
@options.palette
@click.option("--style", type=click.Choice(STYLES), default="shapes", help="Draw in this style.")
@click.option(
    "--symmetry",
    type=click.Choice(list(SYMMETRIES)),
    default="none",
    help="Give the picture a left-right mirror, both mirrors, or a half turn.",
)
@click.option(
    "--theme",
    type=click.Choice(THEMES, case_sensitive=False),
    help="Draw pictures of real things, each with a title.",
)
@options.kind(KINDS)
@click.option(
    "--exclude",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Avoid the subjects and puzzles in this file. This option can be repeated.",
)
@click.option(
    "--family",
    type=click.Choice(FAMILIES, case_sensitive=False),
    help="Make benchmark instances instead, which need not be unique.",
)
@options.puzzle_output
@options.timeout
@options.jobs
@options.solver
def command(size: list[Shape], count: int | None, seed: int | None, **rest: Any) -> None:
    """Make puzzles that have exactly one solution.

    SIZE is WIDTHxHEIGHT, or WIDTHxHEIGHTxDEPTH. For a triddler or with counts, it is one side, or
    three as AxBxC. Several sizes, with commas between them, share the count. The output is native
    JSON, one puzzle a line.

    \b
    Examples:
      satgram generate 15x15 | satgram solve -
      satgram generate 20x20 --theme animals --count 60 -o animals.json
      satgram generate 15x15,20x20 --theme any --count 100 --exclude 1.json -o 2.json
      satgram generate 10 --kind triddler --theme food -o food.json
      satgram generate 10 --kind counts --theme animals -o animal.json
      satgram generate 31x31 --family dom | satgram cnf - -o 15-dom.cnf
    """
    output = rest["output"]
    format = target_format(output, rest["to"], rest["as_json"]) or "json"
    wishes = {field: rest[field] for field in Recipe._fields[1:]}
    recipe, *_ = recipes = recipes_for(size, **wishes)
    series = Series(recipes, count or len(recipes), _excluded(rest["exclude"], output))
    family = rest["family"]
    if family and recipe.kind:
        raise click.UsageError("--family takes no --kind.")
    if family and recipe != Recipe(recipe.shape, density=recipe.density, colors=recipe.colors):
        raise click.UsageError(
            "--family takes no --difficulty, --palette, --style, --symmetry or --theme."
        )
    if family and rest["exclude"]:
        raise click.UsageError("--family takes no --exclude.")
    if format != "pack":
        for one in recipes:
            check_room(format, one.needs(), series.total)
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
        if family != "dom":
            note(f"seed {seed}")
    if family:
        _save_all(instances(family, series, seed, rest["timeout"]), output, format)
        return
    search = options.search_options(rest | {"seed": seed})
    job = Job(
        search, rest["jobs"], progress=lambda done: progress.count(done, lambda: series.total)
    )
    with closing(job.generated(series)) as puzzles:
        _save_all(puzzles, output, format)
    if stats := search["stats"]:
        note(stats_text(stats))


def _excluded(files: tuple[str, ...], output: str | None) -> list[Puzzle]:
    """Return the puzzles of the --exclude files, and refuse an output that is one of them.

    A file that cannot be read stops the run, because its subjects would otherwise come again.
    """
    puzzles = [item.puzzle_or_raise() for item in read_items(files, use=Use.ANSWER)]
    if output and was_read(output):
        raise SatgramError("this is an earlier volume; name another file", source=output)
    return puzzles


def _save_all(puzzles: Iterable[Puzzle], output: str | None, format: str) -> None:
    """Write the puzzles out. On standard output, JSON appears as each puzzle is made."""
    if format == "json" and output is None:
        for puzzle in puzzles:
            save([puzzle], None, format)
    else:
        save(list(puzzles), output, format)
