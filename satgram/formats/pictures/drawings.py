"""This module reads and writes drawings in text, and reads a player's marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from satgram.formats.common.numbered import (
    Numbered,
    NumberedLines,
    filled_lines,
    numbered_lines,
    quoted,
)
from satgram.formats.pictures.triangle_drawings import (
    SPACES_IN_DOUBT,
    TRIANGLES,
    in_shapes,
    in_symbols,
    with_dots,
)
from satgram.model.clue import BLANK
from satgram.model.deadline import NEVER
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK_AND_WHITE, Palette, Swatch, body_inks, triangles_in
from satgram.model.picture import UNDECIDED, Picture, Shape, picture_from_rows, size_text
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.model.shapes import geometry_of
from satgram.model.text import plural

# The clues that satgram prints below a grid run up to the next blank line.
_PRINTED_CLUES = r"(?m)^(?: *-{3,}\+\r?|Pillars, from .*)$(?:\n.*\S.*)*"
_TWO_LINES_OF_CLUES = r"(?m)^[/\\]?[0-9].*\n+[/\\]?[0-9]"
_LINES_SEARCHED = 200
_PLAIN = "#.xX? \t"
# The last two characters only choose a style, and are dropped.
_SQUARES = str.maketrans("⬛■◼█⚫⬜□◻⚪", "#####....", "\ufe0f\ufe0e")
_EMOJI_INKS = {
    emoji: Swatch(symbol, rgb)
    for square_and_circle, symbol, rgb in (
        ("🟥🔴", "r", "#cc0000"),
        ("🟧🟠", "o", "#f08000"),
        ("🟨🟡", "y", "#e6b800"),
        ("🟩🟢", "g", "#008000"),
        ("🟦🔵", "b", "#0000cc"),
        ("🟪🟣", "p", "#8040c0"),
        ("🟫🟤", "n", "#805030"),
    )
    for emoji in square_and_circle
}
_AS_ONE_INK = _SQUARES | dict.fromkeys(map(ord, _EMOJI_INKS), ord("#"))
_BoxFiller = Callable[[list[Numbered], Shape], list[Numbered]]


def read(text: str) -> Iterator[Puzzle]:
    yield drawn_puzzle(text)


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    return f"{in_shapes(puzzle.goal) if puzzle.goal and puzzle.has_triangles else puzzle.goal}\n"


def is_drawing(text: str) -> bool:
    """Tell whether a text is rows of cells, and neither words nor Rosetta Code's letters."""
    if re.search(_TWO_LINES_OF_CLUES, text[: 2 * _LINES_SEARCHED]):
        return False  # Only a title may hold a digit.
    lines = islice(filled_lines(text), _LINES_SEARCHED)
    top = [(n, line.translate(_AS_ONE_INK)) for n, line in lines]
    rows = [line for _, line in _titled(top)[1]]
    cells = "".join(rows)
    if {*TRIANGLES} & {*cells} and not re.search(r"\d", cells):
        return True
    row_of_cells = r"[#.*@A-Za-z]+|[#.A-Za-z](?: [#.A-Za-z])++"
    if len(set(map(len, rows))) != 1 or not all(re.fullmatch(row_of_cells, row) for row in rows):
        return False
    if " " in cells and not {".", "#"} & set(cells):
        return False
    if not cells.strip("#. ") or ("." in cells and len(rows) > 1):
        return True
    return len(rows[0]) > 1 and 2 * len(set(cells) - {"."}) <= len(cells)


