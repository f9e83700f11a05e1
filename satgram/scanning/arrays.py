"""This module names the arrays that the stages pass on. OpenCV promises no element type."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# Pixels are bytes, indexed by row and column, and then by channel if they are in colour.
Pixels: TypeAlias = NDArray[Any]
Values: TypeAlias = NDArray[Any]  # These may be measurements, indices or truth values.
Points: TypeAlias = NDArray[Any]  # The last axis holds an x and a y.
