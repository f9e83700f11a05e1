"""The ways of looking at an image, the likeliest first: scales, lattices and turns."""

from collections.abc import Iterator

import numpy as np

from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Pixels
from satgram.scanning.corner import PROBES, find_corner
from satgram.scanning.holes import holes_in
from satgram.scanning.lattice import Lattice, lattices_among
from satgram.scanning.layout import find_layout
from satgram.scanning.page import Page
from satgram.scanning.recogniser import USUAL_HEIGHT
from satgram.scanning.surface import fit_surface
from satgram.scanning.transcript import Transcript

# Pixels in which cells are sought. Large grids need the second; moiré and blur the third.
SCALES = (1_000_000, 3_500_000, 250_000)
MOST_LATTICES = 3  # at each scale
TURNS = (0, 1, 3, 2)
PLAIN_GRID = 20  # cells; fewer turn up by chance in any photograph
SECOND_HEIGHT = 22  # pixels of a digit, for a second opinion
CONVINCING = 0.8  # a clarity that ends the search at one scale
SAME_LATTICE = 0.04  # the share by which two views of one lattice differ in cells and in place


class Looks:
    def __init__(self, image: Pixels, deadline: Deadline) -> None:
        self.image, self.deadline = image, deadline
        self.grid_cell_pixels = 0.0  # of the likeliest grid, even if no clue was found beside it
        self._tried: list[Lattice] = []

    def transcripts(self) -> Iterator[Transcript]:
        """The first look is always taken. Later ones raise OutOfTimeError after the deadline."""
        for pixels in SCALES:
            for transcript in self._at_scale(pixels):
                yield transcript
                if transcript.clarity > CONVINCING:
                    break
            self.deadline.check()

    def _at_scale(self, pixels: int) -> Iterator[Transcript]:
        for rank, lattice in enumerate(
            lattices_among(holes_in(self.image, pixels))[:MOST_LATTICES]
        ):
            if any(_are_same(lattice, other) for other in self._tried):
                if rank == 0:
                    return
                continue
            self._tried.append(lattice)
            yield from self._of_lattice(lattice)

    def _of_lattice(self, upright: Lattice) -> Iterator[Transcript]:
        cell_pixels = Page(self.image, fit_surface(*upright)).cell_pixels
        if len(upright.cells) >= PLAIN_GRID and not self.grid_cell_pixels:
            self.grid_cell_pixels = cell_pixels
        for probe in PROBES:
            for lattice in map(upright.turned, TURNS if cell_pixels >= probe.least_cell else ()):
                page = Page(self.image, fit_surface(*lattice))
                corner = find_corner(page, lattice, probe)
                if corner and (layout := find_layout(page, lattice, corner, USUAL_HEIGHT)):
                    yield Transcript.of(layout)
                self.deadline.check()


def looked_at_again(transcript: Transcript) -> Transcript:
    """With the opinion of the recogniser on the same page, drawn larger."""
    first = transcript.layout
    second = find_layout(first.page, first.lattice, first.corner, SECOND_HEIGHT)
    if second and second.lanes == first.lanes:
        return transcript.with_second_look(Transcript.of(second))
    return transcript


def _are_same(one: Lattice, other: Lattice) -> bool:
    extent = np.ptp(one.centres, axis=0).max()
    shift = np.linalg.norm(one.centres.mean(axis=0) - other.centres.mean(axis=0))
    surplus = abs(len(one.cells) - len(other.cells))
    return bool(shift < SAME_LATTICE * extent and surplus < SAME_LATTICE * len(one.cells))
