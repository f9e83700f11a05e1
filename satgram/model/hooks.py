"""This module holds the functions that the model's methods need from higher layers.

`satgram/__init__.py` sets them, and it runs before any module of the package can be used.
"""

from collections.abc import Callable
from typing import Any

svg_of: Callable[[Any], str | None]  # A notebook asks a puzzle or a picture to draw itself.
clues_from_json: Callable[..., Any]  # `Puzzle.from_clues` reads its lists as every file's are read.
