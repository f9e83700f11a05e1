"""Puzzles and answers as drawings in which a cell is one unit square."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from satgram.model.clue import BLANK, Clue
from satgram.model.palette import BLACK, WHITE, contrasting
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.render.font import DIGIT_HEIGHT, DIGIT_WIDTH, text_width
from satgram.render.isometric import isometric
from satgram.render.shapes import GREY, Box, Drawing, Primitive, Rule, Text, flowed, placed

THIN = 0.035
BOLD = 0.1
BOLD_EVERY = 5
NUMBER_SIZE = 0.68
LARGE_NUMBER_SIZE = 0.8  # two digits and their padding just fit a cell
NUMBER_PADDING = 0.18
CLUE_STEP = 0.875  # clue boxes are a little shorter than cells, which leaves the grid more room
CAPTION_HEIGHT = 1.1
PANEL_GAP = 1
TINT = "#f2f2f2"
PALE = "#c4c4c4"
DOUBT = "#ffb347"

_Clues = Sequence[Clue | None]


def puzzle_figure(
    puzzle: Puzzle, solution: Picture | None = None, type_size: float = NUMBER_SIZE
) -> Drawing:
    """The grid with its clues, holding the solution or else the given cells."""
    picture = solution or puzzle.given or puzzle.picture(bytes([UNDECIDED]) * puzzle.cell_count)
    layers = [
        _clued_layer(
            puzzle,
            number,
            _solved(layer) if solution else _cells(layer, cross_blanks=True),
            type_size,
        )
        for number, layer in enumerate(_layers(picture))
    ]
    if len(puzzle.shape) == 2:
        return layers[0]
    panels = [
        _captioned(f"Layer {number}", layer, type_size) for number, layer in enumerate(layers, 1)
    ]
    panels.append(
        _captioned("Pillars, from layer 1 down", _pillar_table(puzzle, type_size), type_size)
    )
    if solution:
        panels.append(_captioned("Solution, layer 1 on top", isometric(solution), type_size))
    return flowed(panels, PANEL_GAP)


def answer_figure(solution: Picture) -> Drawing:
    """The picture alone. In 3D the layers follow it, since the outside hides the inside."""
    width, height = solution.shape[:2]
    layers = [
        Drawing(width, height, [*_solved(layer).shapes, *_frame(width, height)])
        for layer in _layers(solution)
    ]
    return layers[0] if len(solution.shape) == 2 else flowed([isometric(solution), *layers], 1)


def _layers(picture: Picture) -> list[Picture]:
    width, height = picture.shape[:2]
    return [
        Picture((width, height), picture.cells[start : start + width * height], picture.palette)
        for start in range(0, len(picture.cells), width * height)
    ]


def _cells(layer: Picture, cross_blanks: bool = False) -> Drawing:
    """The background, and one box for each run of an ink."""
    width, height = layer.shape
    background = layer.palette[BLANK].rgb
    shapes: list[Primitive] = [Box(0, 0, width, height, background)]
    for y in range(height):
        x = 0
        for colour, run in groupby(layer.cells[y * width : (y + 1) * width]):
            length = len(list(run))
            if colour not in (BLANK, UNDECIDED):
                shapes.append(Box(x, y, length, 1, layer.palette[colour].rgb))
            elif colour == BLANK and cross_blanks:
                shapes += (
                    Rule(left + 0.3, y + start, left + 0.7, y + end, 0.06, contrasting(background))
                    for left in range(x, x + length)
                    for start, end in ((0.3, 0.7), (0.7, 0.3))
                )
            x += length
    return Drawing(width, height, shapes)


def _solved(layer: Picture) -> Drawing:
    """Cells on which solutions differ stand out."""
    drawing = _cells(layer)
    shapes = list(drawing.shapes)
    for cell, colour in enumerate(layer.cells):
        if colour == UNDECIDED:
            y, x = divmod(cell, layer.shape[0])
            shapes += _number("?", Box(x, y, 1, 1, DOUBT), NUMBER_SIZE)
    return drawing._replace(shapes=shapes)


def _clued_layer(puzzle: Puzzle, layer: int, cells: Drawing, type_size: float) -> Drawing:
    """Row clues to the left and column clues above. All layers come out the same size."""
    width, height = puzzle.width, puzzle.height
    rows, columns = puzzle.clues[:2]
    step = _step_across(rows, type_size)
    left, top = _most_blocks(rows) * step, _most_blocks(columns) * CLUE_STEP
    shapes = list(placed(cells, left, top))
    for y, clue in enumerate(rows[layer * height : (layer + 1) * height]):
        for back, (label, fill) in enumerate(reversed(_numbers(clue, puzzle)), 1):
            shapes += _number(label, Box(left - back * step, top + y, step, 1, fill), type_size)
            shapes.append(_divider(left - back * step, top + y, 0, 1))
    for x, clue in enumerate(columns[layer * width : (layer + 1) * width]):
        for back, (label, fill) in enumerate(reversed(_numbers(clue, puzzle)), 1):
            shapes += _number(
                label, Box(left + x, top - back * CLUE_STEP, 1, CLUE_STEP, fill), type_size
            )
            shapes.append(_divider(left + x, top - back * CLUE_STEP, 1, 0))
    # Black lines would vanish on a dark background, and white ones on the paper beside it.
    bold = BLACK if contrasting(puzzle.palette[BLANK].rgb) == BLACK else PALE
    shapes += _ruling(left, top, width, height, bold)
    return Drawing(left + width, top + height, _rules_last(shapes))


def _pillar_table(puzzle: Puzzle, type_size: float) -> Drawing:
    """Each pillar's clue at its row and column, which are numbered along the edges."""
    pillars = puzzle.clues[2]
    step = _step_across(pillars, type_size)
    pitch = _most_blocks(pillars) * step + 0.5
    left, top = len(str(puzzle.height)) * DIGIT_WIDTH + 0.25, 1
    shapes: list[Primitive] = []
    for x in range(puzzle.width):
        shapes.append(
            _centred(str(x + 1), Box(left + x * pitch, 0, pitch, top, WHITE), GREY, type_size)
        )
    for y in range(puzzle.height):
        shapes.append(_centred(str(y + 1), Box(0, top + y, left, 1, WHITE), GREY, type_size))
        for x in range(puzzle.width):
            numbers = _numbers(pillars[y * puzzle.width + x], puzzle)
            start = left + x * pitch + (pitch - len(numbers) * step) / 2
            for index, (label, fill) in enumerate(numbers):
                shapes += _number(
                    label, Box(start + index * step, top + y, step, 1, fill), type_size
                )
            shapes += (_divider(start + n * step, top + y, 0, 1) for n in range(len(numbers) + 1))
    shapes += _ruling(left, top, puzzle.width, puzzle.height, BLACK, pitch)
    return Drawing(left + puzzle.width * pitch, top + puzzle.height, _rules_last(shapes))


