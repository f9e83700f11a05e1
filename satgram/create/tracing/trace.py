"""This module traces the subject of an image as a sketch of a given size."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from satgram.create.sketch import Sketch
from satgram.create.tracing.colours import FloatArray, IntArray, distance, lab_of
from satgram.create.tracing.cutout import Cutout
from satgram.create.tracing.flat import one_ink_tones, outline_of, votes_of
from satgram.create.tracing.inks import colour_tones, outlined_tones
from satgram.create.tracing.inner_lines import inner_lines
from satgram.create.tracing.joining import bridges
from satgram.create.tracing.masks import Mask
from satgram.create.tracing.painting import Painting, flat_votes
from satgram.create.tracing.photo import lightness_by_contrast, photo_colours, warnings_of_blur
from satgram.create.tracing.regions import Regions, beside, regions_of
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.palette import BLACK_AND_WHITE, Palette, palette_of
from satgram.model.pencils import Inks
from satgram.model.picture import Picture

# Thin lines look best, but leave line logic little to hold on to. So one ink has heavier versions.
# "lined" parts regions of one tone by lines, and "drawn" is an outline with such lines within it.
# In colour, "outlined" draws the subject's edge in the darkest ink.
Weight = Literal["lined", "light", "bold", "drawn", "solid", "outlined"]
ALL_WEIGHTS: tuple[Weight, ...] = ("lined", "light", "bold", "drawn", "solid")
# These weights suit any image. The others are meant for icons.
WEIGHTS: tuple[Weight, ...] = ("light", "bold", "solid")
WEIGHTS_IN_COLOUR: tuple[Weight, ...] = ("light", "bold")
# An outline is one cell thick for this many cells of the picture's side.
CELLS_PER_OUTLINE = {"lined": 19, "light": 19, "bold": 12, "drawn": 10, "solid": 19, "outlined": 19}
DARK = 35  # In the weight "drawn", regions below this lightness stay filled.
NEARBY_VOTE = 0.01  # A bold outline in colour takes the ink of its neighbours, with this vote.
# Each weight inks this share of a photograph.
INKED_SHARES = {"light": 0.34, "bold": 0.43, "solid": 0.52}

MOST_ZOOM, LEAST_ZOOM = 8, 3  # A zoom is the number of pixels to a cell's side.
# The work is done on at most this many pixels a side, unless that leaves too few to a cell.
WORKING_SIDE = 320
MOST_REGION_CELLS = 150 * 150  # A larger grid shows enough by contrast alone.
FAINT = 60  # A pixel belongs to a thin line if the mask has this level in it, out of 255.
BUSY = 0.45  # An image is a photograph if over this share of neighbouring pixels differ.


class Tracer(NamedTuple):
    """A Tracer puts a cutout into cells, in up to `inks` inks or by a `threshold` of grey.

    The cutout is stretched to fill the whole of any size that is asked for. If any inks are
    `allowed`, no others are used.
    """

    cutout: Cutout
    inks: int
    weight: Weight
    deadline: Deadline
    threshold: float | None = None
    allowed: Inks = ()

    def sketch(self, size: tuple[int, int]) -> Sketch:
        """Return a sketch of the cutout on a grid of squares of this size."""
        if self.threshold is not None:
            lighter = self._lighter(size, self.threshold).ravel()
            distances = np.stack([-lighter, lighter], 1).clip(0)
            return Sketch(Picture(size, (lighter < 0).tobytes()), distances)
        zoom = self._zoom(size)
        if regions := self._regions(size, zoom):
            return self._flat(regions, zoom)
        lab = self._lab(size, zoom)
        sketch = sketch_from(*self._by_contrast(lab, size, zoom))
        if self.cutout.mask:  # An outline shows what the subject is.
            return sketch
        return sketch._replace(warnings=warnings_of_blur(lab, sketch.picture))

    def painting(self, size: tuple[int, int]) -> Painting:
        """Return the cutout in its inks, with several pixels to each cell of a grid of this
        size.
        """
        zoom = self._zoom(size)
        pixels = (size[0] * zoom, size[1] * zoom)
        if self.threshold is not None:
            lighter = self._lighter(pixels, self.threshold)
            return Painting(np.stack([lighter >= 0, lighter < 0], -1) * 1.0, BLACK_AND_WHITE)
        if regions := self._regions(size, zoom):
            tones, palette = self._tones(regions)
            outline = max(1, max(size) / CELLS_PER_OUTLINE[self.weight]) if self.inks == 1 else 0
            votes = flat_votes(regions, tones, len(palette), zoom, outline, lined=self._is_lined)
            return Painting(votes, palette)
        distances, palette = self._by_contrast(self._lab(size, zoom), size, zoom)
        layers = map(Image.fromarray, np.moveaxis(distances, -1, 0).astype(np.float32))
        enlarged = [np.asarray(one.resize(pixels, Image.Resampling.BILINEAR)) for one in layers]
        nearest = np.argmin(enlarged, 0)
        return Painting(np.eye(len(palette), dtype=np.float32)[nearest], palette)

    @property
    def _is_lined(self) -> bool:
        return self.inks == 1 and self.weight in ("lined", "drawn")

    def _lighter(self, size: tuple[int, int], threshold: float) -> FloatArray:
        """Return how much lighter than the threshold each cell is, from -1 to 1."""
        grey = self.cutout.image.convert("L").resize(size, Image.Resampling.BOX)
        lighter: FloatArray = (np.asarray(grey, float) - threshold) / 255
        return lighter

    def _zoom(self, size: tuple[int, int]) -> int:
        finest = min(MOST_ZOOM, self.cutout.image.width // size[0], WORKING_SIDE // max(size))
        return max(LEAST_ZOOM if max(size) < WORKING_SIDE else 1, finest)

    def _regions(self, size: tuple[int, int], zoom: int) -> Regions | None:
        """Return the regions of the cutout, or None if it is not flat art or the grid is very
        large.
        """
        image, mask = self.cutout
        if mask is None or size[0] * size[1] > MOST_REGION_CELLS:
            return None
        # Any other resampling would blend new colours.
        pixels = (size[0] * zoom, size[1] * zoom)
        lab = lab_of(np.asarray(image.resize(pixels, Image.Resampling.NEAREST)))
        inside = np.asarray(mask.resize(pixels, Image.Resampling.NEAREST)) > 0
        return regions_of(lab, inside, zoom) if inside.any() and not _is_busy(lab, inside) else None

    def _lab(self, size: tuple[int, int], zoom: int) -> FloatArray:
        pixels = (size[0] * zoom, size[1] * zoom)
        return lab_of(np.asarray(self.cutout.image.resize(pixels, Image.Resampling.BOX)))

    def _by_contrast(
        self, lab: FloatArray, size: tuple[int, int], zoom: int
    ) -> tuple[FloatArray, Palette]:
        """Trace the cutout as a photograph. Return each cell's distance from each colour, and a
        palette.
        """
        mask = self.cutout.mask
        if self.inks > 1:
            distances, inks = photo_colours(lab, zoom, self.inks, self.allowed, self.deadline)
            return distances, palette_of(inks)
        share = INKED_SHARES.get(self.weight, INKED_SHARES["light"])
        light = lightness_by_contrast(lab, zoom, share)
        distances = np.stack([-light, light], -1).clip(0, 1)
        if mask is not None:
            within = np.asarray(mask.resize(size, Image.Resampling.BOX)) > 127
            distances[~within], distances[outline_of(within)] = (0, 1), (1, 0)
        return distances, BLACK_AND_WHITE

    def _tones(self, regions: Regions) -> tuple[IntArray, Palette]:
        """Return the colour that each region of flat art gets, and the palette."""
        if self.inks > 1:
            choose = outlined_tones if self.weight == "outlined" else colour_tones
            tones, inks = choose(regions, self.inks, self.allowed)
            return tones, palette_of(inks)
        tones = one_ink_tones(regions, solid=self.weight == "solid")
        if self.weight == "drawn":
            tones &= regions.colours[:, 0] < DARK
        return tones, BLACK_AND_WHITE

    def _inside(self, regions: Regions) -> Mask:
        """Return the subject's mask in the regions' pixels, with lines too thin to be regions."""
        assert self.cutout.mask
        height, width = regions.of_pixel.shape
        return np.asarray(self.cutout.mask.resize((width, height), Image.Resampling.BOX)) > FAINT

    def _flat(self, regions: Regions, zoom: int) -> Sketch:
        """Return the sketch of flat art, with its outline and any inner lines."""
        tones, palette = self._tones(regions)
        votes, within, owners = votes_of(regions, tones, len(palette), zoom)
        bridged = bridges(within | (votes.argmax(-1) != BLANK), self._inside(regions), zoom)
        within |= bridged
        votes[bridged, -1] += NEARBY_VOTE  # A line that no region shows takes the darkest ink.
        if self._is_lined:
            lines = inner_lines(regions, tones, owners) & ~outline_of(within)
            votes[lines] = np.eye(2)[1 - tones[owners[lines]]]
        if self.weight == "outlined":
            votes[outline_of(within)] = np.eye(len(palette))[-1]
        # The subject's edge is never left blank. In colour, it takes an ink that is there already.
        thickness = round(max(within.shape) / CELLS_PER_OUTLINE[self.weight])
        is_bold = self.inks == 1 or self.weight == "bold"
        edge = outline_of(within, max(1, thickness) if is_bold else 1)
        edge &= votes.argmax(-1) == BLANK
        if self.inks > 1:
            if is_bold:
                nearby = np.stack([sum(beside(ink)) for ink in np.moveaxis(votes, -1, 0)], -1)
                votes[edge, 1:] += NEARBY_VOTE * nearby[edge, 1:]
            edge &= votes[..., 1:].any(-1)
        votes[edge, BLANK] = votes[edge, 1:].max(-1) - 0.3
        return sketch_from(1 - votes, palette)


def _is_busy(lab: FloatArray, inside: NDArray[np.bool_]) -> bool:
    """Say whether so many neighbouring pixels differ that the image must be a photograph."""
    steps = distance(lab[:, 1:], lab[:, :-1])[inside[:, 1:]]
    return bool(steps.size and (steps > 2.5).mean() > BUSY)


def sketch_from(distances: FloatArray, palette: Palette) -> Sketch:
    """Return the sketch in which each cell has its nearest colour, without inks that win no
    cell.
    """
    used = sorted(set(distances.argmin(-1).astype(np.uint8).tobytes()) - {BLANK})
    if used and palette != BLACK_AND_WHITE:
        distances = distances[..., [0, *used]]
        palette = palette_of([palette[colour].rgb for colour in used])
    else:
        palette = BLACK_AND_WHITE
    height, width, colours = distances.shape
    cells = distances.argmin(-1).astype(np.uint8).tobytes()
    excess = distances - distances.min(-1, keepdims=True)
    return Sketch(Picture((width, height), cells, palette), excess.reshape(-1, colours))
