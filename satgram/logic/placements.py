"""This module lists, counts and summarizes the placements of blocks in a single line.

A placement is the tuple of its blocks' starts, counted from 0. The least gap between blocks is a
free choice here, down to 0, which the rules of a whole puzzle do not allow.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_SIDE

Placement = tuple[int, ...]


@dataclass(frozen=True)
class LineSummary:
    """A LineSummary says what all the placements of a line's blocks have in common.

    `leftmost` and `rightmost` are the two extreme placements. `forced` has "#" for each cell that
    is always filled, "." for each that is always blank, and "?" for the rest. `finished` says for
    each block whether it has only one place and is already marked there in full.
    """

    leftmost: Placement
    rightmost: Placement
    forced: str
    finished: tuple[bool, ...]


class _Ways:
    """A _Ways object counts the placements of one line's blocks, and can list them.

    `at[block][start]` counts the ways to put that block at that start and to place all later
    blocks. `total` counts the placements of the whole line.
    """

    def __init__(self, blocks: Sequence[int], length: int, min_gap: int, known: str | None) -> None:
        if length < 0 or min_gap < 0 or min(blocks, default=1) < 1:
            raise SatgramError("blocks need at least one cell; lengths and gaps cannot be negative")
        if length > MAX_SIDE:
            raise LimitError(f"a line of {length} cells is over the limit of {MAX_SIDE:,}")
        known = "?" * length if known is None else known.lower().replace("x", ".")
        if len(known) != length:
            raise SatgramError(f"{len(known)} cells are known, but the line has {length}")
        if strange := set(known) - set("#.?"):
            raise SatgramError(f"a known cell is #, x, . or ?, not {min(strange)!r}")
        self.blocks, self.min_gap, self.known = blocks, min_gap, known
        self.at: list[list[int]] = []
        self.total = 0
        if sum(blocks) > length:
            return
        # `onward[p]` counts the ways to fill the line from cell p on with the remaining blocks.
        onward = [int("#" not in known[start:]) for start in range(length + 1)]
        for index in reversed(range(len(blocks))):
            size, gap = blocks[index], min_gap if index < len(blocks) - 1 else 0
            at = [0] * (length + 1)
            for start in range(length - size - gap + 1):
                end = start + size
                if "." not in known[start:end] and "#" not in known[end : end + gap]:
                    at[start] = onward[end + gap]
            onward = at.copy()
            for start in reversed(range(length)):
                if known[start] != "#":
                    onward[start] += onward[start + 1]
            self.at.insert(0, at)
        self.total = onward[0]

    def starts(self, before: Sequence[int]) -> Iterator[int]:
        """Yield each start that the next block can take after the blocks that start at `before`."""
        index = len(before)
        first = before[-1] + self.blocks[index - 1] + self.min_gap if before else 0
        for start in range(first, len(self.known)):
            if self.at[index][start]:
                yield start
            if self.known[start] == "#":
                return

    def listed(self) -> Iterator[Placement]:
        """Yield every placement of the blocks, leftmost first, without using recursion."""
        if not self.total:
            return
        chosen: list[int] = []
        choices: list[Iterator[int]] = []
        while True:
            if len(chosen) == len(self.blocks):
                yield tuple(chosen)
            else:
                choices.append(self.starts(tuple(chosen)))
            while choices and (start := next(choices[-1], None)) is None:
                choices.pop()
            if not choices or start is None:
                return
            chosen[len(choices) - 1 :] = [start]


def placements(
    blocks: Sequence[int], length: int, *, min_gap: int = 1, known: str | None = None
) -> Iterator[Placement]:
    """Yield every placement of blocks of these lengths in a line, lazily and leftmost first.

    A placement is the tuple of the blocks' starts, counted from 0. `known` has a character for each
    cell: "#" if it is filled, "." or "x" if it is blank, and "?" if it is unknown.
    """
    return _Ways(blocks, length, min_gap, known).listed()


def count_placements(
    blocks: Sequence[int], length: int, *, min_gap: int = 1, known: str | None = None
) -> int:
    """Count the placements of blocks of these lengths in a line, without listing them."""
    return _Ways(blocks, length, min_gap, known).total


def summarize_line(
    blocks: Sequence[int], length: int, *, min_gap: int = 1, known: str | None = None
) -> LineSummary | None:
    """Return what all placements of these blocks in a line have in common, or None if none fits."""
    ways = _Ways(blocks, length, min_gap, known)
    if not ways.total:
        return None
    mirror = _Ways(blocks[::-1], length, min_gap, ways.known[::-1])
    # The number of placements that fill a cell rises where a block starts and falls where it ends.
    changes = [0] * (length + 1)
    starts = []
    for size, after, before in zip(blocks, ways.at, reversed(mirror.at), strict=True):
        through = [after[at] * before[length - size - at] for at in range(length - size + 1)]
        starts.append([start for start, count in enumerate(through) if count])
        for start in starts[-1]:
            changes[start] += through[start]
            changes[start + size] -= through[start]
    filled = list(accumulate(changes))[:length]
    return LineSummary(
        leftmost=tuple(choices[0] for choices in starts),
        rightmost=tuple(choices[-1] for choices in starts),
        forced="".join("#" if n == ways.total else "?" if n else "." for n in filled),
        finished=tuple(
            len(choices) == 1 and "?" not in ways.known[choices[0] : choices[0] + size]
            for size, choices in zip(blocks, starts, strict=True)
        ),
    )
