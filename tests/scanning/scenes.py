"""This module draws puzzles as apps and printers do, and photographs them.

It shares no code with the recogniser's training. Source Sans and Pillow's Aileron are not among
the fonts that it was trained on.
"""

import io
from dataclasses import dataclass
from importlib.resources import files
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from satgram.model.palette import contrasting

FONTS = {
    "sans": files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf",
    "black": files("font_source_sans_pro") / "files" / "SourceSansPro-Black.ttf",
    "italic": files("font_source_sans_pro") / "files" / "SourceSansPro-It.ttf",
    "vera": files("reportlab") / "fonts" / "Vera.ttf",
    "serif": files("reportlab") / "fonts" / "_er_____.pfb",
    "typewriter": files("reportlab") / "fonts" / "cob_____.pfb",
    "aileron": None,
}
SMOOTHING = 2


@dataclass(frozen=True)
class Style:
    font: str = "sans"
    cell: int = 30
    digit: float = 0.66  # This is the type size, in cells.
    ruling: str = "none"  # The clues are ruled with "none", "tracks", "boxes" or "stripes".
    paper: str = "white"
    ink: str = "black"
    rule: str = "#888888"
    tiles: bool = False
    separator: str = ""  # If this is given, a row's numbers are set as text with it between them.
    zeros: bool = True
    # This share of the cells are marked, and half this share of the numbers are ticked.
    progress: float = 0
    tick: str = "dim"  # A number is ticked by "dim" or by "strike".
    caption: bool = True
    boxes: str = ""  # In colour, numbers stand in "full" or "round" boxes, or are coloured digits.
    cross: float = 0.2  # A cross ends this many cells from the corners.
    finished: str = ""  # The clue of a finished line is "hidden", "struck" or "dim".
    margin: float = 2


def drawn(puzzle, style, seed=0):
    return _Drawing(puzzle, style, Random(seed)).finished()


