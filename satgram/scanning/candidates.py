"""This module transcribes an image at several scales, from several lattices, and each way up."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError
from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.corner import BANDS, find_corner
from satgram.scanning.clues.location import locate
from satgram.scanning.clues.transcript import Transcript, transcribed
from satgram.scanning.digits.recogniser import USUAL_HEIGHT
from satgram.scanning.grid.board import board_in
from satgram.scanning.grid.lattice import Lattice, lattices_among
from satgram.scanning.grid.page import Page
from satgram.scanning.grid.patches import patches_in
from satgram.scanning.grid.surface import fit_surface

# Cells are sought with the image resized to each of these numbers of pixels. Large grids need the
# second, and moiré and blur need the third.
SCALES = (1_000_000, 3_500_000, 250_000)
MOST_LATTICES = 3  # At most this many lattices are tried at each scale.
TURNS = (0, 1, 3, 2)  # A lattice is tried after each of these numbers of quarter turns.
PLAIN_GRID = 20  # Lattices with fewer cells than this turn up by chance in any photograph.
SECOND_HEIGHT = 22  # A digit is this many pixels high when the clues are recognised again.
CONVINCING = 0.8  # A transcript that is clearer than this ends the search at its scale.
# Two views of one lattice differ by less than this share in their number of cells and their place.
SAME_LATTICE = 0.04
MUCH_MARKED = 0.3  # A board with a smaller share of marked cells has enough plain ones.


class Candidates:
    """Candidates searches one image for transcripts, and remembers the lattices already tried."""

    def __init__(self, image: Pixels, deadline: Deadline) -> None:
        self.image, self.deadline = image, deadline
        # This is the side of a cell in the likeliest grid, even if no clue was found beside that
        # grid.
        self.grid_cell_pixels = 0.0
        self._tried: list[Lattice] = []

    def transcripts(self) -> Iterator[Transcript]:
        """Yield the image's transcripts, the likeliest first, and stop quietly at the deadline."""
        with suppress(OutOfTimeError):
            board = board_in(self.image, SCALES[0])
            if board and board.marked >= MUCH_MARKED:
                yield from islice(self._of_lattice(board.lattice), 1)
            for pixels in SCALES:
                for transcript in self._at_scale(pixels):
                    yield transcript
                    if transcript.clarity > CONVINCING:
                        break
            if board and board.marked < MUCH_MARKED:  # Most of its clues may be hidden.
                yield from islice(self._of_lattice(board.lattice), 1)

    def _at_scale(self, pixels: int) -> Iterator[Transcript]:
        """Yield the transcripts of the new lattices that show in the image at this many pixels."""
        patches = patches_in(self.image, pixels, self.deadline)
        for rank, lattice in enumerate(lattices_among(patches, self.deadline)[:MOST_LATTICES]):
            if any(_are_same(lattice, other) for other in self._tried):
                if rank == 0:
                    return
                continue
            self._tried.append(lattice)
            yield from self._of_lattice(lattice)

    def _of_lattice(self, upright: Lattice) -> Iterator[Transcript]:
        """Yield a transcript for each search and each turn that finds clues beside a lattice."""
        cell_pixels = Page(
            self.image, fit_surface(upright.cells, upright.centres), self.deadline
        ).cell_pixels
        if len(upright.cells) >= PLAIN_GRID and not self.grid_cell_pixels:
            self.grid_cell_pixels = cell_pixels
        turns = TURNS[:1] if upright.is_whole else TURNS  # A screenshot is the right way up.
        for band in BANDS:
            for lattice in map(upright.turned, turns if cell_pixels >= band.least_cell else ()):
                page = Page(self.image, fit_surface(lattice.cells, lattice.centres), self.deadline)
                corner = find_corner(page, lattice, band)
                if corner and (location := locate(page, lattice, corner, USUAL_HEIGHT)):
                    yield transcribed(location)


def with_second_size(transcript: Transcript) -> Transcript:
    """Recognise the clues again at a larger size, and average the result with the transcript.

    The transcript is returned unchanged if time runs out, or if the grid comes out differently.
    """
    first = transcript.location
    if len(transcript.palette) > 2 or transcript.from_marks:  # The digits alone do not give those.
        return transcript
    try:
        second = locate(first.page, first.lattice, first.corner, SECOND_HEIGHT)
    except OutOfTimeError:
        return transcript
    if second and second.tracks == first.tracks:
        return transcript.averaged_with(transcribed(second))
    return transcript


def _are_same(one: Lattice, other: Lattice) -> bool:
    """Tell whether two lattices have nearly the same place and number of cells."""
    extent = np.ptp(one.centres, axis=0).max()
    shift = np.linalg.norm(one.centres.mean(axis=0) - other.centres.mean(axis=0))
    surplus = abs(len(one.cells) - len(other.cells))
    return bool(shift < SAME_LATTICE * extent and surplus < SAME_LATTICE * len(one.cells))