def drawn_puzzle(text: str) -> Puzzle:
    """Return the puzzle whose goal a text draws. Each letter is an ink, unless it means blank."""
    from satgram.formats.common.inks import Inks

    title, lines = _titled(numbered_lines(text.translate(_SQUARES)))
    cells = "".join(line.strip() for _, line in lines)
    if any(triangle in cells for triangle in TRIANGLES):
        from satgram.model.glued import BLACK_WITH_CAPS, GLUED

        rows = [(number, in_symbols(row, BLACK_WITH_CAPS)) for number, row in with_dots(lines)]
        return puzzle_of(_picture(rows, BLACK_WITH_CAPS), NEVER, title, GLUED)
    emoji_rgbs = dict(_EMOJI_INKS[cell] for cell in dict.fromkeys(cells) if cell in _EMOJI_INKS)
    spelling = {ord(emoji): ink.symbol for emoji, ink in _EMOJI_INKS.items()} | _one_case(cells)
    lines = [(number, line.translate(spelling)) for number, line in lines]
    cells = cells.translate(spelling)
    symbols = [symbol for symbol in dict.fromkeys(cells) if re.match("[#*@A-Za-z]", symbol)]
    blanks = "" if emoji_rgbs else _blank_letters(symbols, has_dots="." in cells)
    used = [symbol for symbol in symbols if symbol not in blanks]
    if " " in cells and "." not in cells and len(symbols) == 1:
        raise SatgramError(SPACES_IN_DOUBT)
    inks = Inks()
    for symbol in used:
        default_rgb = None if len(used) > 1 else BLACK_AND_WHITE[1].rgb
        inks.declare(symbol, symbol, emoji_rgbs.get(symbol, default_rgb))
    as_dots = str.maketrans(blanks, "." * len(blanks))
    dotted = [(number, line.translate(as_dots)) for number, line in lines]
    picture = _picture(dotted, (BLACK_AND_WHITE[0], *inks.swatches))
    if UNDECIDED in picture.cells:
        raise SatgramError("a drawing with undecided cells (?) has no clues")
    puzzle = inks.puzzle_of_picture(picture.shape, picture.cells)
    warning = "" if emoji_rgbs else _symbols_in_doubt(picture, blanks, "." in cells)
    if doubt := _lines_in_doubt(picture, may_have_a_title=not (title or emoji_rgbs)):
        layout = f"as a {size_text(picture.shape)} drawing"
        puzzle = replace(puzzle, layout=layout, layout_doubt=f"{doubt}, or else give `format` grid")
    return replace(puzzle, title=title, warning="; ".join(filter(None, (warning, doubt))))


def _one_case(cells: str) -> dict[int, str]:
    """Return a translation that joins x with X, and o with O, where a drawing mixes them.

    Only a drawing with other letters needs both cases.
    """
    letters = {cell for cell in cells if cell.isalpha()}
    if letters - {*"xXoO"}:
        return {}
    mixed = [letter for letter in "xo" if {letter, letter.upper()} <= letters]
    if len(mixed) == 1 and {*cells} - {" "} == {mixed[0], mixed[0].upper()}:
        cause = f"{mixed[0]} and {mixed[0].upper()} may be one ink, or one of them may be blank"
        raise SatgramError(f"{cause}: write . for a blank cell")
    return {ord(letter): letter.upper() for letter in mixed}


def _symbols_in_doubt(picture: Picture, blanks: str, has_dots: bool) -> str:
    """Return a warning of how a drawing's symbols were read, if that may surprise its writer."""
    symbols = [symbol for symbol, _ in picture.palette[1:]]
    inks = " ".join(symbols)
    if blanks and (inks != "#" or blanks in "oO"):
        return f"{' and '.join(blanks)} was read as blank, and {inks} as ink"
    if len(symbols) > 1 and not has_dots:
        return f"no cell is blank (.), so each of {inks} was read as an ink"
    if len(symbols) == 2 and symbols[0] == symbols[1].swapcase():
        return f"{' and '.join(symbols)} were read as two inks"
    return ""


def _lines_in_doubt(picture: Picture, may_have_a_title: bool) -> str:
    """Return a warning if a drawing's first row may be a title, or its layers mere spacing."""
    top, below = {*picture.cells[: picture.shape[0]]}, {*picture.cells[picture.shape[0] :]}
    if may_have_a_title and below and len(top - below - {BLANK}) > 1 and BLANK not in top:
        return "the first line was read as a row: start it with # and a space if it is a title"
    if len(picture.shape) == 3 and picture.shape[1] == 1:
        return "each blank line was read as a new layer of a 3D puzzle: remove them if it is flat"
    return ""


def _blank_letters(symbols: list[str], has_dots: bool) -> str:
    """Return those of a drawing's letters that stand for a blank cell.

    With no dots, o is blank beside a lone X or #. Otherwise x is blank beside any other ink.
    """
    pair = "".join(symbols)
    if not has_dots and re.fullmatch("[oO][#*@xX]|[#*@xX][oO]", pair):
        return re.sub("[^oO]", "", pair)
    return re.sub("[^xX]", "", pair) if pair.strip("xX") else ""