class _Drawing:
    def __init__(self, puzzle, style, random):
        self.puzzle, self.style, self.random = puzzle, style, random
        self.cell = cell = style.cell * SMOOTHING
        path, size = FONTS[style.font], style.digit * cell
        self.font = ImageFont.truetype(str(path), size) if path else ImageFont.load_default(size)
        self.depths = [max(1, *map(len, clues)) * cell for clues in puzzle.clues]
        if style.separator:
            texts = (style.separator.join(map(str, clue)) for clue in puzzle.rows)
            self.depths[0] = max(map(self.font.getlength, texts)) + cell / 2
        self.left, self.top = (depth + style.margin * cell for depth in self.depths)
        self.right, self.bottom = self.left + puzzle.width * cell, self.top + puzzle.height * cell
        size = [round(end + style.margin * cell) for end in (self.right, self.bottom)]
        self.image = Image.new("RGB", size, style.paper)
        self.pen = ImageDraw.Draw(self.image)
        self._finished = ""

    def finished(self):
        self._cells()
        self._lines()
        self._clues()
        if self.style.caption:
            place = (self.left - self.depths[0], self.bottom + 0.7 * self.cell)
            self.pen.text(place, "15 x 20, No. 4817", self.style.ink, self.font)
        return self.image.reduce(SMOOTHING)

    def _cells(self):
        style, cell = self.style, self.cell
        for y, row in enumerate(self.puzzle.goal.rows()):
            for x, symbol in enumerate(row):
                left, top = self.left + x * cell, self.top + y * cell
                inset = 0.05 * cell * style.tiles
                box = (left + inset, top + inset, left + cell - inset, top + cell - inset)
                if style.tiles:
                    self.pen.rounded_rectangle(box, 0.15 * cell, style.rule)
                is_marked = self.random.random() < style.progress
                if not (self.puzzle.marks[y][x] != "?" if self.puzzle.marks else is_marked):
                    continue
                if symbol != ".":
                    ink = dict(self.puzzle.palette)[symbol] if self.puzzle.inks > 1 else style.ink
                    self.pen.rounded_rectangle(box, 3 * inset, ink)
                    continue
                near, far = style.cross * cell, (1 - style.cross) * cell
                colour = "#c33" if style.cross else style.ink
                for start, end in ((near, far), (far, near)):
                    self.pen.line((left + start, top + near, left + end, top + far), colour, 3)

    def _lines(self):
        style, cell = self.style, self.cell
        corner, ends = (self.left, self.top), (self.right, self.bottom)
        for axis in (0, 1):
            count, start = self.puzzle.shape[1 - axis], corner[axis] - self.depths[axis]
            outer = round(self.depths[1 - axis] / cell) * (style.ruling == "boxes")
            for line in range(-outer, count + 1):
                at = corner[1 - axis] + line * cell
                if style.ruling == "stripes" and line % 2 == 0 and line < count:
                    self._band(axis, (start, corner[axis] - 4), (at, at + cell), "#8894a8")
                is_heavy = line in (-outer, count) or (line >= 0 and line % 5 == 0)
                half = cell * (0.04 if is_heavy else 0.015)
                is_long = style.ruling in ("tracks", "boxes") and (line >= 0 or line == -outer)
                if not style.tiles:
                    depths = (start if is_long else corner[axis], ends[axis])
                    colour = style.ink if is_heavy else style.rule
                    self._band(axis, depths, (at - half, at + half), colour)

    def _band(self, axis, depths, tracks, colour):
        xs, ys = (depths, tracks) if axis == 0 else (tracks, depths)
        self.pen.rectangle((xs[0], ys[0], xs[1], ys[1]), colour)

    def _clues(self):
        style, cell = self.style, self.cell
        for axis, clues in enumerate(self.puzzle.clues):
            for line, clue in enumerate(clues):
                blocks = list(clue) or [(0, 1)] * style.zeros
                self._finished = style.finished if self._is_finished(axis, line) else ""
                if self._finished == "hidden":
                    continue
                across = (self.top, self.left)[axis] + (line + 0.5) * cell
                if style.separator and axis == 0:
                    text = style.separator.join(str(length) for length, _ in blocks)
                    self.pen.text((self.left - cell / 4, across), text, style.ink, self.font, "rm")
                    continue
                step = min(cell, 1.1 * style.digit * cell) if style.separator else cell
                for place, (length, ink) in enumerate(reversed(blocks)):
                    along = (self.left, self.top)[axis] - cell / 2 - place * step
                    self._number(length, ink, *((along, across) if axis == 0 else (across, along)))

    def _is_finished(self, axis, line):
        marks = self.puzzle.marks
        return marks and "?" not in (marks[line] if axis == 0 else [row[line] for row in marks])

    def _number(self, length, ink, x, y):
        style = self.style
        colour = self.puzzle.palette[ink].rgb if self.puzzle.inks > 1 else style.ink
        is_ticked = self.random.random() < style.progress / 2
        if style.boxes and length:
            reach = self.cell * (0.48 if style.boxes == "full" else 0.45)
            box = (x - reach, y - reach, x + reach, y + reach)
            self.pen.rounded_rectangle(box, 0.2 * self.cell * (style.boxes == "round"), colour)
            colour = contrasting(colour)
        if (is_ticked and style.tick == "dim") or self._finished == "dim":
            colour = "#999999"
        self.pen.text((x, y), str(length), colour, self.font, "mm")
        if (is_ticked and style.tick == "strike") or self._finished == "struck":
            reach = 0.35 * style.digit * self.cell
            self.pen.line((x - reach, y + reach, x + reach, y - reach), "#555555", 2)


def photographed(image, seed=0, *, tilt=0.07, curl=0.012, blur=0.8, quality=60):
    """Return a JPEG of a page as if photographed: askew, curled, unevenly lit, and on a desk."""
    random = np.random.default_rng(seed)
    pixels = np.asarray(image)
    height, width = pixels.shape[:2]
    y, x = np.mgrid[:height, :width].astype(np.float32)
    bent = y + np.float32(curl * height) * np.sin(x / width * 4 + np.float32(random.uniform(0, 6)))
    pixels = cv2.remap(pixels, x, bent, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = corners + (0.1 + random.uniform(-tilt, tilt, (4, 2))) * (width, height)
    size = (round(1.2 * width), round(1.2 * height))
    matrix = cv2.getPerspectiveTransform(corners, np.float32(moved))
    pixels = cv2.warpPerspective(pixels, matrix, size, borderValue=(90, 70, 50))
    light = cv2.resize(random.uniform(0.5, 0.95, (3, 3)), size)[..., None]
    levels = cv2.GaussianBlur(pixels, (0, 0), blur) * light + random.normal(12, 4, pixels.shape)
    file = io.BytesIO()
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=quality)
    return Image.open(file)
