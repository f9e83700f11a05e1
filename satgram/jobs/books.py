"""This module makes a book of puzzles, each of which is first checked and graded."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from satgram.analysis.result import Verdict
from satgram.jobs.sheets import PreparedSheet, prepare_sheet
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.render.book.cover import check_cover, wrap_around
from satgram.render.book.design import Design
from satgram.render.book.interior import typeset
from satgram.render.book.print_rules import Stock
from satgram.render.book.sections import Listed


@dataclass(frozen=True)
class Paperback:
    """A Paperback holds the two PDFs that a printer asks for, the `interior` and the `cover`.

    `spine` is the spine's width in inches, on the `stock` that is to be ordered. `warnings` name
    repeated puzzles and subjects, and whatever else a publisher should look at.
    """

    interior: bytes = field(repr=False)
    cover: bytes = field(repr=False)
    pages: int
    spine: float
    warnings: tuple[str, ...]
    stock: Stock = "white"


def book(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "Nonograms",
    subtitle: str = "",
    author: str = "",
    isbn: str = "",
    notice: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    inner_margin: float = 0.75,
    outer_margin: float = 0.5,
    large_print: bool = False,
    timeout: float | None = None,
) -> bytes:
    """Return the PDF of a finished book of these puzzles, which must all be unique.

    The margins are in inches, and `timeout` applies to each puzzle.
    """
    texts = (title, subtitle, author, isbn, notice)
    design = Design(*texts, paper, per_page, inner_margin, outer_margin, large_print).checked()
    return typeset(_listed(puzzles, timeout), design).pdf


def paperback(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "Nonograms",
    subtitle: str = "",
    author: str = "",
    isbn: str = "",
    notice: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    inner_margin: float = 0.75,
    outer_margin: float = 0.5,
    large_print: bool = False,
    stock: Stock = "white",
    blurb: str = "",
    cover_color: str = "",
    timeout: float | None = None,
) -> Paperback:
    """Return the PDF that `book` makes, together with its wrap-around cover and its warnings.

    A book that is too thin to bind is filled up with squared paper. One that a printer would
    reject for its size, stock, margins or pages is refused.
    """
    texts = (title, subtitle, author, isbn, notice)
    page_setup = (paper, per_page, inner_margin, outer_margin, large_print)
    design = Design(*texts, *page_setup, stock, blurb, cover_color).checked()
    check_cover(design)
    listed = _listed(puzzles, timeout)
    interior = typeset(listed, design, for_printer=True)
    cover = wrap_around(listed, interior)
    pages, as_printed = interior.pages, interior.design
    warnings = (*interior.warnings, *cover.warnings)
    spine = as_printed.spine(pages)
    return Paperback(interior.pdf, cover.pdf, pages, spine, warnings, as_printed.stock)


def _listed(puzzles: Iterable[Puzzle], timeout: float | None) -> list[Listed]:
    """Check and grade each puzzle for a book, and refuse the first that is not shown unique."""
    listed = []
    for number, puzzle in enumerate(puzzles, 1):
        prepared = prepare_sheet(True, puzzle, ranked=True, timeout=timeout)
        name = f'puzzle {number} "{puzzle.title}"' if puzzle.title else f"puzzle {number}"
        if prepared.verdict is Verdict.TIMEOUT:
            raise OutOfTimeError(f"out of time while checking {name}")
        if prepared.verdict is not Verdict.UNIQUE:
            raise SatgramError(f"{name} does not have exactly one solution")
        listed.append(listing(prepared, name))
    return listed


def listing(prepared: PreparedSheet, name: str) -> Listed:
    """Return a book's entry for a prepared unique puzzle, which warnings will call by `name`."""
    assert prepared.sheet
    puzzle, solution, difficulty = prepared.sheet
    assert solution
    return Listed(puzzle, solution, difficulty, prepared.effort, name, prepared.techniques)
