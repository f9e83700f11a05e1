"""A transcript, its doubts and the marks, drawn on the flattened image."""

from collections.abc import Sequence
from itertools import product

from PIL import Image, ImageDraw

from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK
from satgram.model.picture import UNDECIDED, Picture
from satgram.render.output.font import pillow_font
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.doubt import Doubt
from satgram.scanning.grid.page import Area

CELL = 56  # pixels
MOST_SIDE = 3200
LABEL_SIZE, DOUBT_SIZE = 0.36, 0.55  # cells
MARK_SIZE = 0.4  # cells
READ, DOUBTED, DOUBTED_LANE = "#0040d0", "#a03000", "#ff900050"


def overlay(transcript: Transcript, doubts: Sequence[Doubt], marks: Picture) -> Image.Image:
    drawing = _Drawing(transcript)
    drawing.pen.rectangle(drawing.pixels(transcript.layout.grid), outline=READ, width=3)
    drawing.show_marks(marks)
    for doubt in doubts:
        drawing.shade(doubt)
    for first, *_ in transcript.lines:
        for value, digits in zip(first.clue, first.numbers, strict=True):
            drawing.label(value, digits)
    for doubt in doubts:
        drawing.spell_out(doubt)
    return drawing.image


class _Drawing:
    def __init__(self, transcript: Transcript) -> None:
        self.layout = transcript.layout
        self.area = area = self.layout.with_clues.widened(1)
        self.cell = min(CELL, MOST_SIDE / max(area.right - area.left, area.bottom - area.top))
        flat = Image.fromarray(self.layout.page.view(area, self.cell))
        # Paler, so that the labels stand out in a dark theme too.
        self.image = Image.blend(flat, Image.new("RGB", flat.size, "white"), 0.25)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def pixels(self, area: Area) -> list[float]:
        return [
            (at - origin) * self.cell for at, origin in zip(area, self.area[:2] * 2, strict=True)
        ]

    def label(self, value: int, digits: Sequence[Digit]) -> None:
        """A line under the digits that make one number, and that number at its end."""
        first, last = digits[0], digits[-1]
        foot = first.y + 0.6 * first.height
        under = self.pixels(Area(first.x - first.width / 2, foot, last.x + last.width / 2, foot))
        self.pen.line(under, READ, 2)
        size = min(LABEL_SIZE, 0.7 * first.height)
        self._write(str(value), under[2] + 2, under[3] - 0.2 * size * self.cell, size, READ)

    def show_marks(self, marks: Picture) -> None:
        """A square on each filled cell and a ring on each blank one, small enough to see past."""
        for (row, column), mark in zip(product(*self.layout.lanes), marks.cells, strict=True):
            box = self.pixels(Area(column, row, column + 1, row + 1).widened((MARK_SIZE - 1) / 2))
            if mark == BLANK:
                self.pen.ellipse(box, None, READ, 3)
            elif mark != UNDECIDED:
                self.pen.rectangle(box, READ, "white", 2)

    def shade(self, doubt: Doubt) -> None:
        axis, lane = self._place_of(doubt)
        depths = (self.area[axis], self.layout.grid[2 + axis])
        self.pen.rectangle(self.pixels(Area.along(axis, depths, (lane, lane + 1))), DOUBTED_LANE)

    def spell_out(self, doubt: Doubt) -> None:
        """The clue that the puzzle has, in the first cells of its line."""
        axis, lane = self._place_of(doubt)
        for depth, number in enumerate(doubt.clue or (0,), self.layout.lanes[1 - axis].start):
            left, top, right, bottom = self.pixels(
                Area.along(axis, (depth, depth + 1), (lane, lane + 1))
            )
            self._write(str(number), (left + right) / 2, (top + bottom) / 2, DOUBT_SIZE, DOUBTED)

    def _place_of(self, doubt: Doubt) -> tuple[int, int]:
        axis = AXIS_NAMES.index(doubt.axis)
        return axis, self.layout.lanes[axis][doubt.index - 1]

    def _write(self, text: str, x: float, y: float, size: float, colour: str) -> None:
        font = pillow_font(max(9, round(size * self.cell)), True)
        self.pen.text((x, y), text, colour, font, "mm", stroke_width=2, stroke_fill="white")
