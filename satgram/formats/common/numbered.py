"""Walking through a text without copying it, and saying on which line a fault lies."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import ParamSpec, TypeVar

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_LINES

_NAMED_LINES = 5

Numbered = tuple[int, str]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def filled_lines(text: str) -> Iterator[Numbered]:
    """The lines that are not blank, stripped, one at a time."""
    number, position = 1, 0
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, match[0].rstrip()


def split_lines(text: str, first: int = 1) -> list[str]:
    """All the lines of one puzzle. A final newline ends a line and does not start one."""
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"one puzzle's text is over the limit of {MAX_LINES:,} lines", first)
    return text.removesuffix("\n").split("\n") if text else []


def numbered_lines(text: str, first: int = 1) -> list[Numbered]:
    """All the lines of one puzzle. They keep their indentation, which may be part of a layout."""
    return [
        (number, line.rstrip(" ")) for number, line in enumerate(split_lines(text, first), first)
    ]


def is_comment(line: str) -> bool:
    """A % that is attached to a number is a typo, and starts no comment."""
    text = line.lstrip()
    return text.startswith(("#", "//", "```")) or (text[:1] == "%" and not text[1:2].isdigit())


def without_comment(line: str) -> str:
    return re.split(r"[ \t](?:#|//)", line, maxsplit=1)[0]


def comments_in(text: str) -> set[str]:
    """Those with words. Others may be rules, or rows of a drawing."""
    return set(re.findall(r"(?m)(?:^|[ \t])(?:#+|//|%) *([^\W\d]{2}.*)", text))


def pieces(text: str, divider: str) -> Iterator[Numbered]:
    """The text between matches of a pattern, with the line that each piece starts on."""
    number, position = 1, 0
    for match in re.finditer(divider, text):
        yield number, text[position : match.start()]
        number += text.count("\n", position, match.end())
        position = match.end()
    yield number, text[position:]


def on_line(
    line: int | None,
    function: Callable[_Arguments, _Result],
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result:
    """Call a function, and place any error that has no line yet on this one."""
    try:
        return function(*args, **kwargs)
    except SatgramError as error:
        error.line = error.line or line
        raise


def result_or_error(
    line: int | None,
    function: Callable[_Arguments, _Result],
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result | SatgramError:
    """Like `on_line`, but the error is returned, so that the rest of a file is still read."""
    try:
        return on_line(line, function, *args, **kwargs)
    except SatgramError as error:
        return error.with_traceback(None)


def quoted(text: object) -> str:
    """Someone's text, made short and harmless enough for a message."""
    shown = repr(text[:40] if isinstance(text, str) else text).replace("`", "\\x60")
    return shown if len(shown) <= 40 else f"{shown[:37]}..."


def not_used(lines: Sequence[Numbered]) -> str:
    """A warning that names the lines, or nothing if there are none."""
    named = [f"line {number} ({quoted(text.strip())})" for number, text in lines[:_NAMED_LINES]]
    if rest := len(lines) - len(named):
        named.append(f"{rest:,} more, down to line {lines[-1][0]}")
    return f"not used: {', '.join(named)}" if named else ""


def one_a_line(text: str, parse: Callable[[str], _Result]) -> Iterator[_Result | SatgramError]:
    """What each line holds, or its error. Blank lines and # comments are skipped."""
    for number, line in filled_lines(text):
        if not is_comment(line):
            yield result_or_error(number, parse, line)
