"""The transcripts that an image may give, the likeliest first: by scale, lattice and turn."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError
from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.corner import BANDS, find_corner
from satgram.scanning.clues.location import find_layout
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.recogniser import USUAL_HEIGHT
from satgram.scanning.grid.lattice import Lattice, lattices_among
from satgram.scanning.grid.page import Page
from satgram.scanning.grid.patches import patches_in
from satgram.scanning.grid.surface import fit_surface

# Pixels in which cells are sought. Large grids need the second; moiré and blur the third.
SCALES = (1_000_000, 3_500_000, 250_000)
MOST_LATTICES = 3  # at each scale
TURNS = (0, 1, 3, 2)
PLAIN_GRID = 20  # cells; fewer turn up by chance in any photograph
SECOND_HEIGHT = 22  # pixels of a digit, when the clues are recognised again
CONVINCING = 0.8  # a clarity that ends the search at one scale
SAME_LATTICE = 0.04  # the share by which two views of one lattice differ in cells and in place


class Candidates:
    def __init__(self, image: Pixels, deadline: Deadline) -> None:
        self.image, self.deadline = image, deadline
        self.grid_cell_pixels = 0.0  # of the likeliest grid, even if no clue was found beside it
        self._tried: list[Lattice] = []

    def transcripts(self) -> Iterator[Transcript]:
        """They end at the deadline."""
        with suppress(OutOfTimeError):
            for pixels in SCALES:
                for transcript in self._at_scale(pixels):
                    yield transcript
                    if transcript.clarity > CONVINCING:
                        break

    def _at_scale(self, pixels: int) -> Iterator[Transcript]:
        patches = patches_in(self.image, pixels, self.deadline)
        for rank, lattice in enumerate(lattices_among(patches, self.deadline)[:MOST_LATTICES]):
            if any(_are_same(lattice, other) for other in self._tried):
                if rank == 0:
                    return
                continue
            self._tried.append(lattice)
            yield from self._of_lattice(lattice)

    def _of_lattice(self, upright: Lattice) -> Iterator[Transcript]:
        cell_pixels = Page(self.image, fit_surface(*upright), self.deadline).cell_pixels
        if len(upright.cells) >= PLAIN_GRID and not self.grid_cell_pixels:
            self.grid_cell_pixels = cell_pixels
        for band in BANDS:
            for lattice in map(upright.turned, TURNS if cell_pixels >= band.least_cell else ()):
                page = Page(self.image, fit_surface(*lattice), self.deadline)
                corner = find_corner(page, lattice, band)
                if corner and (layout := find_layout(page, lattice, corner, USUAL_HEIGHT)):
                    yield Transcript.of(layout)


def with_second_size(transcript: Transcript) -> Transcript:
    """Averaged with what the recogniser finds in the same page, drawn larger."""
    first = transcript.layout
    try:
        second = find_layout(first.page, first.lattice, first.corner, SECOND_HEIGHT)
    except OutOfTimeError:
        return transcript
    if second and second.lanes == first.lanes:
        return transcript.averaged_with(Transcript.of(second))
    return transcript


def _are_same(one: Lattice, other: Lattice) -> bool:
    extent = np.ptp(one.centres, axis=0).max()
    shift = np.linalg.norm(one.centres.mean(axis=0) - other.centres.mean(axis=0))
    surplus = abs(len(one.cells) - len(other.cells))
    return bool(shift < SAME_LATTICE * extent and surplus < SAME_LATTICE * len(one.cells))
