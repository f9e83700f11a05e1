"""This module draws puzzles in which one number is misprinted. The benchmark reads them too."""

from random import Random
from typing import NamedTuple

from lighting import drawing_in_any_style
from PIL import Image
from scenes import photographed

from satgram import Puzzle, generate

# A cell is shrunk to so many pixels. In the smallest, a digit is about five pixels high.
CELL_PIXELS = (26, 18, 14, 12, 10)


class MisprintScene(NamedTuple):
    """A MisprintScene holds a misprinted puzzle and its image.

    `line` gives the axis and the index, counting from 1, of the misprinted clue.
    """

    printed: Puzzle
    line: tuple[str, int]
    image: Image.Image


def scene(seed):
    random = Random(seed)
    [puzzle] = generate((random.randint(5, 15), random.randint(5, 15)), seed=seed)
    clues = [list(map(list, lines)) for lines in (puzzle.rows, puzzle.columns)]
    axis = random.randrange(2)
    index = random.choice([index for index, clue in enumerate(clues[axis]) if clue])
    clue = clues[axis][index]
    place = random.randrange(len(clue))
    clue[place] = random.choice([n for n in range(1, 13) if 0 < abs(n - clue[place]) <= 3])
    printed = Puzzle.from_clues(*clues)
    image = drawing_in_any_style(printed, random, puzzle.goal)
    if random.random() < 0.5:
        image = photographed(image, seed)
    size = _size_for(image, printed, CELL_PIXELS[seed % len(CELL_PIXELS)])
    line = (("row", "column")[axis], index + 1)
    return MisprintScene(printed, line, image.resize(size, Image.Resampling.LANCZOS))


def _size_for(image, puzzle, cell_pixels):
    """Return the size at which an image's cells are about `cell_pixels` wide.

    The image is taken to hold the grid, its clues and three cells of margin.
    """
    cells_across = puzzle.width + max(map(len, puzzle.rows)) + 3
    share = cell_pixels * cells_across / image.width
    return [round(share * side) for side in image.size]
