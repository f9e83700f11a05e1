"""A count clue, as in Picross 3D, shows how many cubes a line has, and in how many groups.

3     three cubes in one group
(3)   circled: in exactly two groups
[3]   squared: in three or more
"""

from typing import Any

from satgram.model.clue import BLANK, Block, Clue, ClueNumber, Tally, clue_of
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import Palette
from satgram.model.picture import Shape
from satgram.model.rules import Rule

CUBE = 1  # A puzzle with counts has only this ink.
TOGETHER, CIRCLED, SQUARED = 1, 2, 3  # These are the numbers of groups.
_LABELS = {TOGETHER: "{}", CIRCLED: "({})", SQUARED: "[{}]"}


class Counts(ClueKind):
    kind = Kind.COUNTS
    has_plain_blocks = tells_each_block = False
    stands_upright = True

    hidden_label, printed_hidden_label = "-", ""
    blank_word, inked_word, parts_word = "chipped", "kept", "cubes"
    first_layer_words = "in front"
    ticked_form = "{}*"  # Brackets would be taken for a circle.
    further_variables = "cube VARIABLE: likewise, for each cube of a circled or squared count"

    def check(self, shape: Shape, palette: Palette) -> None:
        if len(shape) != 3 or len(palette) != 2:
            raise SatgramError("count clues need three axes and one ink")

    def clue_of(self, cells: bytes | bytearray, axis: int, palette: Palette) -> Clue:
        return count_clue(len(cells) - cells.count(BLANK), min(len(clue_of(cells)), SQUARED))

    def rule(self, clue: Clue) -> Rule:
        """Return the rule of a count clue: a tally, or an ordinary block if there is only one
        group.
        """
        tally = tally_of(clue)
        if tally.groups > TOGETHER:
            return tally
        return PLAIN.rule((Block(tally.length),) if clue else ())

    def span(self, clue: Clue) -> int:
        tally = tally_of(clue)
        return tally.length + tally.groups - 1

    def label(self, block: ClueNumber, palette: Palette) -> str:
        return _LABELS[tally_of((block,)).groups].format(block.length)

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        tally = tally_of(clue)
        return [[tally.length, tally.groups]] if clue else []

    def from_json(self, blocks: Any, palette: Palette, axis: int, name: str) -> Clue:
        if not blocks or blocks == [0]:
            return ()
        if len(blocks) != 1 or not isinstance(blocks[0], list | tuple) or len(blocks[0]) != 2:
            raise SatgramError(f"the count of {name} is [[cubes, groups]], or [] for 0")
        cubes, groups = blocks[0]
        return checked_count(cubes, groups, name)


COUNTS = Counts()


def count_clue(cubes: int, groups: int) -> Clue:
    return (Tally(cubes, CUBE, groups),) if cubes else ()


def tally_of(clue: Clue) -> Tally:
    """Return the one number of a count clue. An empty clue counts no cubes."""
    tally = clue[0] if clue else Tally(0, CUBE, TOGETHER)
    assert isinstance(tally, Tally)
    return tally


def checked_count(cubes: object, groups: object, name: str) -> Clue:
    """Build a count clue from a file's two numbers, or refuse them, naming their line."""
    if type(cubes) is not int or cubes < 0:
        raise SatgramError(f"{name} holds {repr(cubes)[:40]}, which is not a number of cubes")
    if type(groups) is not int or groups not in _LABELS:
        raise SatgramError(f"the groups of {name} are 1 (plain), 2 (circled) or 3 (squared)")
    if groups > max(cubes, TOGETHER):
        raise SatgramError(f"{name} has {cubes} for its count, too few for {groups} groups")
    return count_clue(cubes, groups)
