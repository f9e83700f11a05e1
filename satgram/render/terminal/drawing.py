"""Pictures and their clues as text, for a terminal or a pipe."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from satgram.model.palette import ink_sign
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.render.terminal.cells import SQUARE_WIDTH, lettered, square, symbol_of
from satgram.render.terminal.clues import Clues, Ticks, column_lines, labels_of, table
from satgram.render.terminal.style import Style, accent, joined, label

ARROWS, TRIDDLER_ARROWS = "<^", "<<<"  # at a clue, by axis
PLAIN = Style()


def draw(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    style: Style = PLAIN,
    highlight: Collection[int] = (),
    ticked: Ticks = (),
    pointed: Collection[tuple[int, int]] = (),
    numbered: bool = False,
) -> str:
    """The picture, with the puzzle's row clues beside it and its other clues below.

    `highlight` holds cells that should stand out, and `ticked` the (axis, line number, block
    index) of finished clue numbers. Arrows show the clues of the `pointed` (axis, line number).
    The text does not end in a newline.
    """
    geometry, highlight = geometry_of(picture.shape), frozenset(highlight)
    axes = labels_of(puzzle, style, frozenset(ticked)) if puzzle else []
    arrows = ARROWS if geometry.is_box else TRIDDLER_ARROWS
    for axis, number in pointed:
        if axis < len(arrows):
            axes[axis][number].append(label(arrows[axis], accent(style)))
    # A blot looks like an open cell and a cap like a filled one, so a rule sets such clues apart.
    is_ruled = bool(puzzle and puzzle.kinds)
    if not geometry.is_box:
        from satgram.render.terminal.triddler import hexagon_rows, slanted_clues

        above, *rows, below = hexagon_rows(picture, style, highlight, pointed)
        rows = _beside(rows, axes[0] if axes else [], is_ruled)
        body = [above, *rows, below]
        if numbered:
            body = _with_row_numbers(body[:1], body[1:], len(rows))
        sections = [
            [line for line in body if line.strip()],
            *([slanted_clues(axes[1:])] if axes else []),
        ]
    else:
        shows_caps = style.triangles and puzzle is not None and puzzle.clue_kind.has_caps
        sections = _layers(
            picture, axes or [[], []], style, highlight, numbered, is_ruled, shows_caps
        )
    return "\n\n".join("\n".join(map(str.rstrip, section)) for section in sections)


def _layers(
    picture: Picture,
    axes: Sequence[Clues],
    style: Style,
    highlight: Collection[int],
    numbered: bool,
    is_ruled: bool,
    shows_caps: bool,
) -> list[list[str]]:
    """The lines of each layer, and of any table of pillars."""
    (width, height), palette = picture.shape[:2], picture.palette
    rows, columns, *pillars = axes
    widest = max([len(one.text) for clue in columns for one in clue], default=1)
    # Without squares a cell is as wide as the widest number, plus a space or two brackets.
    field = SQUARE_WIDTH if style.squares else widest + bool(highlight)
    pitch = field if style.squares else widest + (2 if highlight else 1)

    def text(colour: int, stands_out: bool) -> str:
        if style.squares:
            return square(colour, palette, style, stands_out)
        symbol = symbol_of(colour, palette)
        if shows_caps and colour != UNDECIDED and len(ink_sign(palette, colour)) == 1:
            symbol = ink_sign(palette, colour)
        return lettered(symbol, colour, palette, style, stands_out, field, pitch)

    usual = {colour: text(colour, False) for colour in set(picture.cells)}
    marked = {colour: text(colour, True) for colour in usual}
    cells = list(map(usual.__getitem__, picture.cells))
    for cell in highlight:
        cells[cell] = marked[picture.cells[cell]]

    lines = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    lines = _beside(lines, rows, is_ruled)
    rule = ["-" * (width * pitch + 1) + "+"] if is_ruled else []
    sections = []
    for layer in range(len(lines) // height):
        heading = [f"Layer {layer + 1}"] if len(picture.shape) == 3 else []
        below = column_lines(columns[layer * width : (layer + 1) * width], field, pitch)
        body = [*lines[layer * height : (layer + 1) * height], *rule, *below]
        if numbered:
            body = _with_row_numbers(_column_numbers(width, field, pitch), body, height)
        sections.append([*heading, *body])
    for clues in pillars:
        entries = [joined(clue, ",") for clue in clues]
        sections.append(["Pillars, from layer 1 down", *table(entries, width, "  ")])
    return sections


def _beside(rows: list[str], clues: Clues, is_ruled: bool) -> list[str]:
    if not clues:
        return rows
    gap = " | " if is_ruled else "  "
    pairs = zip(rows, clues, strict=True)
    return [row + gap + " ".join(one.painted for one in clue) for row, clue in pairs]


def _column_numbers(width: int, field: int, pitch: int) -> list[str]:
    """Their digits read downward."""
    numbers = [f"{column:>{len(str(width))}}" for column in range(1, width + 1)]
    return [
        "".join(digit.rjust(field).ljust(pitch) for digit in digits)
        for digits in zip(*numbers, strict=True)
    ]


def _with_row_numbers(top: list[str], body: list[str], height: int) -> list[str]:
    """The first `height` lines of the body are rows, and all else is indented to match."""
    room = len(str(height))
    margins = [f"{row:>{room}} | " for row in range(1, height + 1)]
    indent = " " * len(margins[0])
    rows = [margin + line for margin, line in zip_longest(margins, body, fillvalue=indent)]
    return [*(indent + line for line in top), *rows]
