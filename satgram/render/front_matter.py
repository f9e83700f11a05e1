"""The pages of a book that are not puzzles. Each is a list of blocks, to be stacked."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from satgram.model.puzzle import Puzzle
from satgram.render.figures import puzzle_figure
from satgram.render.font import one_line, text_width, wrapped
from satgram.render.layout import NOTE_COLOUR
from satgram.render.shapes import Drawing, Primitive, Rule, Text, placed

BODY, SMALL, HEADING = 10.5, 8.5, 22
LEADING = 1.38

EXAMPLE = Puzzle.from_picture([".#.#.", "#####", "#####", ".###.", "..#.."])
STEPS = (
    (["?????", "#####", "#####", "?????", "?????"], "A 5 fills its whole row."),
    ([".???.", "#####", "#####", ".???.", ".???."], "The 2s are done: cross out the rest."),
    ([".#.#.", "#####", "#####", ".###.", ".???."], "Now 1 1 and 3 fit in only one way."),
    ([".#.#.", "#####", "#####", ".###.", "..#.."], "The middle 4 needs one more. A heart!"),
)
RULES = (
    "Each grid hides a picture. The numbers beside a row, or above a column, are the lengths of "
    "its runs of filled cells, in order. Between two runs there is at least one empty cell.",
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
    "easy": "A few passes over the rows and columns will do.",
    "medium": "Expect to come back to each line several times.",
    "hard": "Progress comes a few cells at a time, but one line at a time is still enough.",
    "expert": "At some point you must suppose a cell, and follow it until a line cannot be met.",
    "extreme": "These need suppositions within suppositions.",
}


def paragraph(
    text: str,
    width: float,
    size: float = BODY,
    *,
    bold: bool = False,
    centred: bool = False,
    colour: str = "#000000",
) -> Drawing:
    lines = wrapped(text, width, size, bold)
    leading = size * (LEADING if size < HEADING else 1.15)
    x = width / 2 if centred else 0
    shapes = [
        Text(x, size + n * leading, line, size, colour, bold, centred)
        for n, line in enumerate(lines)
    ]
    return Drawing(width, len(lines) * leading + 0.6 * size, shapes)


def space(height: float) -> Drawing:
    return Drawing(0, height, [])


def title_page(
    title: str, subtitle: str, author: str, width: float, height: float
) -> list[Drawing]:
    size = min(44, width / 8) if len(title) < 40 else HEADING
    emblem = puzzle_figure(EXAMPLE, EXAMPLE.goal)
    cell = 0.22 * min(height, 1.6 * width) / emblem.height
    # The grid is centred, not its clues.
    left = width / 2 - cell * (emblem.width - EXAMPLE.width / 2)
    return [
        space(0.1 * height),
        paragraph(title, width, size, bold=True, centred=True),
        paragraph(subtitle, width, 14, centred=True, colour=NOTE_COLOUR),
        space(0.07 * height),
        Drawing(width, cell * emblem.height, list(placed(emblem, left, 0, cell))),
        space(0.12 * height),
        paragraph(author, width, 15, centred=True),
    ]


def credits_page(title: str, author: str, puzzles: Sequence[Puzzle], width: float) -> list[Drawing]:
    blocks = [paragraph(title, width, bold=True)]
    if author:
        blocks.append(paragraph(f"by {author}", width, SMALL))
    numbers: dict[str, list[int]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        parts = [puzzle.author and f"by {puzzle.author}", puzzle.copyright]
        if credit := "; ".join(map(one_line, filter(None, parts))):
            numbers.setdefault(credit, []).append(number)
    for credit, which in numbers.items():
        subject = "All pictures" if len(which) == len(puzzles) > 1 else numbered("Puzzle", which)
        blocks.append(paragraph(f"{subject}: {credit}", width, SMALL))
    checked = "Every puzzle has been checked to have exactly one solution."
    return [*blocks, paragraph(f"{checked} Made with satgram.", width, SMALL)]


def contents_page(lines: Sequence[tuple[str, str, int]], width: float) -> list[Drawing]:
    """Each line is a name, a remark and a page number."""
    blocks = [paragraph("Contents", width, HEADING, bold=True)]
    for name, remark, page in lines:
        shapes: list[Primitive] = [
            Text(0, 20, name, 12, bold=True),
            Text(0.35 * width, 20, remark, BODY, NOTE_COLOUR),
            Text(width - text_width(str(page), 12, False), 20, str(page), 12),
            Rule(0, 30, width, 30, 0.4, "#bbbbbb"),
        ]
        blocks.append(Drawing(width, 32, shapes))
    return blocks


def rules_page(puzzles: Sequence[Puzzle], width: float) -> list[Drawing]:
    special = {
        IN_COLOUR: any(puzzle.inks > 1 for puzzle in puzzles),
        WITH_GIVEN_CELLS: any(puzzle.given for puzzle in puzzles),
        IN_LAYERS: any(len(puzzle.shape) == 3 for puzzle in puzzles),
        WITH_HIDDEN_CLUES: any(puzzle.has_hidden_clues for puzzle in puzzles),
    }
    return [
        paragraph("How to solve", width, HEADING, bold=True),
        *(paragraph(text, width) for text in RULES),
        *(paragraph(text, width) for text, needed in special.items() if needed),
        space(6),
        *_worked_example(width),
        paragraph(TIP, width),
    ]


def section_page(
    difficulty: str, numbers: Sequence[int], width: float, height: float
) -> list[Drawing]:
    return [
        space(0.3 * height),
        paragraph(difficulty.capitalize(), width, 34, bold=True, centred=True),
        paragraph(numbered("Puzzle", numbers), width, 13, centred=True),
        paragraph(SECTION_NOTES[difficulty], width, centred=True, colour=NOTE_COLOUR),
    ]


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "Puzzles 1 to 4, 9"."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        runs.append(f"{first} to {rest[-1]}" if rest else str(first))
    return f"{noun}{'s' if len(numbers) > 1 else ''} {', '.join(runs)}"


def _worked_example(width: float) -> Iterator[Drawing]:
    column = width / 2
    for first in (0, 2):
        shapes: list[Primitive] = []
        height = 0.0
        for offset, (marks, caption) in enumerate(STEPS[first : first + 2]):
            figure = puzzle_figure(EXAMPLE.with_given(marks))
            cell = min(20, 0.65 * column / figure.width)
            text = paragraph(f"{first + offset + 1}. {caption}", column - 14, SMALL + 0.5)
            shapes += placed(figure, offset * column, 0, cell)
            shapes += placed(text, offset * column, cell * figure.height + 5)
            height = max(height, cell * figure.height + text.height + 12)
        yield Drawing(width, height, shapes)
