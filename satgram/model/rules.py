"""A rule is what line logic and the encoding make of a clue. It is a pattern or a tally.

A pattern is the segments that a line must consist of. It serves any kind with ordered blocks.

clue 2 ?   is   any blanks, 2 of ink, 1 or more blanks, 1 or more of ink, any blanks
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from satgram.model.clue import BLANK, Tally


class Segment(NamedTuple):
    """A Segment is a stretch of one colour with `least` cells, or more if it `stretches`."""

    colour: int
    least: int
    stretches: bool = False


# A pattern begins and ends with a blank segment, and has one between any two blocks. A line must
# divide into its segments in at most one way, or a formula would have several models for a picture.
Pattern = tuple[Segment, ...]


Rule = Pattern | Tally

ANY_BLANKS = Segment(BLANK, 0, stretches=True)
GAP = Segment(BLANK, 1, stretches=True)


def pattern_of(blocks: Iterable[Sequence[Segment]], gaps: Iterable[bool]) -> Pattern:
    """Build a pattern from the segments of each block, and whether a blank must follow."""
    pattern = [ANY_BLANKS]
    for segments, gap in zip(blocks, gaps, strict=True):
        pattern += [*segments, GAP if gap else ANY_BLANKS]
    return (*pattern[:-1], ANY_BLANKS)


def least_cells(pattern: Pattern) -> int:
    return sum(segment.least for segment in pattern)
