"""Clues that are copied from a chat have a time and a sender before each message."""

import re

from satgram.formats.common.headings import axis_named

_TIME = r"(?:\d+[./-]\d+[./-]\d+,?\s)?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?(?:, [\d./-]+)?"
_PREFIX = rf"(?m)^(?:\[{_TIME}\]|{_TIME} -) (?:(?P<sender>[^:\n]{{1,40}}):(?: |$)|<\S+> )?"


def without_chat_prefixes(text: str) -> str:
    """Each line keeps its number. A text that does not open with a time is left as it is."""
    if not re.match(_PREFIX, text):
        return text
    return re.sub(_PREFIX, _message_within, text)


def _message_within(prefix: re.Match[str]) -> str:
    """In "[10:32] Rows: 3 1", the word before the colon is a heading and no sender."""
    sender = prefix["sender"] or ""
    return f"{sender}: " if axis_named(sender) is not None else ""
