"""This module renders puzzles as an SVG or PNG image, or as a PDF booklet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_DRAWN_CELLS
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.render.figure.numbers import number_style
from satgram.render.figure.puzzles import answer_figure, has_slopes, puzzle_figure
from satgram.render.output.font import one_line, whole_line
from satgram.render.output.svg import to_svg
from satgram.render.pages import IMAGE_CELL, booklet, image_page
from satgram.render.slots import Entry, paper_size

PAGE_FORMATS = ("svg", "png", "pdf")


class Sheet(NamedTuple):
    """A Sheet holds a puzzle to be drawn, with its solution and difficulty if they are known.

    The caller supplies both, since drawing never solves or grades.
    """

    puzzle: Puzzle
    solution: Picture | None = None
    difficulty: str = ""


def render_pages(
    sheets: Sequence[Sheet | Puzzle],
    format: str,
    *,
    solved: bool = False,
    answers: bool = False,
    paper: str = "a4",
) -> bytes:
    """Draw puzzles as "svg", "png" or "pdf", and return the bytes of the file.

    Only a PDF holds several puzzles. `solved` draws each solution in its grid, and `answers` adds
    pages of small solutions to a PDF. `paper` is a name or a size such as "6x9". A puzzle that is
    too large for the paper gets a larger page.
    """
    book = [Sheet(sheet) if isinstance(sheet, Puzzle) else sheet for sheet in sheets]
    _check_request(len(book), format, answers, paper)
    titles = [_title(sheet.puzzle, number, len(book)) for number, sheet in enumerate(book, 1)]
    for number, sheet in enumerate(book, 1):
        name = f"puzzle {number}" if len(book) > 1 else "the puzzle"
        check_drawable(format, sheet.puzzle, name=name)
        _check_solution(sheet, name, solved or answers)

    puzzles = [_entry(sheet, title, solved) for sheet, title in zip(book, titles, strict=True)]
    if format == "svg":
        return to_svg(image_page(puzzles[0]), titles[0])
    if format == "png":
        from satgram.render.output.png import to_png

        puzzle = book[0].puzzle
        smooth = has_slopes(puzzle) or number_style(puzzle).has_circles
        return to_png(image_page(puzzles[0]), smooth)

    from satgram.render.output.pdf import to_pdf

    pictures = [
        Entry(answer_figure(sheet.solution, sheet.puzzle), title, shape=sheet.puzzle.shape)
        for sheet, title in zip(book, titles, strict=True)
        if answers and sheet.solution
    ]
    pages = booklet(puzzles, pictures, paper_size(paper))
    return to_pdf(pages, titles[0] if len(book) == 1 else "Nonograms")


def _check_request(count: int, format: str, answers: bool, paper: str) -> None:
    """Refuse an unknown format or paper, an empty batch, or an image of several pages."""
    if format not in PAGE_FORMATS:
        raise SatgramError(f"cannot draw as {format!r}: choose from {', '.join(PAGE_FORMATS)}")
    paper_size(paper)
    if not count:
        raise SatgramError("there are no puzzles to draw")
    if format != "pdf" and count > 1:
        raise SatgramError(f"{format.upper()} holds one puzzle, not {count:,}: pick one or use PDF")
    if format != "pdf" and answers:
        raise SatgramError(f"answer pages need PDF, since {format.upper()} has only one page")


def check_drawable(format: str, puzzle: Puzzle, *, name: str = "the puzzle") -> None:
    """Refuse a puzzle that is too large to draw, before any time is spent on solving it."""
    if puzzle.cell_count > MAX_DRAWN_CELLS:
        raise LimitError(f"{name} is over the limit of {MAX_DRAWN_CELLS:,} cells for drawing")
    if format == "png":
        from satgram.render.output.png import zoom_for

        zoom_for(puzzle.cell_count * IMAGE_CELL**2)


def _check_solution(sheet: Sheet, name: str, needs_solution: bool) -> None:
    """Refuse a sheet whose solution is needed but missing, or does not fit its puzzle."""
    puzzle, solution, _ = sheet
    if needs_solution and solution is None:
        raise SatgramError(f"{name} has no solution to draw")
    if solution and (solution.shape, solution.palette) != (puzzle.shape, puzzle.palette):
        raise SatgramError(f"{name} and its solution differ in size or palette")


def _title(puzzle: Puzzle, number: int, count: int) -> str:
    """Return the heading of a puzzle, which includes its number if it is one of several."""
    title = one_line(puzzle.title)
    if count == 1:
        return title or "Nonogram"
    return f"{number}. {title}" if own_title(puzzle) else f"Puzzle {number}"


def own_title(puzzle: Puzzle) -> str:
    """Return a puzzle's title as one line, or "" if it is only a number from some other batch."""
    return "" if re.fullmatch(r"Puzzle \d+|\$\d+", puzzle.title) else one_line(puzzle.title)


def size_and_kind(puzzle: Puzzle) -> str:
    """Describe a puzzle's size and kinds for its heading, as in "15x15 · blots".

    The kinds are named because a reader must know which rules the clues follow.
    """
    # The size has already named the kind of the grid.
    labels = [kind.label for kind in puzzle.kinds if kind is not puzzle.geometry.kind]
    return " · ".join([size_text(puzzle.shape), *labels])


def _entry(sheet: Sheet, title: str, solved: bool) -> Entry:
    """Draw a sheet's puzzle, and pair the figure with its title, details and credit."""
    puzzle = sheet.puzzle
    author = puzzle.author and f"by {puzzle.author}"
    details = filter(None, (size_and_kind(puzzle), one_line(sheet.difficulty)))
    credit = filter(None, map(whole_line, (author, puzzle.copyright)))
    figure = puzzle_figure(puzzle, sheet.solution if solved else None)
    return Entry(figure, title, " · ".join(details), " · ".join(credit), puzzle.shape)
