"""Telling a text's format from its content."""

import re
from itertools import islice

from satgram.formats.grid import is_drawing
from satgram.formats.headings import has_headings, is_comment
from satgram.formats.lines import filled_lines
from satgram.formats.table import BARE, FORMAT_NAMES
from satgram.model.errors import SatgramError

_MAX_HEADER_LINES = 20
_NON_OPENING = (
    r'(?:[a-z]+ (?:".*"|[a-z] #\w+)\n){0,40}+(?:(?:width|height) \d+\n){2}\n*(?:rows|columns)\n'
)


def recognise(text: str, wanted: str | None = None) -> tuple[str, str, str]:
    """The format's name, the text to read, and any title line that was blanked out of it."""
    if "\0" in text:
        raise SatgramError("this is not an image, and not text: it holds NUL bytes")
    if not text or text.isspace():
        raise SatgramError("the file is empty")
    declared = _declared(text)
    if declared and wanted in (None, declared):
        return declared, text, ""
    name, body, title = _below_title(text)
    if name and (wanted in (None, name) or (name == BARE and wanted in ("nin", "mk", "cwd"))):
        return wanted or name, body, title
    return wanted or _by_traces(text), text, ""


def _declared(text: str) -> str | None:
    """The format of a file that opens as only one format does."""
    if text.startswith('{"'):
        return "json"
    return "non" if re.match(_NON_OPENING, text) else None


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


def _below_title(text: str) -> tuple[str | None, str, str]:
    """Look at the top, and then below comments and one title. Line numbers stay as they were."""
    if is_drawing(text):
        return "grid", text, ""
    title = ""
    for position, (number, line) in enumerate(islice(filled_lines(text), _MAX_HEADER_LINES)):
        rest = "\n" * (number - 1) + text.split("\n", number - 1)[-1] if position else text
        if name := _by_opening(rest):
            return name, rest, title
        if not position and (name := _by_headings(text)):
            return name, text, ""
        if name := _by_first_lines(rest):
            return name, rest, title
        if not is_comment(line):
            # A damaged first ID or URL must be reported, not taken for a title.
            if title or ("/" in line and " " not in line) or _is_keyed(line):
                break
            title = line
    return None, text, ""


def _opening(text: str) -> tuple[str, str]:
    first, second, *_ = *(line[:1000] for _, line in islice(filled_lines(text), 2)), "", ""
    return first, second


def _by_opening(text: str) -> str | None:
    """The formats whose first characters give them away."""
    first, second = _opening(text)
    start = "".join(f"{first}{second}".split())
    if start.startswith("<"):
        return "xml"
    if start.startswith(('{"', "[{", "[[[")):  # deep lists are for the JSON reader to measure
        return "json"
    if start.startswith("P1") and re.match(r"P1\s*[\s#]\s*[\d#]|P1#", f"{first}\n{second}"):
        return "pbm"
    if start.startswith("$") and start[1:2].isdigit():
        return "tournament"
    if is_puzzlink_url(first):
        return "puzzlink"
    return "tatham" if is_tatham_id(first) else None


def _by_headings(text: str) -> str | None:
    """The formats that take a look further down."""
    if text.startswith(":") + text.count("\n:") > 1:
        return "g"
    is_json_below_title = re.search(r'(?m)^[\[ \t]*\{\s*"', text[:2000])
    if is_json_below_title or not has_headings(text):
        return None
    # Only Rosetta Code's form holds several puzzles with no ==== between them.
    return None if "[" in text and len(re.findall(r"(?i)rows\s*[=:]\s*\[", text)) > 1 else "non"


def _by_first_lines(text: str) -> str | None:
    first, second = _opening(text)
    label = re.match(r"(?i)(?:(?:x|y|rows|columns|cols)\s*[=:]\s*)?", first)
    clues = first[label.end() :] if label else first
    if "".join(f"{clues}{second}".split()).startswith("[["):
        return "lists"
    if clues != first:
        return "letters" if is_letters_line(clues.replace("'", '"')) else None
    # Two lines of 0 are an empty puzzle in letters, or else the top of a list of numbers.
    if is_letters_line(first) and is_letters_line(second) and not re.match(r"[0\s]*[1-9]", text):
        return "letters"
    if size := re.fullmatch(r"(\d{1,4}) ?[xX\xd7] ?(\d{1,4})", first):
        # "5x4" is a title, unless just so many clues follow.
        clue_count = sum(not is_comment(line) for _, line in filled_lines(text)) - 1
        return BARE if clue_count == int(size[1]) + int(size[2]) else None
    return BARE if re.fullmatch(r"""[-\s,;\[("']*[\d\]][\W\d]*( #.*)?""", first) else None


def _is_keyed(line: str) -> bool:
    return bool(re.match(r"(?i)(width|height|rows|columns)\b\W*(\d|$)", line))


def _by_traces(text: str) -> str:
    """A damaged file goes to the likeliest reader, which can say what is wrong with it."""
    first, second = _opening(text)
    if first.startswith("pzprv3"):
        raise SatgramError("pzprv3 saved games are not supported: use the puzzle's puzz.link URL")
    traces = {
        "json": first.startswith(("{", "[")),
        "non": re.search(r"(?im)^[ \t]*(?:width|height|rows|columns)\b", text),
        "g": re.search(r"(?m)^:", text),
        "tatham": is_tatham_id(second),
        "puzzlink": is_puzzlink_url(second),
        "grid": not first.strip("#.xX? "),
        "letters": any(line.isupper() and is_letters_line(line) for line in (first, second)),
    }
    for name, found in traces.items():
        if found:
            return name
    raise SatgramError(f"this is in none of the known formats ({', '.join(FORMAT_NAMES)})")
