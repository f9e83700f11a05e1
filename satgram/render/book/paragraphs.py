"""Running text, as blocks that can be stacked."""

from collections.abc import Iterable, Iterator, Sequence

from satgram.model.palette import BLACK
from satgram.render.output.font import text_width, whole_line, wrapped
from satgram.render.output.shapes import Drawing, Primitive, Text, placed

LEADING, DISPLAY_LEADING = 1.38, 1.12
DISPLAY_SIZE = 22  # from here on, lines are set closer
SMALLEST_DISPLAY = 9
GAP = 0.6  # after a paragraph, in type sizes


def paragraph(
    text: str,
    width: float,
    size: float,
    *,
    bold: bool = False,
    centred: bool = False,
    colour: str = BLACK,
) -> Drawing:
    lines = wrapped(text, width, size, bold)
    leading = size * (LEADING if size < DISPLAY_SIZE else DISPLAY_LEADING)
    x = width / 2 if centred else 0
    shapes = [
        Text(x, size + n * leading, line, size, colour, bold, centred)
        for n, line in enumerate(lines)
    ]
    return Drawing(width, len(lines) * leading + GAP * size if lines else 0, shapes)


def paragraphs(
    texts: Iterable[str], width: float, size: float, *, bold: bool = False, colour: str = BLACK
) -> Iterator[Drawing]:
    """A block for each line, so that a text of any length can run on to the next page."""
    for text in filter(None, map(whole_line, texts)):
        for line in wrapped(text, width, size, bold):
            yield Drawing(width, LEADING * size, [Text(0, size, line, size, colour, bold)])
        yield space(GAP * size)


def display(
    text: str, width: float, height: float, size: float, *, bold: bool = False, colour: str = BLACK
) -> Drawing:
    """Centred, and shrunk until it fits with no word broken. A long text may still be too high."""
    longest_word = max((text_width(word, 1, bold) for word in text.split()), default=0)
    size = max(size, SMALLEST_DISPLAY)
    while True:
        block = paragraph(text, width, size, bold=bold, centred=True, colour=colour)
        # A word of more than 16 ems is better broken than set in tiny type.
        breaks_a_word = longest_word * size > width and longest_word < 16
        if size == SMALLEST_DISPLAY or (block.height <= height and not breaks_a_word):
            return block
        size = max(0.95 * size, SMALLEST_DISPLAY)


def space(height: float) -> Drawing:
    return Drawing(0, height, [])


def stacked(blocks: Sequence[Drawing]) -> Drawing:
    shapes: list[Primitive] = []
    y = 0.0
    for block in blocks:
        shapes += placed(block, 0, y)
        y += block.height
    return Drawing(max(block.width for block in blocks), y, shapes)
