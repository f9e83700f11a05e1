"""This module tells the format of a text from its content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from satgram.formats.common.clues import EMPTY_CLUE, LETTER_FIRST
from satgram.formats.pictures.drawings import is_drawing
from satgram.formats.table import FORMAT_NAMES, GUESSED, SIZED_FORMATS
from satgram.model.errors import LayoutError, LimitError, SatgramError
from satgram.model.limits import MAX_LINE_CHARACTERS

TATHAM_LINK = r"[^\s#]*+(?<=pattern\.html)#"  # The game ID follows.
TATHAM_ID = rf"(?:\d+([xX]\d+)?(: *[\d./]|:$|#\S+$)|{TATHAM_LINK}\d)"
PUZZLINK_URL = r'[^\s"?]*+\?[^\s"]*nonogram'
# Clues keep to one case, which tells them from most titles.
LETTERS_LINE = r"""["']?(?:[A-Z0][A-Z0 \t,;]*+|[a-z0][a-z0 \t,;]*+)["',; \t]*+$"""

_LABEL = r"(?i:x|y|rows|columns|cols)\s*[=:]\s*"
_FIRST_NUMBER = r"""[-\s,;|\[("']*+[\d?\]]"""
_NUMBERS_LINE = rf"{_FIRST_NUMBER}(?:(?![^#\n]*[^\W\d])|[^A-Za-z\n]*[ \t]//)"  # It has no word.
_TWO_LINES_IN_COLOUR = rf"(?:(?:(?:\d+[a-z]|{LETTER_FIRST})[ \t,;]*+)++\n\s*+){{2}}"
_SIZE = r"(\d{1,4}) ?[xX\xd7] ?(\d{1,4})"
_KEY = r"(?i:(?:width|height|rows|columns)\b\W*?(?:\d|$)|col(?:umn)?s? (?:clue|hint))"
_ROW_OF_CELLS = r"\s*+[#.xX? ]+(\n|$)"
_TWO_LINES_OF_NUMBERS = r"^[\d? ,;\t]++\n[ ,;\t]*[\d?]"
_NON_OPENING = (
    r'(?:[a-z]+ (?:".*"|[a-z] #\w+)\n){0,40}+(?:(?:width|height) \d+\n){2}\n*(?:rows|columns)\n'
)
# Spacing is comments, blank lines, and a spreadsheet's empty rows and note of its separator.
_SPACING = r"(?:[ \t,;|]*+\n|[ \t]*(?:#|//|%(?!\d)|```).*+\n|sep=.[,;]*\n)*+"
_CHARACTERS_OF_A_TIME = 30
_CHARACTERS_SEARCHED = 100_000

_OPENINGS = {
    "xml": r"<",
    "json": r'\{\s*"|\[\s*\{|\[\s*\[\s*\[',  # The JSON reader checks how deep lists go.
    "pbm": r"P1(?:\s+[\d#]|#)",
    "tournament": r"\$\s*\d",
    "puzzlink": PUZZLINK_URL,
    "tatham": TATHAM_ID,
    "lists": rf"(?:{_LABEL})?\[\s*\[",
    # Two lines of 0 are an empty puzzle in letters, or else the top of a list of numbers.
    "letters": rf"{_LABEL}{LETTERS_LINE}|(?![0\s]*[1-9]){LETTERS_LINE}\s*{LETTERS_LINE}",
    GUESSED: rf"(?:{_SIZE}\s+)?(?:{_NUMBERS_LINE}|(?![A-Z]){EMPTY_CLUE}$|{_TWO_LINES_IN_COLOUR})",
}
# A first line that matches one of these is never taken for a title, so that its fault is reported.
_NO_TITLES = (
    _KEY,
    r"[^\s/]*+/\S*+$",  # This matches a damaged ID or URL.
    r".*[,;\t]\d*[,;\t]\d",  # This matches a spreadsheet's row with a word in it.
)


class Recognised(NamedTuple):
    """A Recognised holds a file's format, the text for that format's reader, and any title.

    The lines of the text keep the numbers that they had in the file.
    """

    format: str
    text: str
    title: str = ""


class _File(NamedTuple):
    """A _File holds a file's text, its title, and the body below the title and the top comments."""

    text: str
    title: str
    body: str

    def opens(self, *patterns: str) -> bool:
        return any(re.match(rf"(?m)\s*+(?:{pattern})", self.body) for pattern in patterns)

    def holds(self, pattern: str) -> bool:
        return bool(re.search(f"(?m){pattern}", self.body[:_CHARACTERS_SEARCHED]))


def _opens_as(format: str) -> tuple[str, Callable[[_File], bool]]:
    """Return a format's name, with a test of whether a file opens as that format does."""
    return format, lambda file: file.opens(_OPENINGS[format])


def _has_two_lists(file: _File) -> bool:
    """Tell whether a file has headings for both rows and columns, as a .non file does."""
    from satgram.formats.common.headings import has_headings

    # Only Rosetta Code's form holds several puzzles with no ==== between them.
    several = "[" in file.body and len(re.findall(r"(?i)rows\s*[=:]\s*\[", file.body)) > 1
    return has_headings(file.text) and not several


_Signs = tuple[tuple[str, Callable[[_File], object]], ...]

# The first sign that a file shows decides. The plain signs hold whatever its suffix is.
_PLAIN_SIGNS: _Signs = (
    ("grid", lambda file: is_drawing(file.text)),
    ("g", lambda file: file.text.startswith(":") + file.text.count("\n:") > 1),
    *map(_opens_as, ("xml", "json", "pbm", "tournament", "puzzlink")),
    ("non", _has_two_lists),
    *map(_opens_as, ("tatham", "lists", "letters")),
)
# Any other file is damaged or unlabelled. The likeliest reader can say what is wrong.
_FAINT_SIGNS: _Signs = (
    ("non", lambda file: file.holds(rf"^[ \t]*{_KEY}")),
    _opens_as(GUESSED),
    ("json", lambda file: file.text.lstrip().startswith(("{", "["))),
    ("g", lambda file: file.holds("^:")),
    ("tatham", lambda file: file.holds(f"^{TATHAM_ID}")),
    ("puzzlink", lambda file: file.holds(f"^{PUZZLINK_URL}")),
    ("grid", lambda file: re.match(_ROW_OF_CELLS, file.text)),
    (GUESSED, lambda file: file.holds(_TWO_LINES_OF_NUMBERS)),
    ("letters", lambda file: file.opens(rf"(.*\n)?(?=[A-Z]){LETTERS_LINE}")),
)
_READ_THEIR_OWN_TITLE = ("grid", "g", "non")


def recognise(text: str, wanted: str | None = None, by_suffix: str | None = None) -> Recognised:
    """Find the format of a text, and take off its title and any chat prefixes.

    A `wanted` format is obeyed. The format `by_suffix` yields only to content that shows another
    format.
    """
    if "\0" in text:
        raise SatgramError("this is not an image, and not text: it holds NUL bytes")
    if not text or text.isspace():
        raise SatgramError("the file is empty")
    if text.startswith('{"') and wanted in (None, "json"):
        return Recognised("json", text)
    if len(text) > MAX_LINE_CHARACTERS and not re.match(r"\s*+(<|P1|\[?\s*+\{)", text):
        _check_line_lengths(text)
    if re.match(_NON_OPENING, text) and wanted in (None, "non"):
        return Recognised("non", text)
    if text.startswith("pzprv3"):
        raise SatgramError("pzprv3 saved games are not supported: use the puzzle's puzz.link URL")
    if ":" in text[:_CHARACTERS_OF_A_TIME]:
        from satgram.formats.typed.chat import without_chat_prefixes

        text = without_chat_prefixes(text)
    file = _divided(text)
    format = wanted or _format_of(file, by_suffix)
    if format is None:
        raise LayoutError(f"this is in none of the known formats ({', '.join(FORMAT_NAMES)})")
    if format in _READ_THEIR_OWN_TITLE:
        return Recognised(format, text)
    return Recognised(format, file.body, file.title)


def _format_of(file: _File, by_suffix: str | None) -> str | None:
    """Return the format that a file's content shows, or else that of its suffix, or None."""
    plain = next((format for format, shows in _PLAIN_SIGNS if shows(file)), None)
    # A .g file that has lost a colon still has headings, but its blank lines are clues.
    if by_suffix == "g" and plain in ("non", None) and file.holds("^:"):
        return "g"
    unclear = GUESSED if by_suffix in SIZED_FORMATS else by_suffix
    return plain or next((format for format, shows in _FAINT_SIGNS if shows(file)), unclear)


def _check_line_lengths(text: str) -> None:
    if long := re.search(rf"(?m)^.{{{MAX_LINE_CHARACTERS + 1}}}", text):
        cause = f"this line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
        raise LimitError(cause, 1 + text.count("\n", 0, long.start()))


def _divided(text: str) -> _File:
    """Divide a text into its title and its body.

    The first line is a title if no format opens with it, and one opens below it.
    """
    untitled = _File(text, "", _blanked(text, _SPACING))
    is_content = untitled.opens(*_OPENINGS.values(), *_NO_TITLES)
    if is_content and not _has_a_size_for_title(untitled.body):
        return untitled
    title = untitled.body.lstrip().partition("\n")[0].strip(" \t,;|")
    titled = _File(text, title, _blanked(untitled.body, rf"\s*+.*\n?{_SPACING}"))
    return titled if titled.opens(*_OPENINGS.values(), _FIRST_NUMBER) else untitled


def _has_a_size_for_title(body: str) -> bool:
    """Tell whether a first line such as "5x4" is a title, and not the size of a .nin file.

    It is a title if more lines of numbers follow than a puzzle of that size has clues.
    """
    if not (size := re.match(rf"\s*+{_SIZE}[ \t]*\n", body)):
        return False
    return len(re.findall(r"(?m)^[ \t]*[\d?]", body[size.end() :])) > int(size[1]) + int(size[2])


def _blanked(text: str, opening: str) -> str:
    """Replace the opening of a text with empty lines, so that the rest keeps its line numbers."""
    return re.sub(opening, lambda top: "\n" * top[0].count("\n"), text, count=1)
