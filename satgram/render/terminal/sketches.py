"""This module draws the part of a board on which one case of a hint plays out, as text."""

from collections.abc import Iterator

from satgram.model.clue import BLANK
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle
from satgram.render.sketch import Sketch, Window
from satgram.render.terminal.cells import symbol_of
from satgram.render.terminal.drawing import draw
from satgram.render.terminal.style import UNPAINTED, TextStyle, accent, on_ink, paint, shows_inks

BREAKS = "breaks"


def draw_sketch(puzzle: Puzzle, sketch: Sketch, style: TextStyle) -> str:
    """Return the cells that matter, each supposed one after the number of its step."""
    if puzzle.geometry.kind is not None:  # A triangle is one character wide, and holds no number.
        pointed = [(sketch.line.axis, sketch.line.number)] if sketch.line else []
        return draw(sketch.marks, puzzle, style=style, highlight=sketch.steps, pointed=pointed)
    return "\n".join(
        line.rstrip()
        for window in sketch.windows()
        for line in _window(puzzle, sketch, window, style)
    )


def _window(puzzle: Puzzle, sketch: Sketch, window: Window, style: TextStyle) -> Iterator[str]:
    """Yield the lines of text for one window, with an arrow at the line that breaks."""
    pitch = max(len(str(max(sketch.steps.values(), default=0))) + 1, len(str(puzzle.width))) + 1
    broken = set(sketch.line.cells if sketch.line and sketch.breaks else ())
    axis = sketch.line.axis if sketch.line else None
    room = len(str(window.rows.stop))
    indent = " " * (room + 2)
    if len(puzzle.shape) == 3:
        yield f"Layer {window.layer + 1}"
    yield indent + "".join(f"{column + 1:>{pitch}}" for column in window.columns)
    for row in window.rows:
        cells = [window.cell_at(puzzle, row, column) for column in window.columns]
        text = "".join(_cell(sketch, cell, style, pitch) for cell in cells)
        is_pointed = axis != 1 and not broken.isdisjoint(cells)
        yield f"{row + 1:>{room}} |{text}" + paint(f"  < {BREAKS}", accent(style)) * is_pointed
    for place, column in enumerate(window.columns if axis else (), 1):
        if any(window.cell_at(puzzle, row, column) in broken for row in window.rows):
            yield indent + " " * (place * pitch - 1) + paint(f"^ {BREAKS}", accent(style))


def _cell(sketch: Sketch, cell: int, style: TextStyle, pitch: int) -> str:
    colour, palette = sketch.marks.cells[cell], sketch.marks.palette
    number, symbol = str(sketch.steps.get(cell) or ""), symbol_of(colour, palette)
    attributes = accent(style) if number else UNPAINTED
    if shows_inks(palette, style) and colour not in (BLANK, UNDECIDED):
        attributes = on_ink(palette, colour)
    return (
        " " * (pitch - 1 - len(number)) + paint(number, accent(style)) + paint(symbol, attributes)
    )
