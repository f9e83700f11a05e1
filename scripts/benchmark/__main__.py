"""This module is the command line of scripts/bench."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmark.contest import (
    HEADER,
    cactus_plot,
    compete,
    contestants,
    table_lines,
    without_the_stopped,
)
from benchmark.extras import EXTRAS
from benchmark.scans import scans
from benchmark.sets import mirror_images, puzzles_of


@click.command(context_settings={"show_default": True})
@click.argument("sets", nargs=-1, metavar="SET...")
@click.option("--task", type=click.Choice(["check", "solve"]), default="check")
@click.option("--baseline", multiple=True, type=click.Choice(["cpsat", "direct"]))
@click.option("--peer", multiple=True, metavar="'[NAME: ]COMMAND {}'", help="Any other program.")
@click.option("--timeout", default=600.0, help="CPU seconds for each process.")
@click.option("--seeds", default=10, help="Puzzles in each random or generated set.")
@click.option("--first-seed", default=0)
@click.option("--every", default=1, metavar="N", help="Take every Nth puzzle.")
@click.option("--batch", is_flag=True, help="One process for a whole set, not one a puzzle.")
@click.option("--files", is_flag=True, help="The same for satgram, but rivals start once a file.")
@click.option("--goals", is_flag=True, help="Leave the authors' pictures in the files.")
@click.option("--mirrors", is_flag=True, help="Run each puzzle in its 8 mirror images.")
@click.option("--rival-runs", type=int, metavar="N", help="Rivals take only a set's first N runs.")
@click.option("--plot", metavar="FILE", help="Write a cactus plot.")
@click.option(
    "--extra", multiple=True, type=click.Choice(list(EXTRAS)), help="Instead of a contest."
)
@click.option("--scans", type=Path, metavar="FOLDER", help="Instead, read its images.")
def bench(sets: tuple[str, ...], **options) -> None:
    """Time satgram beside its peers, and check every answer against the clues.

    A SET is a file, a folder, random:WIDTHxHEIGHT:PERCENT[:INKS], generated:WIDTHxHEIGHT:DIFFICULTY
    or dom:N. A peer gets a .non file, or with --batch a tournament file, and must print rows of
    # X 1 and . 0.
    """
    if options["scans"]:
        for line in scans(options["scans"]):
            click.echo(line)
        return
    seeds = range(options["first_seed"], options["first_seed"] + options["seeds"])
    chosen = {name: puzzles_of(name, seeds, options["goals"])[:: options["every"]] for name in sets}
    if not chosen and (not options["extra"] or {"jobs", "encodings"} & {*options["extra"]}):
        raise click.UsageError("Name a SET.")
    if options["extra"]:
        everything = [puzzle for puzzles in chosen.values() for puzzle in puzzles]
        for extra in options["extra"]:
            with TemporaryDirectory() as folder:
                for line in EXTRAS[extra](Path(folder), everything):
                    click.echo(line)
        return
    field = contestants(options["task"], options["baseline"], options["peer"])
    rows = []
    click.echo(HEADER)
    for name, puzzles in chosen.items():
        if options["mirrors"]:
            puzzles = [image for puzzle in puzzles for image in mirror_images(puzzle)]
        runs = (
            [puzzles] if options["batch"] or options["files"] else [[puzzle] for puzzle in puzzles]
        )
        results = compete(
            Path(name).stem,
            runs,
            field,
            options["timeout"],
            options["rival_runs"],
            options["files"],
        )
        click.echo("\n".join(table_lines(results)))
        rows += results
        for rival in results[1:] if options["files"] else ():
            if 0 < len(rival.finished) < len(puzzles):
                rest = without_the_stopped(field[0], rival, options["timeout"])
                click.echo("\n".join(table_lines(rest)))
    if options["plot"]:
        cactus_plot(rows, options["plot"])
    if any(row.faults for row in rows):
        raise SystemExit("some answers were wrong or missing")


bench(prog_name="scripts/bench")
