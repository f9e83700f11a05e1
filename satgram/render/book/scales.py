"""This module decides how large a book prints its puzzles and answers.

All the puzzles of one shape have the same cell size, and so do all their answers.
"""

from collections.abc import Sequence
from math import ceil

from satgram.model.errors import LimitError
from satgram.model.limits import MAX_DRAWN_CELLS
from satgram.model.picture import Shape, size_text
from satgram.render.book.colour_key import printed_figure
from satgram.render.book.design import Design
from satgram.render.book.print_rules import LARGE_PRINT, LEAST_TYPE, THINNEST_LINE
from satgram.render.book.sections import Listed, first_few
from satgram.render.document import own_title, size_and_kind
from satgram.render.figure.numbers import LARGE_NUMBER_SIZE, NUMBER_SIZE
from satgram.render.figure.puzzles import answer_figure
from satgram.render.figure.ruling import BOLD
from satgram.render.output.shapes import Stroke
from satgram.render.slots import (
    MM,
    Entry,
    PageArea,
    Setting,
    legible_cell,
    shared_cell,
    smallest_type,
)

PUZZLES = Setting(((1, 1), (1, 2), (2, 2), (2, 3)), 4.8 * MM, 9 * MM, 15, 36, 22)
ANSWERS = Setting(((4, 5), (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)), 1.3 * MM, 4 * MM, 9, 13, 16)
LARGE_PUZZLES = Setting(PUZZLES.slots, 7.2 * MM, 11 * MM, 20, 54, 22, LARGE_PRINT)
LARGE_ANSWERS = Setting(ANSWERS.slots[2:], 2.6 * MM, 5 * MM, LARGE_PRINT, 23, 20, LARGE_PRINT)
MOST_ACROSS = 20
OVERHANG = 2  # A figure's outer lines reach at most this many points past its edge.
THINNEST_BOLD_LINE = 1.6 * THINNEST_LINE  # A bolder line would touch the numbers of a small grid.


def figure_area(design: Design) -> PageArea:
    """Return the area of a page in which figures are set, leaving room for their outer lines."""
    _, _, width, height = design.body()
    return PageArea(OVERHANG, 0, width - 2 * OVERHANG, height)


def puzzle_setting(design: Design) -> Setting:
    """Return the sizes of cell, and the slots on a page, in which a book may print its puzzles.

    They depend on whether the book is in large print, and on how many puzzles go on a page.
    """
    setting = LARGE_PUZZLES if design.large_print else PUZZLES
    if wanted := design.per_page:
        columns = range(1, min(wanted, MOST_ACROSS) + 1)
        return setting._replace(slots=tuple((across, ceil(wanted / across)) for across in columns))
    return setting


def answer_setting(design: Design) -> Setting:
    return LARGE_ANSWERS if design.large_print else ANSWERS


def puzzle_entries(listed: Sequence[Listed], design: Design) -> tuple[list[Entry], list[str]]:
    """Draw and scale a book's puzzles, and return their entries in order with any warning.

    The warning names the puzzles that make numbers smaller than printers ask for. A puzzle that
    would be illegible, or too small for large print, is refused.
    """
    remedy = "a larger `paper` or a lower `per_page`" if design.per_page else "a larger `paper`"
    if illegible := [_name(one) for one in listed if not _is_legible(one, design)]:
        names = first_few(illegible)
        raise LimitError(f"too large to be legible on {design.paper}: {names}; use {remedy}")
    entries: dict[int, Entry] = {}
    too_small: list[str] = []
    for group in _by_shape(listed):
        its_entries, to_blame = _one_shape(group, design)
        entries.update(zip(group, its_entries, strict=True))
        too_small += map(_name, to_blame)
    warnings = []
    if too_small:
        cause = f"numbers would be under {_wanted_type(design)} points on {design.paper}"
        if design.large_print:
            raise LimitError(
                f"too large for `large_print`, as {cause}: {first_few(too_small)}; "
                f"leave these out, or use {remedy}"
            )
        warnings.append(
            f"numbers are under the {LEAST_TYPE} points that printers ask for, because of "
            f"{first_few(too_small)}; leave these out, or use {remedy}"
        )
    return [entries[number] for number in sorted(entries)], warnings


