"""Titles and credits in a .non file: in quotes, with HTML's entities."""

import re

from satgram.model.text import without_controls

_ENTITY = r"&(?=#?\w{1,32};)"


def in_quotes(text: str) -> str:
    escaped = re.sub(_ENTITY, "&amp;", without_controls(text)).replace('"', "&quot;")
    return f'"{escaped}"'


def unquoted(value: str) -> str:
    quoted_part = re.fullmatch("""["\u201c](.*)["\u201d][,;]*|'(.*)',?""", value)
    if quoted_part:
        value = quoted_part[quoted_part.lastindex or 0]
    elif value.endswith((",,", ";;")):
        value = value.rstrip(",;")  # a spreadsheet's empty cells
    if "&" not in value:
        return value
    from html import unescape

    return re.sub(_ENTITY + "[^;]*;", lambda entity: unescape(entity[0]), value)
