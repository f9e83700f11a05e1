"""This module makes text from users, such as titles, harmless in files and on terminals."""

import re

# These are the control codes, the line separators, and the code points that XML forbids.
_CONTROLS = "\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
# On a terminal these would reorder whatever follows them.
_BIDI_OVERRIDES = "\u202a-\u202e\u2066-\u2069"


def without_controls(text: str) -> str:
    """Make text one line for a file: line breaks become spaces, and control codes are spelt out."""
    return text if text.isprintable() else re.sub(f"[{_CONTROLS}]", _spelt_out, text)


def printable(text: str) -> str:
    """Make text one harmless line for a terminal, with its control codes spelt out."""
    if text.isprintable():
        return text
    return re.sub(f"[{_CONTROLS}{_BIDI_OVERRIDES}]", _spelt_out, text)


def well_formed(text: str) -> str:
    """Replace the lone surrogates in a text, which stand for bytes of a file name that is not
    UTF-8.
    """
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _spelt_out(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else ascii(match[0])[1:-1]
