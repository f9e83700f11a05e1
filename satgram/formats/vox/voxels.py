"""What a MagicaVoxel file holds. `vox.py` reads it, and needs NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Voxels(NamedTuple):
    """`cells[z, y, x]` has a picture's axes, and is cropped. n is the nth of the `colours`."""

    cells: NDArray[np.uint8]
    colours: tuple[str, ...]
    warnings: tuple[str, ...]
