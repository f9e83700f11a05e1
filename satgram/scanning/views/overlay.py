"""This module draws a transcript, its doubts and the player's marks on the flattened image."""

from collections.abc import Sequence
from itertools import product

from PIL import Image, ImageDraw

from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK
from satgram.model.picture import UNDECIDED, Picture
from satgram.render.output.font import pillow_font
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.doubt import Doubt, number_text
from satgram.scanning.grid.page import Zone

CELL = 56  # A cell is drawn this many pixels wide, unless the image would be too large.
MOST_SIDE = 3200
LABEL_SIZE, DOUBT_SIZE = 0.36, 0.55  # These sizes, and the next, are in cells.
MARK_SIZE = 0.4
READ, DOUBTED, DOUBTED_TRACK = "#0040d0", "#a03000", "#ff900050"


def overlay(transcript: Transcript, doubts: Sequence[Doubt], marks: Picture) -> Image.Image:
    """Return the flattened puzzle, with its numbers and marks as read and its doubts shaded."""
    drawing = _Drawing(transcript)
    drawing.pen.rectangle(drawing.pixels(transcript.location.grid), outline=READ, width=3)
    drawing.show_marks(marks)
    for doubt in doubts:
        drawing.shade(doubt)
    for first, *_ in transcript.lines:
        # A clue that was taken from the marks has no digits.
        for (length, ink), digits in zip(first.blocks, first.numbers, strict=False):
            drawing.label(f"{length}{transcript.palette[ink].symbol * bool(first.inks)}", digits)
    for doubt in doubts:
        drawing.spell_out(doubt)
    return drawing.image


class _Drawing:
    """A _Drawing holds a flattened image of the puzzle, and draws what was read on top of it."""

    def __init__(self, transcript: Transcript) -> None:
        self.location = transcript.location
        self.zone = zone = self.location.with_clues.widened(1)
        self.cell = min(CELL, MOST_SIDE / max(zone.right - zone.left, zone.bottom - zone.top))
        flat = Image.fromarray(self.location.page.view(zone, self.cell))
        # The image is made paler, so that the labels stand out in a dark theme too.
        self.image = Image.blend(flat, Image.new("RGB", flat.size, "white"), 0.25)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def pixels(self, zone: Zone) -> list[float]:
        """Return the left, top, right and bottom of a zone, in pixels of the drawing."""
        origins = self.zone[:2] * 2
        return [(at - origin) * self.cell for at, origin in zip(zone, origins, strict=True)]

    def label(self, text: str, digits: Sequence[Digit]) -> None:
        """Underline the digits that make one number, and write that number at the line's end."""
        first, last = digits[0], digits[-1]
        foot = first.y + 0.6 * first.height
        under = self.pixels(Zone(first.x - first.width / 2, foot, last.x + last.width / 2, foot))
        self.pen.line(under, READ, 2)
        size = min(LABEL_SIZE, 0.7 * first.height)
        self._write(text, under[2] + 2, under[3] - 0.2 * size * self.cell, size, READ)

    def show_marks(self, marks: Picture) -> None:
        """Draw a small square on each filled cell, and a small ring on each blank one."""
        for (row, column), mark in zip(product(*self.location.tracks), marks.cells, strict=True):
            box = self.pixels(Zone(column, row, column + 1, row + 1).widened((MARK_SIZE - 1) / 2))
            if mark == BLANK:
                self.pen.ellipse(box, None, READ, 3)
            elif mark != UNDECIDED:
                self.pen.rectangle(box, READ, "white", 2)

    def shade(self, doubt: Doubt) -> None:
        """Tint the row or the column that is in doubt, together with its clue."""
        axis, track = self._place_of(doubt)
        depths = (self.zone[axis], self.location.grid[2 + axis])
        self.pen.rectangle(self.pixels(Zone.along(axis, depths, (track, track + 1))), DOUBTED_TRACK)

    def spell_out(self, doubt: Doubt) -> None:
        """Write the clue that the puzzle has for a doubted line in the first cells of that line."""
        axis, track = self._place_of(doubt)
        for depth, number in enumerate(doubt.clue or (0,), self.location.tracks[1 - axis].start):
            cell = Zone.along(axis, (depth, depth + 1), (track, track + 1))
            left, top, right, bottom = self.pixels(cell)
            self._write(
                number_text(number), (left + right) / 2, (top + bottom) / 2, DOUBT_SIZE, DOUBTED
            )

    def _place_of(self, doubt: Doubt) -> tuple[int, int]:
        """Return the axis and the track of the line that a doubt names."""
        axis = AXIS_NAMES.index(doubt.axis)
        return axis, self.location.tracks[axis][doubt.index - 1]

    def _write(self, text: str, x: float, y: float, size: float, colour: str) -> None:
        font = pillow_font(max(9, round(size * self.cell)), True)
        self.pen.text((x, y), text, colour, font, "mm", stroke_width=2, stroke_fill="white")
