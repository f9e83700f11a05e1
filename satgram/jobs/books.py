"""From puzzles to a book: each is checked and graded first."""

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
    """The two PDFs that a printer asks for. `spine` is in inches.

    `warnings` name repeated puzzles and subjects, and the printer's rules that the book breaks.
    """

    interior: bytes = field(repr=False)
    cover: bytes = field(repr=False)
    pages: int
    spine: float
    warnings: tuple[str, ...]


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
    """A finished PDF. Every puzzle must be unique. Margins are in inches; `timeout` is for each."""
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
    timeout: float | None = None,
) -> Paperback:
    """What `book` gives, with its wrap-around cover and its warnings."""
    texts = (title, subtitle, author, isbn, notice)
    layout = (paper, per_page, inner_margin, outer_margin, large_print)
    design = Design(*texts, *layout, stock, blurb).checked()
    check_cover(design)
    listed = _listed(puzzles, timeout)
    interior, pages, warnings = typeset(listed, design)
    cover = wrap_around(listed, design, pages)
    return Paperback(interior, cover.pdf, pages, design.spine(pages), (*warnings, *cover.warnings))


def _listed(puzzles: Iterable[Puzzle], timeout: float | None) -> list[Listed]:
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
    assert prepared.sheet
    puzzle, solution, difficulty = prepared.sheet
    assert solution
    return Listed(puzzle, solution, difficulty, prepared.effort, name, prepared.techniques)
