"""Text from users stays text."""

import re

# Control codes, line separators, and the code points that XML forbids.
_CONTROLS = "\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
# On a terminal these would reorder whatever follows them.
_BIDI_OVERRIDES = "\u202a-\u202e\u2066-\u2069"


def without_controls(text: str) -> str:
    """One line for a file: line breaks become spaces, and other control codes are spelt out."""
    return text if text.isprintable() else re.sub(f"[{_CONTROLS}]", _spelt_out, text)


def printable(text: str) -> str:
    """One harmless line for a terminal."""
    if text.isprintable():
        return text
    return re.sub(f"[{_CONTROLS}{_BIDI_OVERRIDES}]", _spelt_out, text)


def well_formed(text: str) -> str:
    """Lone surrogates, which stand for the bytes of a file name that is not UTF-8, are replaced."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _spelt_out(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else ascii(match[0])[1:-1]
