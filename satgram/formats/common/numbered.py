"""This module walks through a text by numbered lines, and says on which line a fault lies."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, TypeVarTuple

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_LINES

COMMENT_SIGNS = "#/`%"  # Every comment starts with one of these.
_NAMED_LINES = 5

Numbered = tuple[int, str]
NumberedLines = Sequence[Numbered]
_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


def filled_lines(text: str) -> Iterator[Numbered]:
    """Yield each line of a text that is not blank, stripped and with its number."""
    number, position = 1, 0
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, match[0].rstrip()


def check_line_count(count: int, line: int, what: str = "one puzzle's text") -> None:
    """Refuse a puzzle whose text or clues have more lines than the limit allows."""
    if count > MAX_LINES:
        raise LimitError(f"{what} is over the limit of {MAX_LINES:,} lines", line)


def split_lines(text: str, first: int = 1) -> list[str]:
    """Split one puzzle's text into lines, within the limit. A final newline starts no line."""
    check_line_count(text.count("\n"), first)
    return text.removesuffix("\n").split("\n") if text else []


def numbered_lines(text: str, first: int = 1) -> list[Numbered]:
    """Return all the lines of one puzzle's text, numbered from `first`.

    They keep their indentation, which may be part of a layout.
    """
    return list(enumerate([line.rstrip(" ") for line in split_lines(text, first)], first))


def is_comment(line: str) -> bool:
    """Tell whether a whole line is a comment.

    A % that is attached to a number is a typo, and starts no comment.
    """
    text = line.lstrip()
    return text.startswith(("#", "//", "```")) or (text[:1] == "%" and not text[1:2].isdigit())


def without_comment(line: str) -> str:
    """Return a line without the # or // comment that ends it."""
    return re.split(r"[ \t](?:#|//)", line, maxsplit=1)[0]


def comments_in(text: str) -> set[str]:
    """Return the comments of a text that open with a word.

    The others may be dividers, or rows of a drawing.
    """
    return set(re.findall(r"(?m)(?:^|[ \t])(?:#+|//|%) *([^\W\d]{2}.*)", text))


def pieces(text: str, divider: str) -> Iterator[Numbered]:
    """Split a text at a pattern, and yield each piece with the number of its first line."""
    number, position = 1, 0
    for match in re.finditer(divider, text):
        yield number, text[position : match.start()]
        number += text.count("\n", position, match.end())
        position = match.end()
    yield number, text[position:]


def on_line(line: int | None, function: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
    """Call a function, and give this line number to any error of ours that has none yet."""
    try:
        return function(*args)
    except SatgramError as error:
        error.line = error.line or line
        raise


def result_or_error(
    line: int | None, function: Callable[[*_Args], _Result], *args: *_Args
) -> _Result | SatgramError:
    """Call a function, and return its result or the error that it raised, placed on `line`.

    The error is not raised, so that the rest of a file can still be read.
    """
    try:
        return on_line(line, function, *args)
    except SatgramError as error:
        return error.with_traceback(None)


def quoted(text: object) -> str:
    """Quote a user's text, made short and harmless enough for a message."""
    shown = repr(text[:40] if isinstance(text, str) else text).replace("`", "\\x60")
    return shown if len(shown) <= 40 else f"{shown[:37]}..."


def not_used(lines: NumberedLines) -> str:
    """Return a warning that names lines which were not used, or "" if there are none."""
    named = [f"line {number} ({quoted(text.strip())})" for number, text in lines[:_NAMED_LINES]]
    if rest := len(lines) - len(named):
        named.append(f"{rest:,} more, down to line {lines[-1][0]}")
    return f"not used: {', '.join(named)}" if named else ""


def one_a_line(text: str, parse: Callable[[str], _Result]) -> Iterator[_Result | SatgramError]:
    """Parse each line of a text, and yield its result or error. Comments and blanks are skipped."""
    for number, line in filled_lines(text):
        if not is_comment(line):
            yield result_or_error(number, parse, line)
