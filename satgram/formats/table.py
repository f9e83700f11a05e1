"""The formats: what each can hold, and how it is told from the others.

A format's module offers `read(text)`, which yields puzzles and errors, and `write(puzzles)`,
which returns text. It is imported on first use, because start-up is most of a small run.
"""

import os
import re
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import NamedTuple

from satgram.formats.lines import filled_lines
from satgram.model.errors import SatgramError
from satgram.model.files import StrPath
from satgram.model.limits import MAX_INKS


class Format(NamedTuple):
    """`holds` lists what a file can carry besides plain clues."""

    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()
    many: bool = False
    max_inks: int = 1
    max_block: int | None = None
    square_only: bool = False
    picture_only: bool = False

    def load(self) -> ModuleType:
        return import_module(f"satgram.formats.{self.module}")


CREDITS = ("title", "author", "copyright")
_ILLUSTRATED = (*CREDITS, "goal", "ink colours")
_EVERYTHING = (*_ILLUSTRATED, "background", "given cells", "hidden clues", "a third axis")

FORMATS = (
    Format("non", "non", (".non", ".nonpack"), _ILLUSTRATED, many=True, max_inks=26),
    Format(
        "xml",
        "webpbn",
        (".xml", ".pbn"),
        (*_ILLUSTRATED, "background"),
        many=True,
        max_inks=MAX_INKS,
    ),
    Format("json", "native", (".json", ".jsonl"), _EVERYTHING, many=True, max_inks=MAX_INKS),
    Format("g", "olsak", (".g",), ("ink colours", "background"), max_inks=MAX_INKS),
    Format("mk", "mk", (".mk",)),
    Format("nin", "nin", (".nin",)),
    Format("cwd", "cwd", (".cwd",)),
    Format("letters", "letters", many=True, max_block=26),
    Format("lists", "lists", many=True),
    Format("tournament", "tournament", many=True, square_only=True),
    Format("tatham", "tatham", holds=("given cells",), many=True),
    Format("puzzlink", "puzzlink", many=True, max_block=255),
    Format("pbm", "pbm", (".pbm",), ("goal",), picture_only=True),
)
FORMAT_NAMES: tuple[str, ...] = tuple(format.name for format in FORMATS)

_AXIS_LABEL = r"(?i)(?:x|y|rows|columns|cols)\s*[=:]\s*"
_MAX_HEADER_LINES = 20


def format_named(name: str) -> Format:
    if name not in FORMAT_NAMES:
        raise SatgramError(f"there is no format {name!r}: choose from {', '.join(FORMAT_NAMES)}")
    return FORMATS[FORMAT_NAMES.index(name)]


def format_of_suffix(path: StrPath) -> str | None:
    """The format that a file name asks for. Only writing goes by names."""
    suffix = os.path.splitext(path)[1].lower()
    return next((format.name for format in FORMATS if suffix in format.suffixes), None)


def recognise(text: str, wanted: str | None = None) -> tuple[str, str, str]:
    """The format's name, the text to read, and any title line that was blanked out of it."""
    name, body, title = _by_opening(text) or _by_headings(text), text, ""
    if name is None:
        name, body, title = _below_title(text)
    if wanted is not None and wanted != name:
        return wanted, text, ""
    if name is None:
        return _by_traces(text), text, ""
    return name, body, title


def is_tatham_id(line: str) -> bool:
    return line[:1].isdigit() and bool(re.match(r"\d+([xX]\d+)?(:\s*[\d./]|:$|#\S+$)", line))


def is_puzzlink_url(line: str) -> bool:
    address, mark, _ = line.partition("?nonogram")
    return bool(mark) and not any(char in address for char in ' \t"')


def is_letters_line(line: str) -> bool:
    """Clues keep to one case, which tells them from most titles."""
    letters = "".join(line.replace(",", " ").replace(";", " ").split()).strip('"')
    if letters.isascii() and letters.replace("0", "A").isalpha():
        return letters in (letters.upper(), letters.lower())
    return False


