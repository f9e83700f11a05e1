"""This module is the command `book`, which typesets puzzles as a PDF book with its cover."""

import os
from functools import partial
from typing import Any

import click

from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.inputs import was_read
from satgram.cli.output import Exit, complain, note, say_record, suffix_of, with_flags
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.cli.saving import write_out
from satgram.jobs import records
from satgram.jobs.books import listing
from satgram.jobs.files import atomic_write
from satgram.jobs.sheets import PreparedSheet, prepare_sheet
from satgram.model.errors import SatgramError
from satgram.render.book.cover import check_cover, wrap_around
from satgram.render.book.design import Design
from satgram.render.book.interior import typeset
from satgram.render.book.print_rules import STOCKS
from satgram.render.book.sections import Listed
from satgram.render.document import check_drawable

INCHES = click.FloatRange(min=0)
text_option = partial(click.option, default="", show_default=False)


@click.command("book")
@options.files
@options.output("Write the book to this PDF file.", required=True)
@click.option("--cover", metavar="FILE", help="Also write the back, spine and front as a PDF.")
@options.paper
@click.option("--title", default="Nonograms", help="Give the book this title.")
@text_option("--subtitle", help="Put this subtitle on the title page and the cover.")
@text_option("--author", help="Put this name on the title page and the cover.")
@text_option("--isbn", metavar="N", help="Check this ISBN, and put it on the credits page.")
@text_option("--notice", help="Put this text, such as a copyright notice, on the credits page.")
@text_option("--blurb", help="Put this text on the back cover, in place of the standard one.")
@text_option("--cover-color", metavar="'#RRGGBB'", help="Give the cover's ground this colour.")
@click.option(
    "--stock",
    type=click.Choice(list(STOCKS), case_sensitive=False),
    default="white",
    help="Set the spine and the printer's limits for this paper and ink.",
)
@click.option("--large-print", is_flag=True, help="Set clue numbers in 16 points or more.")
@click.option(
    "--per-page",
    type=options.POSITIVE,
    metavar="N",
    help="Put N puzzles on a page. By default, it holds as many as fit well.",
)
@click.option("--inner-margin", type=INCHES, default=0.75, help="Set the inner margin in inches.")
@click.option("--outer-margin", type=INCHES, default=0.5, help="Set the other margins in inches.")
@options.search_with_hidden_solver
def command(files: tuple[str, ...], output: str, cover: str | None, **rest: Any) -> int:
    """Set puzzles as a finished book.

    The puzzles run from small and easy to large and hard.

    \b
    Example:
      satgram book animals.json --paper 6x9 --title Animals -o book.pdf --cover cover.pdf
    """
    design = Design(*(rest[name] for name in Design._fields)).checked()
    _check_request(output, cover, design)
    run = Run(files, **rest)
    # Each puzzle's record also gives the book's measures, so the records wait for them.
    waiting: list[tuple[records.Record, SatgramError | None]] = []
    run.print_record = lambda record, error=None: waiting.append((record, error))
    measures: records.Record = {}
    try:
        listed = _listed(run)
        if run.status:
            complain(f"{output} was not written")
            return run.status
        typesetting = partial(typeset, listed, design, for_printer=bool(cover))
        interior = run.drawn_in_time(typesetting, output)
        pages, stock = interior.pages, interior.design.stock
        warnings = [*interior.warnings, *interior.broken_rules]
        if cover:
            its_cover = run.drawn_in_time(partial(wrap_around, listed, interior), output)
            _write_both(output, interior.pdf, cover, its_cover.pdf)
            warnings += its_cover.warnings
            if stock != design.stock:
                note(f"the book is in colour, so the spine is set for the stock {stock}")
        else:
            write_out(output, [interior.pdf])
        measures = {"pages": pages, "spine": interior.design.spine(pages), "stock": stock}
        for warning in warnings:
            complain(f"warning: {with_flags(warning)}")
        return Exit.YES
    finally:
        for record, error in waiting:
            say_record(record | measures, error)


def _check_request(output: str, cover: str | None, design: Design) -> None:
    """Refuse file names or a cover that cannot work, before any puzzle is checked."""
    if suffix_of(output) != "pdf":
        raise SatgramError("the name must end in .pdf", source=output)
    if cover is None:
        if design.blurb or design.cover_color:
            flag = "--blurb" if design.blurb else "--cover-color"
            raise click.UsageError(f"{flag} goes on the cover: add --cover FILE.")
        return
    if not cover.lower().endswith(".pdf"):
        raise SatgramError("the name of the cover must end in .pdf", source=cover)
    if os.path.realpath(cover) == os.path.realpath(output):
        raise SatgramError("the cover and the book need different names", source=cover)
    check_cover(design)


def _listed(run: Run) -> list[Listed]:
    """Check and grade each puzzle, return the unique ones, and complain of the others."""
    listed = []
    work, check_first = partial(prepare_sheet, True, ranked=True), partial(check_drawable, "pdf")
    for answer in run.answers(work, PreparedSheet(Verdict.TIMEOUT), check_first=check_first):
        item, prepared = answer.item, answer.value
        if run.as_json:
            run.print_record(records.of_sheet(answer))
        if prepared.verdict is Verdict.UNIQUE:
            listed.append(listing(prepared, item.label))
        elif prepared.verdict is Verdict.MULTIPLE:
            run.worsen(Exit.NO)
            complain(f"{item.label}: it has multiple solutions; `satgram make` can mend that")
        elif prepared.verdict is Verdict.NONE:
            complain(f"{item.label}: {no_solution(prepared.message, item)}")
        else:
            complain(f"{item.label}: {OUT_OF_TIME}")
    return listed


def _write_both(output: str, interior: bytes, cover_path: str, cover: bytes) -> None:
    """Write a book's interior and its cover, but keep the old cover if the interior fails."""
    if was_read(cover_path):
        raise SatgramError("this is an input; name another file", source=cover_path)
    with atomic_write(cover_path) as draft:
        draft.write(cover)
        draft.flush()
        write_out(output, [interior])
