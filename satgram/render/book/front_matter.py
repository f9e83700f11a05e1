"""This module sets the pages of a book that hold text, such as its title, contents and rules.

Each page is returned as a list of drawings, which are to be stacked from the top down.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from satgram.model.pencils import PENCILS
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural
from satgram.render.book.design import Design
from satgram.render.book.kind_rules import kind_rules
from satgram.render.book.paragraphs import display, paragraph, paragraphs, space
from satgram.render.book.print_rules import LARGE_PRINT, divider
from satgram.render.book.sections import BookSection, has_colour
from satgram.render.figure.numbers import NUMBER_SIZE
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.font import fitted, text_width, whole_line
from satgram.render.output.shapes import Drawing, Primitive, Text, placed
from satgram.render.slots import NOTE_COLOUR

EXAMPLE = Puzzle.from_picture([".#.#.", "#####", "#####", ".###.", "..#.."])
STEPS = (
    (["?????", "#####", "#####", "?????", "?????"], "A 5 fills its whole row."),
    ([".???.", "#####", "#####", ".???.", ".???."], "The 2s are done: cross out the rest."),
    ([".#.#.", "#####", "#####", ".###.", ".???."], "Now 1 1 and 3 fit in only one way."),
    ([".#.#.", "#####", "#####", ".###.", "..#.."], "The middle 4 needs one more. A heart!"),
)
COLOUR_EXAMPLE = Puzzle.from_picture(
    ["..gg.", ".rgr.", "rrrrr", "rrrrr", ".rrr."],
    palette={"r": PENCILS["red"], "g": PENCILS["green"]},
)
COLOUR_STEPS = (
    (["?????", "?????", "rrrrr", "rrrrr", "?????"], "A red 5 fills its whole row."),
    ([".?g?.", ".?g?.", "rrrrr", "rrrrr", ".?r?."], "The 2s are done. The middle column is full."),
    ([".?g?.", ".rgr.", "rrrrr", "rrrrr", ".rrr."], "Red and green touch in 1 1 1. The 3 fits."),
    (["..gg.", ".rgr.", "rrrrr", "rrrrr", ".rrr."], "Column 4 begins with green. An apple!"),
)
RULES = (
    "Each nonogram hides a picture. The numbers beside a row, or above a column, are the lengths "
    "of its runs of filled cells, in order. Between two runs there is at least one empty cell.",
    "Fill the cells that must be filled, and cross out those that must be empty. Every puzzle has "
    "exactly one solution.",
)
TIP = (
    "Start with long runs. Wherever a run of 8 begins in a line of 10, it covers the middle 6 "
    "cells. Each cell that you settle is news for the line that crosses it."
)
IN_COLOUR = (
    "In a colour puzzle, each number stands on the colour of its run. Runs of different colours "
    "may touch; runs of the same colour may not."
)
WITH_GIVEN_CELLS = "Cells that are already filled or crossed out are part of the solution."
IN_LAYERS = (
    "A 3D puzzle is printed layer by layer. Its pillars run down through the layers, and have "
    "numbers too."
)
WITH_HIDDEN_CLUES = "A question mark means that the numbers of that line are kept secret."
SECTION_NOTES = {
    "easy": "Most lines soon give something away.",
    "medium": "Expect to come back to each line several times.",
    "hard": "Progress comes a few cells at a time, and you will have to hunt for them.",
    "expert": "At some point no single line gives more, and you must think across several.",
    "extreme": "These need suppositions within suppositions.",
}


def count_line(count: int) -> str:
    """Return the words that say how many puzzles a book has, as in "3 nonograms"."""
    return plural(count, "nonogram")


def title_page(design: Design, puzzles: Sequence[Puzzle]) -> list[Drawing]:
    _, _, width, height = design.body()
    size = design.type_sizes().body + 4
    example = COLOUR_EXAMPLE if has_colour(puzzles) else EXAMPLE
    emblem = puzzle_figure(example, example.goal)
    least_cell = design.type_sizes().small / NUMBER_SIZE
    cell = max(least_cell, 0.22 * min(height, 1.6 * width) / emblem.height)
    # The grid is centred, not its clues.
    left = width / 2 - cell * (emblem.width - example.width / 2)
    return [
        space(0.1 * height),
        display(design.title, width, 0.22 * height, min(44, width / 8), bold=True),
        display(design.subtitle, width, 0.1 * height, size + 3),
        paragraph(count_line(len(puzzles)), width, size, centred=True, colour=NOTE_COLOUR),
        space(0.06 * height),
        Drawing(width, cell * emblem.height, list(placed(emblem, left, 0, cell))),
        space(0.08 * height),
        display(design.author, width, 0.09 * height, size + 1),
    ]


def credits_page(design: Design, puzzles: Sequence[Puzzle]) -> list[Drawing]:
    """Set the page that gives a book's author, notice and ISBN, and the credits of its pictures."""
    width, sizes = design.body().width, design.type_sizes()
    texts = [design.subtitle, design.author and f"by {design.author}"]
    texts += [*design.notice.splitlines(), design.isbn and f"ISBN {design.isbn}"]
    numbers: dict[str, list[int]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        parts = [puzzle.author and f"by {puzzle.author}", puzzle.copyright]
        if credit := "; ".join(map(whole_line, filter(None, parts))):
            numbers.setdefault(credit, []).append(number)
    for credit, which in numbers.items():
        subject = "All pictures" if len(which) == len(puzzles) > 1 else numbered("Puzzle", which)
        texts.append(f"{subject}: {credit}")
    texts.append("Every puzzle has been checked to have exactly one solution. Made with satgram.")
    return [
        *paragraphs([design.title], width, sizes.body, bold=True),
        *paragraphs(texts, width, sizes.small),
    ]


def contents_page(lines: Sequence[tuple[str, str, int]], design: Design) -> list[Drawing]:
    """Set the table of contents, given the name, the remark and the page number of each line."""
    width, sizes = design.body().width, design.type_sizes()
    size = sizes.body + 1.5
    pieces = [paragraph("Contents", width, sizes.heading, bold=True)]
    for name, remark, page in lines:
        name, name_size = fitted(name, (0.35 if remark else 0.8) * width, size, 7, bold=True)
        remark, remark_size = fitted(remark, 0.45 * width, sizes.body, 7, bold=False)
        shapes: list[Primitive] = [
            Text(0, size + 8, name, name_size, bold=True),
            Text(0.38 * width, size + 8, remark, remark_size, NOTE_COLOUR),
            Text(width - text_width(str(page), size, False), size + 8, str(page), size),
            divider(0, size + 18, width),
        ]
        pieces.append(Drawing(width, size + 20, shapes))
    return pieces


def rules_page(puzzles: Sequence[Puzzle], design: Design) -> list[Drawing]:
    """Set the page that explains how to solve, with the further rules that these puzzles need."""
    width, sizes = design.body().width, design.type_sizes()
    special = {
        IN_COLOUR: has_colour(puzzles),
        WITH_GIVEN_CELLS: any(puzzle.given for puzzle in puzzles),
        IN_LAYERS: any(len(puzzle.shape) == 3 for puzzle in puzzles),
        WITH_HIDDEN_CLUES: any(
            one.has_hidden_clues and one.clue_kind.printed_hidden_label == "?" for one in puzzles
        ),
    }
    texts = [*RULES, *(text for text, needed in special.items() if needed)]
    return [
        paragraph("How to solve", width, sizes.heading, bold=True),
        *paragraphs(texts, width, sizes.body),
        space(6),
        *_worked_example(design, in_colour=has_colour(puzzles)),
        *paragraphs([TIP], width, sizes.body),
        *kind_rules(puzzles, design),
    ]


def section_page(section: BookSection, design: Design) -> list[Drawing]:
    """Set the page that opens a section, which lists its puzzles and describes each difficulty."""
    _, _, width, height = design.body()
    size, levels = design.type_sizes().body, section.numbers_by_level()
    pieces = [
        space((0.32 - 0.04 * len(levels)) * height),
        display(section.name, width, 60, 34, bold=True),
    ]
    for level, numbers in levels.items():
        which = numbered("Puzzle", numbers)
        if level != section.name.lower():
            which = f"{level.capitalize()}: {which.lower()}"
        pieces += (
            paragraph(which, width, size + 2.5, centred=True),
            paragraph(SECTION_NOTES[level], width, size, centred=True, colour=NOTE_COLOUR),
            space(size),
        )
    return pieces


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Return a noun and a list of numbers with each run shortened, as in "Puzzles 1 to 4, 9"."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        runs.append(f"{first} to {rest[-1]}" if rest else str(first))
    return f"{noun}{'s' if len(numbers) > 1 else ''} {', '.join(runs)}"


def _worked_example(design: Design, *, in_colour: bool) -> Iterator[Drawing]:
    """Yield the rows of captioned figures that solve a small puzzle step by step."""
    width, type_size = design.body().width, design.number_size()
    example, steps = (COLOUR_EXAMPLE, COLOUR_STEPS) if in_colour else (EXAMPLE, STEPS)
    figures = [puzzle_figure(example.with_given(marks), None, type_size) for marks, _ in steps]
    cell = min(20, 0.65 * width / 2 / figures[0].width)
    cell = LARGE_PRINT / type_size if design.large_print else max(cell, 11)
    across = 2 if cell * figures[0].width + 10 < width / 2 else 1
    column = width / across
    for first in range(0, len(steps), across):
        shapes: list[Primitive] = []
        height = 0.0
        for step in range(first, first + across):
            figure, left = figures[step], (step - first) * column
            caption = f"{step + 1}. {steps[step][1]}"
            text = paragraph(caption, column - 14, design.type_sizes().note)
            shapes += placed(figure, left + 1, 0, cell)
            shapes += placed(text, left, cell * figure.height + 5)
            height = max(height, cell * figure.height + text.height + 12)
        yield Drawing(width, height, shapes)
