"""This module quotes and unquotes the credits of a .non file, which use HTML's entities."""

import re

from satgram.model.text import without_controls

_ENTITY = r"&(?=#?\w{1,32};)"


def in_quotes(text: str) -> str:
    """Quote a title or another credit for a .non file, on one line and with entities for quotes."""
    escaped = re.sub(_ENTITY, "&amp;", without_controls(text)).replace('"', "&quot;")
    return f'"{escaped}"'


def unquoted(value: str) -> str:
    """Return the value of a key without its quotes, and with its HTML entities decoded."""
    if not value:
        return value
    quoted_part = re.fullmatch("""["\u201c](.*)["\u201d][,;]*|'(.*)',?""", value)
    if quoted_part:
        value = quoted_part[quoted_part.lastindex or 0]
    elif value.endswith((",,", ";;")):
        value = value.rstrip(",;")  # These are a spreadsheet's empty cells.
    if "&" not in value:
        return value
    from html import unescape

    return re.sub(_ENTITY + "[^;]*;", lambda entity: unescape(entity[0]), value)