def parse_marks(text: str, palette: Palette, shape: Shape = ()) -> Picture:
    """Parse a player's marks into a picture, from bare rows or from rows as satgram prints them.

    Blank lines divide the layers of a 3D puzzle.
    """
    lines = numbered_lines(re.sub(_PRINTED_CLUES, "", text))
    if not set("".join(symbol for symbol, _ in palette)) & set("0123456789[]()"):
        # A printed row may open with its number.
        lines = [(number, re.sub(r"^ *\d+ \| ", "", line)) for number, line in lines]
        if "|" not in dict(palette):  # The other kinds' clues are ruled off from the cells.
            lines = [(number, line.split(" | ")[0]) for number, line in lines]
        lines = [(number, _cells_of(line)) for number, line in lines if not _is_caption(line)]
    if triangles_in(palette):
        squares = palette[(body_inks(palette) or [BLANK])[0]].symbol
        lines = [(n, in_symbols(line, palette).replace("◼", squares)) for n, line in lines]
    if fill_the_box := _BOX_FILLERS.get(geometry_of(shape).kind):
        lines = fill_the_box(lines, shape)
    return _picture(lines, palette)


def _triddler_in_its_box(lines: list[Numbered], shape: Shape) -> list[Numbered]:
    """Pad the lines of a triddler's marks with blank cells, so that they fill its box."""
    from satgram.formats.common.triddlers import boxed

    filled = [(number, "".join(line.split())) for number, line in lines if line.strip()]
    rows = boxed(shape, [row for _, row in filled])
    return [(number, row) for (number, _), row in zip(filled, rows, strict=True)]


# The marks of these geometries may leave out the cells of the box that lie outside the grid.
_BOX_FILLERS: dict[Kind | None, _BoxFiller] = {Kind.TRIDDLER: _triddler_in_its_box}


def _is_caption(line: str) -> bool:
    """Tell whether a printed line is a heading, a sentence, column clues or arrows, and no row."""
    words = line.replace("][", "] [").split()
    is_prose = len(words) > 1 and not set(line) <= set(_PLAIN) and len(words[0].strip("[]#.?")) > 1
    return is_prose or line.lstrip()[:1] in set("^(0123456789")


def _cells_of(row: str) -> str:
    """Return a printed row without the clue beside it and the brackets that highlight cells."""
    return re.split(r" [\d(]", row)[0].replace("[", "").replace("]", "")


def _titled(lines: list[Numbered]) -> tuple[str, list[Numbered]]:
    """Return a drawing's title, or "", and the lines that are neither that title nor comments."""
    lines = [line for line in lines if not re.match(r"(#+|//) .*[^\W\d]{2}", line[1])]
    filled = [line for line in lines if line[1].strip()]
    if len(filled) > 1:
        top, below = filled[0][1].strip(), "".join(line for _, line in filled[1:])
        own_letters = {char for char in top if char.isalpha()} - set(below)
        unlike_a_row = len(top) != len(filled[1][1].strip()) or not below.strip(_PLAIN)
        if len(own_letters) > 1 and "." not in top[:-1] and unlike_a_row:
            return top, [line for line in lines if line is not filled[0]]
    return "", lines


def _picture(lines: NumberedLines, palette: Palette) -> Picture:
    """Parse lines of cells into a picture, and refuse strange symbols or uneven rows.

    A cell is blank if it is . or x, and undecided if it is ?. Spaces are skipped, and a blank line
    starts a layer.
    """
    symbols = "".join(symbol for symbol, _ in palette) + "?xX"
    rows = [(number, "".join(line.split())) for number, line in lines]
    layers = [list(layer) for filled, layer in groupby(rows, lambda row: bool(row[1])) if filled]
    if not layers:
        raise SatgramError("the grid is empty")
    width, height = len(layers[0][0][1]), len(layers[0])
    for layer in layers:
        for number, row in layer:
            if strange := row.lstrip(symbols):
                choices = " ".join(dict.fromkeys(symbols[:-1]))
                raise SatgramError(f"{quoted(strange[0])} is not a cell: use {choices}", number)
            if len(row) != width:
                cause = f"this row has {plural(len(row), 'cell')}, but the first has {width}"
                raise SatgramError(cause, number)
        if len(layer) != height:
            cause = f"a blank line starts a new layer, which needs {plural(height, 'row')}"
            raise SatgramError(cause, layer[0][0])
    texts = [[row for _, row in layer] for layer in layers]
    return picture_from_rows(texts if len(texts) > 1 else texts[0], palette)
