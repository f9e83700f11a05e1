"""This module draws a paperback's cover: one page with the back, the spine, the front and bleed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple
from zlib import crc32

from satgram.model.errors import SatgramError
from satgram.model.palette import WHITE
from satgram.model.text import plural
from satgram.render.book import print_rules
from satgram.render.book.cover_art import half_solved
from satgram.render.book.cover_colours import SCHEMES, ColourScheme, scheme_on
from satgram.render.book.design import Design
from satgram.render.book.interior import Interior
from satgram.render.book.paragraphs import display, paragraph, paragraphs, space, stacked
from satgram.render.book.print_rules import BARCODE, BLEED, COVER_CLEARANCE, LEAST_TYPE
from satgram.render.book.sections import LEVELS, Listed, has_colour, level_range, size_ranges
from satgram.render.output.font import ink_extent, text_width
from satgram.render.output.shapes import Drawing, Primitive, Rect, Text, placed
from satgram.render.slots import INCH, paper_size, smallest_type

# Lengths are those of a 6x9 cover, and are multiplied by a `scale` for other sizes.
MODEL = (6 * INCH, 9 * INCH)
MARGIN = 40
PATTERN_CELL = 18
LARGEST_SPINE_TYPE = 20
BLANK_SPINE = f"the spine is blank: it has no room for the `title` in {LEAST_TYPE} points"
BLURB = (
    "Every nonogram hides a picture, and the numbers tell you where. Fill in what must be filled, "
    "cross out what must be empty, and watch it appear, square by square.\n"
    "{tools} Each puzzle has exactly one solution, which logic alone will find. "
    "A worked example gets you started, and all the answers are at the back."
)
ONE_PENCIL = "All you need is a pencil."
SEVERAL_PENCILS = "You need coloured pencils, and each puzzle names the ones that it takes."


class Cover(NamedTuple):
    pdf: bytes
    warnings: Sequence[str]


def check_cover(design: Design) -> None:
    """Refuse a design that has no title to put on a cover, or a size that cannot be trimmed."""
    if not design.title:
        raise SatgramError("a cover needs a `title`")
    _refuse(list(print_rules.broken_rules_of_trim(paper_size(design.paper))))


def _refuse(broken_rules: Sequence[str]) -> None:
    if broken_rules:
        raise SatgramError(f"a printer would reject this book: {'; also, '.join(broken_rules)}")


def wrap_around(listed: Sequence[Listed], interior: Interior) -> Cover:
    """Draw the cover for an interior, and return its PDF with any warning.

    Refuse an interior that the printer would reject, since a cover is made only for a printer.
    """
    from satgram.render.output.pdf import to_pdf

    design, pages = interior.design, interior.pages
    check_cover(design)
    _refuse(interior.broken_rules)
    width, height = paper_size(design.paper)
    front = BLEED + width + design.spine(pages) * INCH
    whole_width, whole_height = front + width + BLEED, 2 * BLEED + height
    choice = _choice(design)
    colours = SCHEMES[choice % len(SCHEMES)]
    if design.cover_color:
        colours = scheme_on(design.cover_color)
    spine = _spine(design, pages, colours)
    drawn = [
        *_pattern(whole_width, whole_height, front, design, colours),
        *placed(_back(listed, design, colours), BLEED, BLEED),
        *placed(spine, BLEED + width, BLEED),
        *placed(_front(listed, design, colours, choice), front, BLEED),
    ]
    # The ground is left exactly as it was asked for, however pale.
    shapes = print_rules.printable_page(Drawing(whole_width, whole_height, drawn)).shapes
    ground = Rect(0, 0, whole_width, whole_height, colours.ground)
    page = Drawing(whole_width, whole_height, [ground, *shapes])
    has_blank_spine = pages >= print_rules.FEWEST_PAGES_FOR_SPINE_TEXT and not spine.shapes
    warnings = [BLANK_SPINE] if has_blank_spine else []
    return Cover(to_pdf([page], design.title, design.author, "Cover"), warnings)


def _choice(design: Design) -> int:
    """Derive from a book's title and subtitle the number that picks its colours and its picture.

    Any number in them is added on, so that the consecutive volumes of a series differ.
    """
    name = design.title + design.subtitle
    return crc32(re.sub("[0-9]", "", name).encode()) + sum(map(int, re.findall("[0-9]+", name)))


def _scale(design: Design) -> float:
    """Return how many times larger this cover is than a 6x9 cover, along its tighter side."""
    width, height = paper_size(design.paper)
    return min(width / MODEL[0], height / MODEL[1])


def _margin(design: Design) -> float:
    return max(MARGIN * _scale(design), COVER_CLEARANCE + 2)


def _pattern(
    width: float, height: float, front: float, design: Design, colours: ColourScheme
) -> Iterator[Rect]:
    """Yield the random squares that decorate a cover's background.

    They thin out from the top edge, and on the front from the bottom edge too.
    """
    cell, chance = PATTERN_CELL * _scale(design), Random(0)
    for column, row in product(range(int(width / cell) + 1), range(int(height / cell) + 1)):
        x, y = column * cell, row * cell
        from_top, from_bottom = 0.6 - 5 * y / height, 0.6 - 1.1 * (1 - y / height)
        if chance.random() < max(from_top, from_bottom if x >= front else 0):
            side = 0.9 * cell
            yield Rect(x, y, min(side, width - x), min(side, height - y), colours.pattern)


def _front(listed: Sequence[Listed], design: Design, colours: ColourScheme, choice: int) -> Drawing:
    """Draw the front cover, with its title, subtitle, half-solved puzzle and author."""
    width, height = paper_size(design.paper)
    scale, margin = _scale(design), _margin(design)
    measure = width - 2 * margin

    def fitting(name: str, text: str, share: float, size: float, colour: str) -> Drawing:
        """Set a text within its share of the cover's height, or refuse it as too long."""
        piece = display(text, measure, share * height, size * scale, bold=True, colour=colour)
        if piece.height > share * height:
            raise SatgramError(f"the `{name}` is too long for a cover on {design.paper}")
        return piece

    title = fitting("title", design.title, 0.21, 68, colours.text)
    title = title._replace(height=title.height - 0.35 * smallest_type(title))
    subtitle = design.subtitle or "Picture logic puzzles"
    head = stacked([title, fitting("subtitle", subtitle, 0.11, 21, colours.accent)])
    author = fitting("author", design.author, 0.07, 18, colours.text)
    room = height - 2 * margin - head.height - author.height
    solutions, puzzles = [one.solution for one in listed], [one.puzzle for one in listed]
    art = half_solved(choice, solutions, colours.ink, colours.tint, puzzles)
    card = _card(art, listed, design, colours, measure, room - 16 * scale)
    gap = (room - card.height) / 3
    shapes = [
        *placed(head, margin, margin + gap / 2),
        *placed(card, (width - card.width) / 2, margin + head.height + 1.5 * gap),
        *placed(author, margin, height - margin - 0.8 * author.height),
    ]
    return Drawing(width, height, shapes)


