"""This module reads and writes puzz.link URLs.

A URL gives each line a fixed number of slots, which are filled from its last block backwards.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice

from satgram.formats.common.clues import (
    ONE_BLOT,
    PLAIN_PARSER,
    AxisClues,
    as_text,
    flat_puzzle,
    lengths,
    whole_number,
)
from satgram.formats.common.numbered import one_a_line, quoted
from satgram.model.box import AXIS_NAMES
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle

_URL = r"nonogram(?:_edit|_play)?/(?:[^/\d][^/]*/){0,3}(\d+)/(\d+)(?:/([^/]*)/?)?$"
_SKIPS = "ghijklmnopqrstuvwxyz"  # These letters stand for 1 to 20 unused slots.
_CODE = r"-[0-9a-f]{2}|\+[0-9a-f]{3}|."
_LONGEST_CODE = 4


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


def _slots(body: str, count: int) -> list[str]:
    """Decode the clues of a URL into `count` slots, each a block's word, or "" if it is unused."""
    codes = re.findall(_CODE, body[: _LONGEST_CODE * (count + 1)])  # One more shows an excess.
    # Only the last code may run past the end, as a skip does.
    slots = list(islice(chain.from_iterable(map(_slots_of_code, codes[:-1])), count))
    if len(slots) == count:
        raise SatgramError("the URL holds more clues than its size has room for")
    slots += _slots_of_code(codes[-1]) if codes else ()
    return (slots + [""] * (count - len(slots)))[:count]


@lru_cache(maxsize=512)
def _slots_of_code(code: str) -> tuple[str, ...]:
    """Return the slots that one code of a URL stands for: a length, a blot, or unused slots."""
    if code == ".":
        return (ONE_BLOT,)
    if code in _SKIPS:
        return ("",) * (_SKIPS.index(code) + 1)
    if len(code) == 1 and code not in "0123456789abcdef":
        raise SatgramError(f"{quoted(code)} has no meaning among a URL's clues")
    return (str(abs(int(code, 16))),)


def _clues(slots: list[str], size: int) -> AxisClues:
    """Divide a URL's slots into lines of `size` slots, and return the clue of each."""
    starts = range(0, len(slots), size)
    return PLAIN_PARSER.clues([" ".join(slots[at : at + size][::-1]) for at in starts])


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
