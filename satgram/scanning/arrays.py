"""Names for the kinds of array that the stages pass on. OpenCV promises no element type."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[Any]  # bytes: height x width, and x 3 if in colour
Floats: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[Any]  # an x and a y along the last axis