def _card(
    art: Drawing,
    listed: Sequence[Listed],
    design: Design,
    colours: ColourScheme,
    width: float,
    height: float,
) -> Drawing:
    """Draw the cover's puzzle on white, above a band that gives the count, levels and sizes."""
    levels, sizes = level_range(listed), size_ranges(listed)
    pairs = [sizes[first : first + 2] for first in range(0, len(sizes), 2)]
    facts = [[levels, *sizes]] if len(sizes) == 1 else [[levels], *pairs]
    # These lengths are in cells. The band's lettering follows the width of the art.
    border, unit = 0.7, art.width / 20
    band = unit * (2.4 + 1.2 * len(facts))
    across, down = art.width + 2 * border, art.height + 2 * border
    cell = min(width / across, height / (down + band))
    is_in_colour = all(has_colour([one.puzzle]) for one in listed)
    noun = "large print " * design.large_print + "colour " * is_in_colour + "nonogram"

    def line(text: str, baseline: float, size: float) -> Text:
        size = max(LEAST_TYPE, cell * min(unit * size, art.width / text_width(text, 1, True)))
        y = cell * (down + unit * baseline)
        return Text(cell * across / 2, y, text, size, colours.ground, True, True)

    # On a very small cover the clues are too small to print, and the grid goes without them.
    drawn = [
        shape
        for shape in placed(art, cell * border, cell * border, cell)
        if not isinstance(shape, Text) or shape.size >= LEAST_TYPE
    ]
    shapes = [
        Rect(0, 0, cell * across, cell * down, WHITE),
        Rect(0, cell * down, cell * across, cell * band, colours.accent),
        *drawn,
        line(plural(len(listed), noun).upper(), 1.85, 1.9),
        *(line(" · ".join(row), 3.05 + 1.2 * n, 0.95) for n, row in enumerate(facts)),
    ]
    return Drawing(cell * across, cell * (down + band), shapes)


