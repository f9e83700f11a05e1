"""A notebook asks a puzzle or a picture to draw itself, but drawing belongs to a higher layer."""

from collections.abc import Callable
from typing import Any

# Set by satgram/__init__.py, which runs before any module of the package can be used.
svg_of: Callable[[Any], str | None]
