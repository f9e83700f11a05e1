"""This module accepts NumPy's arrays and integers without importing NumPy."""

from typing import Any


def plain(value: Any) -> Any:
    """Turn a NumPy array into nested lists, or a NumPy number into Python's. All else stays."""
    return value.tolist() if hasattr(value, "tolist") else value


def nested(value: Any) -> Any:
    """Turn NumPy arrays and tuples into lists at every depth of a value."""
    value = plain(value)
    return [nested(item) for item in value] if isinstance(value, list | tuple) else value


def unpadded(clues: Any) -> Any:
    """Turn an array of clues into lists, without the zeros that pad them to one length."""
    if getattr(clues, "ndim", 0) > 2:
        return [unpadded(group) for group in clues]
    if getattr(clues, "ndim", 0) == 2:
        return [[block for block in clue if block != 0] for clue in clues.tolist()]
    return plain(clues)


def is_image(value: object) -> bool:
    """Say whether a value is a Pillow image, without importing Pillow."""
    return hasattr(value, "getpixel")