def _most_blocks(clues: _Clues) -> int:
    """An empty or hidden clue takes one box too."""
    return max(len(clue) if clue else 1 for clue in clues)


def _step_across(clues: _Clues, type_size: float) -> float:
    """The width of a box in clues that run across: enough for their longest number."""
    longest = max((length for clue in clues for length, _ in clue or ()), default=0)
    return max(CLUE_STEP, len(str(longest)) * DIGIT_WIDTH * type_size + NUMBER_PADDING)


def _numbers(clue: Clue | None, puzzle: Puzzle) -> list[tuple[str, str]]:
    """Each number of a clue, and the colour behind it."""
    palette = puzzle.palette
    if not clue or [rgb for _, rgb in palette[1:]] == [BLACK]:
        return [(label, TINT) for label in puzzle.clue_kind.labels(clue, palette)]
    return [(str(length), palette[colour].rgb) for length, colour in clue]


def _number(label: str, box: Box, type_size: float) -> tuple[Box, Text]:
    return box, _centred(label, box, contrasting(box.fill), type_size)


def _centred(label: str, box: Box, colour: str, type_size: float) -> Text:
    size = min(type_size, (box.width - NUMBER_PADDING) / (len(label) * DIGIT_WIDTH))
    baseline = box.y + (box.height + size * DIGIT_HEIGHT) / 2
    return Text(box.x + box.width / 2, baseline, label, size, colour, bold=True, centred=True)


def _divider(x: float, y: float, across: float, down: float) -> Rule:
    return Rule(x, y, x + across, y + down, THIN, PALE)


def _ruling(
    left: float, top: float, columns: int, rows: int, bold: str, pitch: float = 1
) -> Iterator[Rule]:
    """A grid's lines, drawn on through the clues. Every fifth and the last are bold."""

    def weight_and_colour(number: int, last: int) -> tuple[float, str]:
        return (THIN, GREY) if number % BOLD_EVERY and number != last else (BOLD, bold)

    for x in range(columns + 1):
        yield Rule(
            left + x * pitch, 0, left + x * pitch, top + rows, *weight_and_colour(x, columns)
        )
    for y in range(rows + 1):
        yield Rule(0, top + y, left + columns * pitch, top + y, *weight_and_colour(y, rows))


def _rules_last(shapes: list[Primitive]) -> list[Primitive]:
    """No box may cover a line, nor a thin line cut a bold one."""
    return sorted(shapes, key=lambda shape: shape.weight if isinstance(shape, Rule) else 0)


def _frame(width: int, height: int) -> Iterator[Rule]:
    for y in (0, height):
        yield Rule(0, y, width, y, BOLD, GREY)
    for x in (0, width):
        yield Rule(x, 0, x, height, BOLD, GREY)


def _captioned(caption: str, panel: Drawing, type_size: float) -> Drawing:
    """In type smaller than the numbers, captions would decide how large a page must be."""
    text = Text(0, type_size, caption, type_size, bold=True)
    width = max(panel.width, text_width(caption, type_size, True))
    return Drawing(width, CAPTION_HEIGHT + panel.height, [text, *placed(panel, 0, CAPTION_HEIGHT)])
