"""Taking NumPy's arrays and integers, without importing NumPy."""

from typing import Any


def plain(value: Any) -> Any:
    """An array as nested lists, or one of its numbers as Python's own. Anything else stays."""
    return value.tolist() if hasattr(value, "tolist") else value


def nested(value: Any) -> Any:
    """The same at every depth, for lists that hold arrays."""
    value = plain(value)
    return [nested(item) for item in value] if isinstance(value, list | tuple) else value


def unpadded(clues: Any) -> Any:
    """An array's clues must be equally long, so its zeros are padding."""
    if getattr(clues, "ndim", 0) > 2:
        return [unpadded(group) for group in clues]
    if getattr(clues, "ndim", 0) == 2:
        return [[block for block in clue if block != 0] for clue in clues.tolist()]
    return plain(clues)


def is_image(value: object) -> bool:
    """Is it one of Pillow's?"""
    return hasattr(value, "getpixel")
