"""This module divides the text of one axis into clues in the ways that are not one clue a line."""

import re
from itertools import pairwise, zip_longest

from satgram.formats.common.clues import LENGTH, PADDING, WORD

SEPARATED = "separators between"
_BRACKETS = "[](){}"
WRAPPING = PADDING + _BRACKETS
_SEPARATORS = "|/;\t,"  # Only the strongest that is present can stand between clues.


def other_cuts(lines: list[str], axis: int, size: int | None) -> dict[str, list[str]]:
    """Return the clues that each unusual cut finds in the lines of an axis, by its description.

    A cut finds no clues if the lines are not written in its way.
    """
    return {
        SEPARATED: _separated(lines),
        "spaces between": _spaced(lines),
        "a number before the": _indexed(lines),
        "padded": _padded(lines, size),
        "stacked": _stacked(lines) if axis == 1 else [],
    }


def has_several_blocks(fields: list[str]) -> bool:
    """Tell whether any of these pieces of text holds more than one block."""
    return any(re.search(rf"{LENGTH}[^\d?]+{LENGTH}", field) for field in fields)


def _separated(lines: list[str]) -> list[str]:
    """Split lines into clues at a separator, as in "3 1; 2; 1 1"."""
    lines = [line.strip(" ;" + _BRACKETS) for line in lines]
    separator = next((mark for mark in _SEPARATORS if mark in "".join(lines)), ",")
    fields = [field for line in lines for field in line.strip(separator + " ").split(separator)]
    # Over several lines, a separator with no other beside it divides blocks, not clues.
    if len(fields) > len(lines) and (has_several_blocks(fields) or len(lines) == 1):
        return [field.strip() or "0" for field in fields]
    return []


def _spaced(lines: list[str]) -> list[str]:
    """Split one line into clues at its spaces, as in "3,1 2 1,1"."""
    line = lines[0].strip(WRAPPING)
    clue = rf"{LENGTH}(?:[\w?#*,]*[\w?#*])?"
    return line.split() if len(lines) == 1 and re.fullmatch(rf"{clue}(?: +{clue})++", line) else []


def _indexed(lines: list[str]) -> list[str]:
    """Drop the index that opens each line, so that "1,3,1" and "2,2" give the clues 3 1 and 2."""
    rows = [re.findall(WORD, line.strip(WRAPPING)) for line in lines]
    counts_up = all(len(row) > 1 and row[0] == str(n) for n, row in enumerate(rows, 1))
    return [" ".join(row[1:]) for row in rows] if len(rows) > 1 and counts_up else []


def _padded(lines: list[str], size: int | None) -> list[str]:
    """Split one line into `size` equal clues that are padded with zeros, as in "3 1 0 2 1 1"."""
    words = re.findall(WORD, lines[0].strip(WRAPPING))
    if len(lines) > 1 or not size or len(words) % size or "0" not in words:
        return []
    step = len(words) // size
    return [" ".join(words[at : at + step]) for at in range(0, len(words), step)]


def _stacked(lines: list[str]) -> list[str]:
    """Read column clues as they are printed above a grid, where each reads downward."""
    indents = {len(line) - len(line.lstrip(PADDING)) for line in lines}
    aligned = len(indents) > 1 or "  " in lines[-1].strip()
    wider_than_high = any(len(re.findall(WORD, lines[at])) > len(lines) for at in (0, -1))
    if len(lines) == 1 or not (aligned or wider_than_high):
        return []
    if re.search("[,;\t]", lines[0]):
        table = [re.split("[,;\t]", line) for line in lines]
        if not aligned and any(len(upper) < len(lower) for upper, lower in pairwise(table)):
            return []  # A short level above a longer one would have gaps that place its numbers.
        columns = zip_longest(*table, fillvalue="")
        return [" ".join(column).strip() or "0" for column in columns]
    # Numbers that overlap on the page are in one stack.
    places = zip_longest(*lines, fillvalue=" ")
    covered = "".join("#" if "".join(chars).strip() else " " for chars in places)
    spans = [stack.span() for stack in re.finditer("#+", covered)]
    return [" ".join(line[start:end] for line in lines) for start, end in spans]
