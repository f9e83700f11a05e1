"""This module defines what is read from a .vox file, without importing NumPy as the reader does."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Voxels(NamedTuple):
    """A Voxels holds the cubes of a model as `cells[z, y, x]`, cropped and in a picture's axes.

    A cell is 0 if it is empty, and n if it has the nth of the `colours`.
    """

    cells: NDArray[np.uint8]
    colours: tuple[str, ...]
    warnings: tuple[str, ...]
