"""This module sets running text as pieces, which are drawings that can be stacked down a page."""

from collections.abc import Iterable, Iterator, Sequence

from satgram.model.palette import BLACK
from satgram.render.output.font import text_width, whole_line, wrapped
from satgram.render.output.shapes import Drawing, Primitive, Text, placed

LEADING, DISPLAY_LEADING = 1.38, 1.12
DISPLAY_SIZE = 22  # Lines of this type size or larger are set closer together.
SMALLEST_DISPLAY = 9
GAP = 0.6  # The gap after a paragraph is this fraction of its type size.


def paragraph(
    text: str,
    width: float,
    size: float,
    *,
    bold: bool = False,
    centred: bool = False,
    colour: str = BLACK,
) -> Drawing:
    """Wrap a text to `width`, and return it as one drawing that ends with a small gap."""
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
    """Wrap each text to `width`, and yield a drawing for every line and a gap after every text.

    Since the lines are separate, a text of any length can run on to the next page.
    """
    for text in filter(None, map(whole_line, texts)):
        for line in wrapped(text, width, size, bold):
            yield Drawing(width, LEADING * size, [Text(0, size, line, size, colour, bold)])
        yield space(GAP * size)


def display(
    text: str, width: float, height: float, size: float, *, bold: bool = False, colour: str = BLACK
) -> Drawing:
    """Return a centred text, shrunk until it fits `width` and `height` with no word broken.

    The type stops shrinking at `SMALLEST_DISPLAY`, so a long text may still be too high.
    """
    longest_word = max((text_width(word, 1, bold) for word in text.split()), default=0)
    size = max(size, SMALLEST_DISPLAY)
    while True:
        piece = paragraph(text, width, size, bold=bold, centred=True, colour=colour)
        # A word of more than 16 ems is better broken than set in tiny type.
        breaks_a_word = longest_word * size > width and longest_word < 16
        if size == SMALLEST_DISPLAY or (piece.height <= height and not breaks_a_word):
            return piece
        size = max(0.95 * size, SMALLEST_DISPLAY)


def space(height: float) -> Drawing:
    return Drawing(0, height, [])


def stacked(pieces: Sequence[Drawing]) -> Drawing:
    """Join drawings into one, each below the one before."""
    shapes: list[Primitive] = []
    y = 0.0
    for piece in pieces:
        shapes += placed(piece, 0, y)
        y += piece.height
    return Drawing(max(piece.width for piece in pieces), y, shapes)
