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
from satgram.create.generate import Series
from satgram.create.methods import KINDS
from satgram.create.random.canvas import STYLES
from satgram.create.random.families import FAMILIES, instances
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


@click.command("generate")
@click.argument("size", callback=options.converter(_sizes))
@click.option(
    "--count",
    type=options.POSITIVE,
    metavar="N",
    help="How many in all. Default: one of each size.",
)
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
@click.option(
    "--theme",
    type=click.Choice(THEMES, case_sensitive=False),
    help="Pictures of real things, each with a title.",
)
@options.kind(KINDS)
@click.option(
    "--exclude",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="No subject or puzzle that is in this file. Repeatable.",
)
@click.option(
    "--family",
    type=click.Choice(FAMILIES, case_sensitive=False),
    help="Benchmark instances instead, which need not be unique.",
)
@options.to
@options.output("Write to this file, in the format of its suffix.")
@options.as_json
@options.timeout
@options.jobs
@options.solver
def command(size: list[Shape], count: int | None, seed: int | None, **rest: Any) -> None:
    """Make puzzles that have exactly one solution.

    SIZE is WIDTHxHEIGHT, or WIDTHxHEIGHTxDEPTH. Several, with commas between them, share the count.
    That of a triddler, or with counts, is one side or three as AxBxC. The output is native JSON,
    one puzzle a line.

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
    wishes = [rest[field] for field in Recipe._fields[1:]]
    recipe, *_ = recipes = [Recipe(shape, *wishes).validated() for shape in size]
    series = Series(recipes, count or len(size), _excluded(rest["exclude"], output))
    family = rest["family"]
    if family and recipe.kind:
        raise click.UsageError("--family takes no --kind.")
    if family and recipe != Recipe(recipe.shape, density=recipe.density, colors=recipe.colors):
        raise click.UsageError("--family takes no --difficulty, --style, --symmetry or --theme.")
    if family and (len(size) > 1 or rest["exclude"]):
        raise click.UsageError("--family takes one size, and no --exclude.")
    if format != "pack":
        for one in recipes:
            check_room(format, one.needs(), series.total)
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
        if family != "dom":
            note(f"seed {seed}")
    if family:
        choices = rest["density"], rest["colors"], seed, rest["timeout"]
        _save_all(instances(family, recipe.shape, series.total, *choices), output, format)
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
    """A file that cannot be read stops the run, or its subjects would come again."""
    puzzles = []
    for item in read_items(files, None, None, None, use=Use.ANSWER):
        if isinstance(item.puzzle, SatgramError):
            raise item.placed(item.puzzle)
        puzzles.append(item.puzzle)
    if output and was_read(output):
        raise SatgramError("this is an earlier volume; name another file", source=output)
    return puzzles


def _save_all(puzzles: Iterable[Puzzle], output: str | None, format: str) -> None:
    """JSON on standard output appears puzzle by puzzle."""
    if format == "json" and output is None:
        for puzzle in puzzles:
            save([puzzle], None, format)
    else:
        save(list(puzzles), output, format)