def answer_entries(listed: Sequence[Listed], design: Design) -> list[Entry]:
    """Draw and scale the answers to a book's puzzles, and return their entries in order."""
    entries: dict[int, Entry] = {}
    for group in _by_shape(listed):
        alike = [_answer_entry(number, one) for number, one in group.items()]
        cell = _most_to_a_page(alike, answer_setting(design), figure_area(design))
        entries.update(zip(group, (entry._replace(cell=cell) for entry in alike), strict=True))
    return [entries[number] for number in sorted(entries)]


def _by_shape(listed: Sequence[Listed]) -> list[dict[int, Listed]]:
    """Group puzzles by shape, and key each puzzle by its number in the book."""
    groups: dict[Shape, dict[int, Listed]] = {}
    for number, one in enumerate(listed, 1):
        groups.setdefault(one.puzzle.shape, {})[number] = one
    return list(groups.values())


def _one_shape(group: dict[int, Listed], design: Design) -> tuple[list[Entry], list[Listed]]:
    """Draw and scale the puzzles of one shape, so that they all have the same cell size.

    Return their entries, and the puzzles whose long clues keep the numbers too small.
    """
    setting, area = puzzle_setting(design), figure_area(design)
    # Numbers that fill their boxes look crowded, so they are the second choice.
    for type_size in (NUMBER_SIZE, LARGE_NUMBER_SIZE)[design.large_print :]:
        entries = [_puzzle_entry(number, one, type_size) for number, one in group.items()]
        largest = [_largest_cell(entry, setting, area) for entry in entries]
        needed = [_wanted_type(design) / smallest_type(entry.figure) for entry in entries]
        if min(largest) >= max(needed):
            break
    least = max(needed)
    to_blame = [one for one, cell in zip(group.values(), largest, strict=True) if cell < least]
    cell = min(largest)
    if not design.per_page:
        comfortable = setting._replace(smallest_cell=max(setting.smallest_cell, least))
        cell = _most_to_a_page(entries, comfortable, area)
    return [_at_cell(entry, cell) for entry in entries], to_blame


def _puzzle_entry(number: int, one: Listed, type_size: float) -> Entry:
    shape, figure = one.puzzle.shape, printed_figure(one.puzzle, type_size)
    details = f"{size_and_kind(one.puzzle)} · {one.difficulty}"
    return Entry(figure, f"Puzzle {number}", details, shape=shape)


def _answer_entry(number: int, one: Listed) -> Entry:
    caption = f"{number}. {own_title(one.puzzle)}".removesuffix(". ")
    return Entry(answer_figure(one.solution, one.puzzle), caption, shape=one.puzzle.shape)


def _name(one: Listed) -> str:
    return f"{one.name} ({size_text(one.puzzle.shape)})"


def _wanted_type(design: Design) -> float:
    return LARGE_PRINT if design.large_print else LEAST_TYPE


def _is_legible(one: Listed, design: Design) -> bool:
    """Tell whether a puzzle can be drawn, and fits a slot of the book with legible numbers."""
    if one.puzzle.cell_count > MAX_DRAWN_CELLS:
        return False
    entry = Entry(printed_figure(one.puzzle), "")
    return _largest_cell(entry, puzzle_setting(design), design.body()) >= legible_cell(entry.figure)


def _largest_cell(entry: Entry, setting: Setting, area: PageArea) -> float:
    """Return the largest cell size at which a figure fits a slot in any of the setting's grids."""
    return max(shared_cell([entry], setting, area, slots) for slots in setting.slots)


def _most_to_a_page(entries: Sequence[Entry], setting: Setting, area: PageArea) -> float:
    """Return the cell size with which the most figures share a page, without being too small.

    If every grid of slots makes the cells too small, return the largest size that any allows.
    """
    cells = [shared_cell(entries, setting, area, slots) for slots in setting.slots]
    return min((cell for cell in cells if cell >= setting.smallest_cell), default=max(cells))


def _at_cell(entry: Entry, cell: float) -> Entry:
    """Return an entry with its cell size fixed, and its bold lines thick enough for that size.

    Thin lines are thickened for the printer, and every fifth line must still stand out.
    """
    weight = max(BOLD, THINNEST_BOLD_LINE / cell)
    shapes = [
        one._replace(weight=weight) if isinstance(one, Stroke) and one.weight == BOLD else one
        for one in entry.figure.shapes
    ]
    return entry._replace(figure=entry.figure._replace(shapes=shapes), cell=cell)
