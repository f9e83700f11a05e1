"""This module reads and writes puzz.link URLs.

A URL gives each line a fixed number of slots, which are filled from its last block backwards.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from satgram.formats.common.clues import (
    as_text,
    block_of,
    clue_from,
    flat_puzzle,
    lengths,
    whole_number,
)
from satgram.formats.common.numbered import one_a_line, quoted
from satgram.model.blots import BLOT_SIGN
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import Clue
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle

_URL = r"nonogram(?:_edit|_play)?/(?:[^/\d][^/]*/){0,3}(\d+)/(\d+)(?:/([^/]*)/?)?$"
_SKIPS = "ghijklmnopqrstuvwxyz"  # These letters stand for 1 to 20 unused slots.


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    return one_a_line(text, _puzzle)


def write(puzzles: Sequence[Puzzle]) -> str:
    return as_text(map(_url, puzzles))


def _slots_for(side: int) -> int:
    """Return the number of slots for a line of `side` cells, which is the most blocks it holds."""
    return (side + 1) // 2


def _puzzle(line: str) -> Puzzle:
    """Parse one puzz.link URL into its puzzle."""
    # Sites that pass links on add parameters of their own.
    parameters = re.split("[?&]", line.partition("?")[2].partition("#")[0])
    query = next((one for one in parameters if one.startswith("nonogram")), "")
    if not (match := re.match(_URL, query.removesuffix("="))):
        raise SatgramError(f"{quoted(line)} is not of the form ...?nonogram/WIDTH/HEIGHT/CLUES")
    width, height = whole_number(match[1]), whole_number(match[2])
    check_shape((width, height))
    per_column, per_row = _slots_for(height), _slots_for(width)
    middle = width * per_column
    slots = _slots(match[3] or "", middle + height * per_row)
    return flat_puzzle(_clues(slots[middle:], per_row), _clues(slots[:middle], per_column))


def _slots(body: str, count: int) -> list[str | None]:
    """Decode the clues of a URL into `count` slots, each a length, a blot's sign or None."""
    slots: list[str | None] = []
    for match in re.finditer(r"(-[0-9a-f]{2}|\+[0-9a-f]{3}|[0-9a-f])|.", body):
        if len(slots) >= count:
            raise SatgramError("the URL holds more clues than its size has room for")
        if match[1]:
            slots.append(str(abs(int(match[1], 16))))
        elif match[0] in _SKIPS:
            slots += [None] * (_SKIPS.index(match[0]) + 1)
        elif match[0] == ".":
            slots.append(BLOT_SIGN)
        else:
            raise SatgramError(f"{quoted(match[0])} has no meaning among a URL's clues")
    return (slots + [None] * (count - len(slots)))[:count]


def _clues(slots: list[str | None], size: int) -> list[Clue]:
    """Divide a URL's slots into lines of `size` slots, and return the clue of each."""
    lines = (slots[start : start + size] for start in range(0, len(slots), size))
    return [clue_from(block_of(length, 1) for length in reversed(line) if length) for line in lines]


def _url(puzzle: Puzzle) -> str:
    slots: list[int] = []
    for axis in (1, 0):
        room = _slots_for(puzzle.shape[axis])
        for number, clue in enumerate(lengths(puzzle, axis), 1):
            if len(clue) > room:
                raise SatgramError(
                    f"the puzzlink format has slots for {room} of the {len(clue)} blocks "
                    f"in {AXIS_NAMES[axis]} {number}"
                )
            slots += [*reversed(clue), *[0] * (room - len(clue))]
    body = []
    for used, run in groupby(slots, bool):
        if used:
            body += [f"{length:x}" if length < 16 else f"-{length:02x}" for length in run]
        else:
            longest, rest = divmod(len(list(run)), len(_SKIPS))
            body.append(_SKIPS[-1] * longest + (_SKIPS[rest - 1] if rest else ""))
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(body)}"