def _back(listed: Sequence[Listed], design: Design, colours: ColourScheme) -> Drawing:
    """Draw the back cover, with its text and a white box on which the printer puts the barcode."""
    width, height = paper_size(design.paper)
    margin = _margin(design)
    left, top = width - COVER_CLEARANCE - BARCODE[0], height - COVER_CLEARANCE - BARCODE[1]
    text = _back_text(listed, design, colours, width - 2 * margin, top - margin - 6)
    shapes = [
        *placed(text, margin, margin + 0.5 * (top - margin - 6 - text.height)),
        Rect(left - 3, top - 3, BARCODE[0] + 6, BARCODE[1] + 6, WHITE),
    ]
    return Drawing(width, height, shapes)


def _back_text(
    listed: Sequence[Listed], design: Design, colours: ColourScheme, width: float, height: float
) -> Drawing:
    """Set the back cover's headline, blurb and table of levels in the largest type that fits."""
    tools = SEVERAL_PENCILS if has_colour([one.puzzle for one in listed]) else ONE_PENCIL
    blurb = (design.blurb or BLURB.format(tools=tools)).splitlines()
    hook = plural(len(listed), "hidden picture")
    for size in range(max(LEAST_TYPE, round(15 * _scale(design))), LEAST_TYPE - 1, -1):
        heading = paragraph(hook, width, 2 * size, bold=True, colour=colours.accent)
        lines = paragraphs(blurb, width, size, colour=colours.text)
        levels = _level_table(listed, width, size, colours)
        text = stacked([heading, *lines, space(0.6 * size), *levels])
        if text.height <= height:
            return text
    raise SatgramError(f"the `blurb` is too long for a cover on {design.paper}")


def _level_table(
    listed: Sequence[Listed], width: float, size: float, colours: ColourScheme
) -> Iterator[Drawing]:
    """Yield a row for each difficulty in the book, with a meter, its name and its count."""
    counts = Counter(one.difficulty for one in listed)
    for rank, level in enumerate(LEVELS):
        if not counts[level]:
            continue
        shapes: list[Primitive] = []
        for square in range(len(LEVELS)):
            fill = colours.accent if square <= rank else colours.pattern
            shapes.append(Rect(square * size, 0.2 * size, 0.85 * size, 0.85 * size, fill))
        name, count = level.capitalize(), plural(counts[level], "puzzle")
        shapes.append(Text(6 * size, 0.95 * size, name, size, colours.text, bold=True))
        shapes.append(Text(11 * size, 0.95 * size, count, size, colours.text))
        yield Drawing(width, 1.5 * size, shapes)


def _spine(design: Design, pages: int, colours: ColourScheme) -> Drawing:
    """Draw the spine with the title and author, the title alone, or nothing, as its room allows."""
    width, height = design.spine(pages) * INCH, paper_size(design.paper)[1]
    if pages < print_rules.FEWEST_PAGES_FOR_SPINE_TEXT:
        return Drawing(width, height, [])
    margin, room = _margin(design), width - 2 * print_rules.SPINE_CLEARANCE
    letterings = [(design.title, design.author), (design.title, "")]
    # Capitals have no descenders, so they fit a thinner spine.
    letterings += [(title.upper(), author.upper()) for title, author in letterings]
    for title, author in letterings:
        above, below = ink_extent(title + author)
        length = text_width(title, 1, True) + 2 + text_width(author, 1, True)
        size = min(max(0.8 * room, LEAST_TYPE), LARGEST_SPINE_TYPE, (height - 2 * margin) / length)
        if size >= LEAST_TYPE and size * (above + below) <= room:
            x = (width - size * (above - below)) / 2  # The tops of the letters face the front.
            y = height - margin - text_width(author, size, True)
            shapes = [
                Text(x, margin, title, size, colours.text, bold=True, downward=True),
                Text(x, y, author, size, colours.accent, bold=True, downward=True),
            ]
            return Drawing(width, height, shapes)
    return Drawing(width, height, [])