def _opening(text: str) -> tuple[str, str]:
    lines = [line[:1000] for _, line in islice(filled_lines(text), 2)]
    first, second, *_ = *lines, "", ""
    return first, second


def _by_opening(text: str) -> str | None:
    """The formats whose first characters give them away."""
    first, second = _opening(text)
    start = f"{first}\n{second}"
    if first.startswith("<"):
        return "xml"
    if first.startswith(("{", "[")):
        # Lists are two deep. Anything deeper is for the JSON reader to measure.
        brackets = "".join(start.split())
        return "lists" if brackets.startswith("[[") and brackets[2:3] != "[" else "json"
    if first.startswith(("P1", "P4")) and re.match(r"P[14]\s*[\s#]\s*[\d#]|P[14]#", start):
        return "pbm"
    if first.startswith("$") and first[1:].lstrip()[:1].isdigit():
        return "tournament"
    if is_puzzlink_url(first):
        return "puzzlink"
    if is_tatham_id(first):
        return "tatham"
    if ("=" in first or ":" in first) and (label := re.match(_AXIS_LABEL, first)):
        rest = "".join(start[label.end() :].split())
        if rest.startswith("[["):
            return "lists"
        if is_letters_line(first[label.end() :].replace("'", '"')):
            return "letters"
    return None


def _by_headings(text: str) -> str | None:
    """The formats that take a look further down."""
    lower = text.lower()
    if "row" in lower and _has_line(lower, "row") and _has_line(lower, "col(?:umn|s)"):
        return "non"
    if text.startswith(":") + text.count("\n:") > 1:
        return "g"
    first, second = _opening(text)
    if is_letters_line(first) and is_letters_line(second):
        return "letters"
    if _count_numbers(first) == 2:
        return "mk" if _has_line(text, r"#[ \t,;]*$") else "nin"
    if _count_numbers(first) == _count_numbers(second) == 1:
        return "cwd"
    return None


def _below_title(text: str) -> tuple[str | None, str, str]:
    """Look again below some comments and one title. Line numbers stay as they were."""
    title = ""
    for number, line in islice(filled_lines(text), _MAX_HEADER_LINES):
        if line.startswith(("#", "//")):
            continue
        if not title and _could_be_title(line):
            rest = "\n" * (number - 1) + text.split("\n", number - 1)[-1]
            if number > 1 and (name := _by_opening(rest) or _by_headings(rest)):
                return name, rest, ""
            title = line
            continue
        rest = "\n" * (number - 1) + text.split("\n", number - 1)[-1]
        return _by_opening(rest) or _by_headings(rest), rest, title
    return None, text, ""


def _could_be_title(line: str) -> bool:
    """A damaged first ID or URL must be reported, not taken for a title."""
    return any(map(str.isalpha, line[:1000])) and ("/" not in line or " " in line)


def _by_traces(text: str) -> str:
    """A damaged file goes to the likeliest reader, which can say what is wrong with it."""
    first, second = _opening(text)
    if first.startswith("pzprv3"):
        raise SatgramError("pzprv3 saved games are not supported: use the puzzle's puzz.link URL")
    if _has_line(text.lower(), r"(?:width|height|rows|columns)\b"):
        return "non"
    if _has_line(text, ":"):
        return "g"
    if is_tatham_id(second):
        return "tatham"
    if is_puzzlink_url(second):
        return "puzzlink"
    if any(line.isupper() and is_letters_line(line) for line in (first, second)):
        return "letters"
    raise SatgramError(f"this is in none of the known formats ({', '.join(FORMAT_NAMES)})")


def _has_line(text: str, start: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*{start}", text))


def _count_numbers(line: str) -> int:
    words = line.replace(",", " ").replace(";", " ").split()
    return len(words) if all(map(str.isdigit, words)) else 0
