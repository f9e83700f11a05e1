from functools import partial
from typing import Any

import click

from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import Exit, complain, suffix_of
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.cli.saving import warn_of_missing_letters, write_out
from satgram.jobs import records
from satgram.jobs.books import listing
from satgram.jobs.study import Studied, study
from satgram.model.errors import SatgramError
from satgram.render.book import Design, typeset

INCHES = click.FloatRange(min=0)


@click.command("book")
@options.files
@options.output("The PDF file.", required=True)
@options.paper
@click.option("--title", default="Nonograms", help="Default: Nonograms.")
@click.option("--author", default="", help="For the title page.")
@click.option(
    "--per-page", type=options.POSITIVE, metavar="N", help="Default: as many as fit well."
)
@click.option("--inner-margin", type=INCHES, default=0.75, help="Inches at the spine (0.75).")
@click.option("--outer-margin", type=INCHES, default=0.5, help="Inches at the other edges (0.5).")
@options.search_with_hidden_solver
def command(files: tuple[str, ...], output: str, **rest: Any) -> int:
    """Set puzzles as a finished book, from easy to hard, with rules and answers.

    \b
    Example:
      satgram book animals.json --paper 6x9 --title Animals -o animals.pdf
    """
    if suffix_of(output) != "pdf":
        raise SatgramError("the name must end in .pdf", source=output)
    design = Design(*(rest[name] for name in Design._fields))
    design.body()  # which refuses a wrong design before the work is done
    run = Run(files, **rest)
    listed = []
    for answer in run.answers(partial(study, True), Studied(Verdict.TIMEOUT)):
        item, studied = answer.item, answer.value
        if run.as_json:
            run.print_record(records.of_study(answer))
        if studied.verdict is Verdict.UNIQUE:
            listed.append(listing(studied, item.label))
        elif studied.verdict is Verdict.MULTIPLE:
            run.worsen(Exit.NO)
            complain(f"{item.label}: it has multiple solutions; `satgram make` can mend that")
        elif studied.verdict is Verdict.NONE:
            complain(f"{item.label}: {no_solution(studied.message, item)}")
        else:
            complain(f"{item.label}: {OUT_OF_TIME}")
    if run.status:
        complain(f"{output} was not written")
        return run.status
    write_out(output, [typeset(listed, design)])
    warn_of_missing_letters((one.puzzle for one in listed), "pdf", design.title + design.author)
    return Exit.YES
