"""This module removes the time and the sender before each message in clues copied from a chat."""

import re

from satgram.formats.common.headings import axis_named

_TIME = r"(?:\d+[./-]\d+[./-]\d+,?\s)?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?(?:, [\d./-]+)?"
_PREFIX = rf"(?m)^(?:\[{_TIME}\]|{_TIME} -) (?:(?P<sender>[^:\n]{{1,40}}):(?: |$)|<\S+> )?"


def without_chat_prefixes(text: str) -> str:
    """Remove a chat's times and senders from a text, keeping the number of every line.

    A text that does not open with a time is left as it is.
    """
    return re.sub(_PREFIX, _message_within, text) if re.match(_PREFIX, text) else text


def _message_within(prefix: re.Match[str]) -> str:
    """Return the part of a chat's prefix that belongs to the message, which is usually nothing.

    In "[10:32] Rows: 3 1", the word before the colon is a heading and no sender.
    """
    sender = prefix["sender"] or ""
    return f"{sender}: " if axis_named(sender) is not None else ""
