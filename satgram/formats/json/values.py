"""This module parses JSON text within the limits on input."""

import gc
import json
import re
from collections.abc import Sequence
from typing import Any

from satgram.formats.common.numbered import quoted
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_CELLS, MAX_DIGITS, MAX_NESTING

_TOO_DEEP = f"the JSON is nested past the limit of {MAX_NESTING} levels"
_LONG_FLAT_LIST = rf"[][{{}}][^][{{}}]{{{2 * MAX_CELLS},}}+"


def decode_json(text: str, first_line: int = 1, first_column: int = 1) -> Any:
    """Parse a JSON text, and refuse one that is too large, too deep or repeats a key.

    An error's place is counted from `first_line` and `first_column`, at which the text starts.
    """
    if len(text) > MAX_CELLS and text.count("[") + text.count("{") > MAX_CELLS:
        raise LimitError(f"one JSON value is over the limit of {MAX_CELLS:,} lists and objects")
    long_lists = re.finditer(_LONG_FLAT_LIST, text) if len(text) > 2 * MAX_CELLS else ()
    if any(text.count(",", *found.span()) > MAX_CELLS for found in long_lists):
        raise LimitError(f"a JSON list is over the limit of {MAX_CELLS:,} items")
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        column = error.colno + (first_column - 1 if error.lineno == 1 else 0)
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')} at column {column}"
        raise SatgramError(cause, first_line + error.lineno - 1) from None
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    except ValueError:
        raise LimitError(f"a number is over the limit of {MAX_DIGITS} digits") from None
    level = [value]
    for _ in range(MAX_NESTING):
        if not (level := gc.get_referents(*level)):  # This steps one level down, at C's speed.
            return value
    if any(isinstance(item, list | dict) for item in level):
        raise LimitError(_TOO_DEEP)
    return value


def _without_repeats(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dictionary from pairs, and refuse a key that comes again with another value."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value:
            raise SatgramError(f"the key {quoted(key)} comes twice")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
