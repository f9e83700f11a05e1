"""This module draws a patch of a puzzle in a random style, with clues, lines, marks and clutter."""

from math import ceil, floor
from random import Random

import cv2
import numpy as np

from .canvas import SIDE, Canvas, Colour, any_colour, contrasting, mixed, offsets, resized
from .glyphs import DIGITS, LETTERS, Face

# These are the least, greatest and commonest heights of a digit, at twice the final size.
DIGIT_HEIGHTS = (17, 56, 34)


class Scene:
    """A Scene chooses a random style, and draws one patch of a puzzle in it.

    The grid's top left corner is at `left`, `top`, which may lie off the canvas.
    """

    def __init__(self, random: Random, face: Face) -> None:
        self.random, self.source_face = random, face
        uniform = random.uniform
        self.height = random.triangular(*DIGIT_HEIGHTS)
        self.cell = self.height / random.triangular(0.28, 0.9, 0.65)
        stretch, bolder = random.triangular(0.6, 1.3, 1), random.choice((0, 0, 0, 1, 2))
        self.face = resized(face, DIGITS + ",", self.height, stretch, bolder)
        self.tracking = self.height * random.triangular(-0.12, 0.08, 0)
        self.paper, self.ink = self._paper_and_ink()
        self.rule = mixed(self.paper, self.ink, min(1, uniform(0.1, 1.6)))
        if self.chance(0.1):
            self.rule = any_colour(random)
        self.rule_width = max(1, self.cell * uniform(0.01, 0.1))
        self.heavy_width = min(self.rule_width * uniform(1, 3.5), self.cell * 0.2)
        self.ruling = random.choice(("none", "none", "tracks", "tracks", "boxes", "boxes", "tiles"))
        self.spaced_by_cell = self.ruling == "boxes" or self.chance(0.2)
        self.has_coloured_boxes = self.spaced_by_cell and self.chance(0.1)
        self.long_ink = contrasting(random, self.paper) if self.chance(0.12) else None
        self.other_inks = [contrasting(random, self.paper) for _ in range(2 * self.chance(0.1))]
        self.long_share = random.choice((0.1, 0.3, 0.6))
        self.dimmed_share = uniform(0.1, 0.6) * self.chance(0.25)
        self.struck_share = uniform(0.1, 0.6) * self.chance(0.2)
        self.strike = random.choice(("-", "/", "/", "\\", "x", "o"))
        self.shift = (self.cell - self.height) * uniform(-0.4, 0.4) * self.chance(0.5)
        near, far = uniform(0.55, 1.05) * SIDE, -uniform(0, 5) * self.cell
        corner = (uniform(0.2, 0.7) * SIDE, uniform(0.2, 0.7) * SIDE)
        places = [(near, far), (far, near), corner, (far, far)]
        self.left, self.top = random.choices(places, (48, 36, 11, 5))[0]
        self.canvas = Canvas(self.paper)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def draw(self) -> Canvas:
        self._draw_backdrop()
        depth = self.cell * self.random.randint(2, 8)
        if self.chance(0.35):
            self._draw_clutter(depth)
        self._draw_tracks(depth)
        self._draw_marks()
        self._draw_rules(depth)
        self._draw_clues(depth)
        if self.chance(0.3):
            self._end_the_grid(self.random.randrange(2))
        return self.canvas

    def _paper_and_ink(self) -> tuple[Colour, Colour]:
        random = self.random
        if self.chance(0.25):
            paper = any_colour(random)
            return paper, contrasting(random, paper)
        light = mixed((255, 255, 255), any_colour(random), random.uniform(0, 0.3))
        dark = mixed((0, 0, 0), any_colour(random), random.uniform(0, 0.4))
        return (light, dark) if self.chance(0.72) else (dark, light)

    def _starts(self, origin: float) -> list[tuple[int, float]]:
        """Return the number and the first pixel of each row or column that shows on the canvas."""
        numbers = range(max(0, floor(-origin / self.cell)), ceil((SIDE - origin) / self.cell) + 1)
        return [(number, origin + number * self.cell) for number in numbers]

    def _draw_backdrop(self) -> None:
        if self.chance(0.2):
            side = self.random.randint(2, 9)
            spots = np.array([any_colour(self.random) for _ in range(side * side)], np.uint8)
            blur = cv2.resize(spots.reshape(side, side, 3), (SIDE, SIDE))
            share = self.random.uniform(0.1, 0.35)
            self.canvas.pixels = cv2.addWeighted(self.canvas.pixels, 1 - share, blur, share, 0)

    def _draw_clutter(self, depth: float) -> None:
        """Draw shapes and words beyond the clues, and in the corner between them."""
        random, canvas = self.random, self.canvas
        behind = canvas.pixels.copy()
        for _ in range(random.randint(2, 14)):
            x, y, size = random.uniform(0, SIDE), random.uniform(0, SIDE), random.uniform(4, 70)
            colour = self.ink if self.chance(0.5) else any_colour(random)
            roll = random.randrange(5)
            if roll == 0:
                canvas.box(x, y, x + size, y + size * random.uniform(0.5, 3), colour)
            elif roll == 1:
                canvas.circle(x, y, size, colour, random.choice((cv2.FILLED, 3)))
            elif roll == 2:
                canvas.line(x, y, random.uniform(0, SIDE), random.uniform(0, SIDE), colour, 3)
            else:
                word = "".join(random.choices(LETTERS, k=random.randint(1, 6)))
                if face := resized(self.source_face, word, random.uniform(12, 60), 1, 0):
                    canvas.write(face, "".join(face), x, y, colour)
        left, top = max(0, round(self.left)), max(0, round(self.top))
        far_left, far_top = max(0, round(self.left - depth)), max(0, round(self.top - depth))
        canvas.pixels[top:, far_left:] = behind[top:, far_left:]
        canvas.pixels[far_top:, left:] = behind[far_top:, left:]

    def _draw_tracks(self, depth: float) -> None:
        """Draw tinted or alternating strips behind the clues, or a rounded tile for each clue."""
        is_tiled = self.ruling == "tiles"
        if not is_tiled and not self.chance(0.3):
            return
        tints = [mixed(self.paper, any_colour(self.random), self.random.uniform(0.05, 0.5))] * 2
        if self.chance(0.6):
            tints[0] = mixed(self.paper, self.ink, self.random.uniform(0, 0.2))
        gap = self.rule_width * is_tiled
        radius = self.cell * self.random.uniform(0, 0.25) * is_tiled
        for number, y in self._starts(self.top):
            track = (self.left - depth, y + gap, self.left - gap, y + self.cell - gap)
            self.canvas.box(*track, tints[number % 2], radius)
        for number, x in self._starts(self.left):
            track = (x + gap, self.top - depth, x + self.cell - gap, self.top - gap)
            self.canvas.box(*track, tints[number % 2], radius)

    def _draw_marks(self) -> None:
        random, canvas, cell = self.random, self.canvas, self.cell
        if self.chance(0.3):
            canvas.box(self.left, self.top, SIDE, SIDE, any_colour(random))
        filled, blank = (random.random() * self.chance(0.5) for _ in range(2))
        fill, pencil = (self.ink if self.chance(0.6) else any_colour(random) for _ in range(2))
        inset, reach = cell * random.choice((0, 0, 0.06, 0.15)), cell * random.uniform(0.12, 0.5)
        style, width = random.choice("xxx./-#"), cell * random.uniform(0.03, 0.14)
        for _, y in self._starts(self.top):
            for _, x in self._starts(self.left):
                if self.chance(filled):
                    canvas.box(x + inset, y + inset, x + cell - inset, y + cell - inset, fill)
                elif self.chance(blank):
                    self._draw_sign(style, x + cell / 2, y + cell / 2, reach, pencil, width)

    def _draw_sign(self, style: str, x, y, reach: float, colour: Colour, width: float) -> None:
        canvas, uniform = self.canvas, self.random.uniform
        if style in "x/":
            canvas.line(x - reach, y + reach, x + reach, y - reach, colour, width)
        if style in "x\\":
            canvas.line(x - reach, y - reach, x + reach, y + reach, colour, width)
        if style == "-":
            canvas.line(x - reach, y, x + reach, y, colour, width)
        if style == ".":
            canvas.circle(x, y, reach / 2, colour)
        if style == "o":
            canvas.circle(x, y, reach * 1.5, colour, max(1, round(width)))
        for _ in range(9 * (style == "#")):  # This style is a scribble.
            ends = [centre + uniform(-0.45, 0.45) * self.cell for centre in (x, y, x, y)]
            canvas.line(*ends, colour, width)

    def _draw_rules(self, depth: float) -> None:
        reach = depth if self.ruling in ("tracks", "boxes") else 0
        outer = round(depth / self.cell)
        before = {"boxes": range(-outer, 0), "tracks": [-outer]}.get(self.ruling, [])
        heavy = self.ink if self.chance(0.6) else self.rule
        for is_row, origin, other in ((True, self.top, self.left), (False, self.left, self.top)):
            for number in [*before, *(number for number, _ in self._starts(origin))]:
                is_heavy = number == -outer or (number >= 0 and number % 5 == 0)
                half = (self.heavy_width if is_heavy else self.rule_width) / 2
                at = origin + number * self.cell
                start = other - reach * (number >= 0 or number == -outer)
                band = (start, at - half, SIDE, at + half)
                if not is_row:
                    band = (at - half, start, at + half, SIDE)
                self.canvas.box(*band, heavy if is_heavy else self.rule)

    def _end_the_grid(self, axis: int) -> None:
        """End the grid with a frame, perhaps its shadow, and then the margin or the desk."""
        random, canvas = self.random, self.canvas
        tracks = self._starts((self.left, self.top)[axis])[2:]
        if not tracks:
            return
        _, end = random.choice(tracks)
        start, shadow = end, self.cell * random.random() * self.chance(0.3)
        bands = [
            (max(1, self.heavy_width * random.uniform(0.5, 2)), self.ink),
            (shadow, mixed(self.paper, self.ink, random.random())),
            (self.cell * random.uniform(0.2, 3), self.paper),
            (SIDE, self.paper if self.chance(0.5) else any_colour(random)),
        ]
        for width, colour in bands:
            canvas.box(*((start, 0) if axis == 0 else (0, start)), 2 * SIDE, 2 * SIDE, colour)
            start += width
        canvas.labels = [label for label in canvas.labels if label[axis] < end]

    def _draw_clues(self, depth: float) -> None:
        random, height = self.random, self.height
        inner_gap = max(0, self.face["1"].after + self.face["2"].before + self.tracking)
        space = inner_gap + height * random.triangular(0.08, 1.1, 0.25)
        pitch = height * random.triangular(1.1, 2.2, 1.3)
        margin = self.heavy_width / 2 + height * random.triangular(0, 0.7, 0.2)
        has_commas = "," in self.face and self.chance(0.06)
        for _, y in self._starts(self.top):
            reached = 0 if self.spaced_by_cell else margin
            for place in range(random.choice((0, 1, 1, 2, 2, 3, 4, 5, 7, 9))):
                text, face = self._number(squeezed=self.spaced_by_cell)
                width = self.cell if self.spaced_by_cell else offsets(face, text, self.tracking)[1]
                if reached + width > depth + 1:
                    break
                x, middle = self.left - reached - width / 2, y + self.cell / 2
                self._draw_number(face, text, x, middle)
                if has_commas and place and not self.spaced_by_cell:
                    self.canvas.write(
                        self.face, ",", x + (width + space * 0.7) / 2, middle, self.ink
                    )
                reached += width if self.spaced_by_cell else width + space
        step, first = (self.cell, self.cell / 2)
        if not self.spaced_by_cell:
            step, first = pitch, margin + height / 2
        for _, x in self._starts(self.left):
            for place in range(random.choice((0, 1, 1, 2, 2, 3, 4, 6, 8))):
                if (reached := first + place * step) + height / 2 < depth:
                    text, face = self._number(squeezed=True)
                    self._draw_number(face, text, x + self.cell / 2, self.top - reached)

    def _number(self, *, squeezed: bool) -> tuple[str, Face]:
        """Return a random number's text, and glyphs for it that fit a cell if it is `squeezed`."""
        random = self.random
        if not self.chance(self.long_share):
            return random.choices(DIGITS, (2, 8, 5, 5, 4, 4, 4, 4, 4, 4))[0], self.face
        text = str(random.randint(10, 19) if self.chance(0.55) else random.randint(10, 99))
        excess = offsets(self.face, text, self.tracking)[1] / (self.cell - self.rule_width)
        if not squeezed or excess <= 1:
            return text, self.face
        if self.chance(0.7) and excess > 1.6:
            return text[1], self.face
        shrunk = min(excess, 1.25) if self.chance(0.3) else 1
        stretch = self.face["8"].mask.shape[1] / self.source_face["8"].mask.shape[1]
        stretch *= self.source_face["8"].mask.shape[0] / self.face["8"].mask.shape[0]
        narrower = stretch * shrunk / excess * random.uniform(0.88, 1)
        return text, resized(self.source_face, text, self.height / shrunk, narrower, 0)

    def _draw_number(self, face: Face, text: str, x: float, y: float) -> None:
        random, paper, half = self.random, self.paper, (self.cell - self.rule_width) / 2
        ink = random.choice([self.ink, *self.other_inks])
        if self.long_ink and len(text) > 1:
            ink = self.long_ink
        if self.has_coloured_boxes and self.chance(0.7):
            paper = any_colour(random)
            ink = (0, 0, 0) if sum(paper) > 380 else (255, 255, 255)
            self.canvas.box(x - half, y - half, x + half, y + half, paper)
        if self.chance(self.dimmed_share):
            ink = mixed(paper, ink, random.uniform(0.25, 0.6))
        x, y = x + random.uniform(-1, 1), y + self.shift + random.uniform(-1, 1)
        self.canvas.write(face, text, x, y, ink, self.tracking)
        if self.chance(self.struck_share):
            colour = ink if self.chance(0.6) else any_colour(random)
            reach = min(half, self.height * random.uniform(0.3, 0.45) * len(text) ** 0.7)
            reach = max(reach, self.height / 2) if self.strike == "o" else reach
            width = self.height * random.uniform(0.03, 0.09)
            self._draw_sign(self.strike, x, y + random.uniform(-2, 2), reach, colour, width)
