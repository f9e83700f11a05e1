"""This module draws a puzzle as a book prints it: on white, under a key that names its colours."""

from colorsys import rgb_to_hsv
from dataclasses import replace

from satgram.model.palette import WHITE, Swatch, channels, lightness
from satgram.model.pencils import PENCILS
from satgram.model.puzzle import Puzzle
from satgram.render.figure.numbers import NUMBER_SIZE
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.figure.ruling import PALE
from satgram.render.output.font import text_width
from satgram.render.output.shapes import Drawing, Primitive, Rect, Text, placed
from satgram.render.split_inks import colours_of

# Each pair gives the hue, in degrees, at which a colour's name stops applying.
HUES = (
    (14, "red"),
    (40, "orange"),
    (68, "yellow"),
    (168, "green"),
    (250, "blue"),
    (300, "purple"),
    (340, "pink"),
    (361, "red"),
)
SWATCH, LINE_HEIGHT = 0.85, 1.3  # These lengths are in cells.
TOO_LIGHT = 245


def printed_figure(puzzle: Puzzle, type_size: float = NUMBER_SIZE) -> Drawing:
    """Draw an unsolved puzzle on white, under a key to its colours if it has more than one."""
    background = puzzle.palette[0].rgb
    inks = [ink._replace(rgb=_on_paper(ink, background)) for ink in puzzle.palette[1:]]
    palette = (Swatch(".", WHITE), *inks)
    given = puzzle.given and replace(puzzle.given, palette=palette)
    on_white = replace(puzzle, palette=palette, goal=None, given=given)
    figure = puzzle_figure(on_white, None, type_size)
    rgbs = colours_of(palette)
    if len(rgbs) <= 1:
        return figure
    shapes: list[Primitive] = []
    x = y = 0.0
    for rgb, name in zip(rgbs, names_of(rgbs), strict=True):
        width = SWATCH + 0.25 + text_width(name, type_size, False)
        if x and x + width > figure.width:
            x, y = 0, y + LINE_HEIGHT
        shapes.append(Rect(x, y, SWATCH, SWATCH, rgb))
        shapes.append(Text(x + SWATCH + 0.25, y + 0.65, name, type_size))
        x += width + 0.7
    top = y + LINE_HEIGHT
    shapes += placed(figure, 0, top)
    return Drawing(max(figure.width, min(x, 8)), top + figure.height, shapes)


def _on_paper(ink: Swatch, background: str) -> str:
    """Return the colour in which an ink is printed on white paper.

    A colour that is too light to see becomes pale grey, and the half of a split ink that had the
    background's colour becomes white.
    """

    def visible(rgb: str) -> str:
        return PALE if lightness(rgb) > TOO_LIGHT else rgb

    if not (halves := ink.halves):
        return visible(ink.rgb)
    left, right = (WHITE if rgb == background else visible(rgb) for rgb in halves[::2])
    return halves._replace(left=left, right=right).rgb


def names_of(rgbs: list[str]) -> list[str]:
    """Return a different name for each colour, such as "dark blue", by which to pick a pencil."""
    pencils = {rgb: name for name, rgb in PENCILS.items()}
    if all(rgb in pencils for rgb in rgbs):
        return [pencils[rgb] for rgb in rgbs]
    darkest = min(rgbs, key=lightness)

    def word_for(rgb: str) -> str:
        word = _name(rgb)
        return "grey" if word == "black" and rgb != darkest else word  # Black has no shades.

    names = []
    for rgb in rgbs:
        name = word_for(rgb)
        alike = sorted((other for other in rgbs if word_for(other) == name), key=lightness)
        if len(alike) in (2, 3):
            shades = ["dark ", "light "] if len(alike) == 2 else ["dark ", "", "light "]
            name = shades[alike.index(rgb)] + name
        elif len(alike) > 3:
            name += f" {alike.index(rgb) + 1}"
        names.append(name)
    return names


def _name(rgb: str) -> str:
    """Return the everyday word for a colour, such as "red" or "brown"."""
    hue, saturation, value = rgb_to_hsv(*(level / 255 for level in channels(rgb)))
    if value < 0.27 and (saturation < 0.4 or value < 0.15):
        return "black"
    if saturation < 0.17 or (saturation < 0.27 and value < 0.75):
        return "grey"
    name = next(name for end, name in HUES if 360 * hue < end)
    if 8 < 360 * hue < 45 and value < 0.8:
        return "brown"
    if 8 < 360 * hue < 50 and saturation < 0.45:
        return "tan"
    return "pink" if name == "red" and saturation < 0.58 and value > 0.75 else name
