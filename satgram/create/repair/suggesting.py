"""This module suggests the single cells whose change brings a drawing nearest to solvable."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest

from satgram.create.repair.retouching import Retoucher
from satgram.model.picture import UNDECIDED, coordinates

# All trials together solve this many cells, so a large drawing has only its subtlest edits tried.
WORK = 3_000_000
FEWEST_TRIED = 30


@dataclass(frozen=True)
class Suggestion:
    """A Suggestion proposes to give one `cell` the colour with this `symbol`.

    The cell is (row, column), counted from 1. Line logic would then leave `open` cells undecided.
    """

    cell: tuple[int, ...]
    symbol: str
    open: int


def suggestions(retoucher: Retoucher, how_many: int) -> tuple[Suggestion, ...]:
    """Return up to `how_many` edits of one cell, each of which lets line logic get further.

    Those that leave the fewest cells open come first, and among equals the least visible.
    """
    picture = retoucher.sketch.picture
    opened = retoucher.solved_with({}).open_cells()
    ranked = _improvements(retoucher, opened, len(opened))
    if opened and not ranked:
        # The open cells may be locked, but a change elsewhere in their lines can still help.
        ranked = _improvements(retoucher, range(len(picture.cells)), len(opened))
    return tuple(
        Suggestion(coordinates(picture.shape, cell), picture.palette[colour].symbol, left)
        for left, _, cell, colour in nsmallest(how_many, ranked)
    )


def _improvements(
    retoucher: Retoucher, cells: Iterable[int], open_now: int
) -> list[tuple[int, float, int, int]]:
    """Return the edits of these cells that leave fewer cells open than now.

    Each is a tuple of the number left open, the visibility, the cell and its new colour.
    """
    most = max(FEWEST_TRIED, WORK // len(retoucher.sketch.picture.cells))
    ranked = []
    for edit in nsmallest(most, retoucher.edits({}, cells)):
        left = retoucher.solved_with(retoucher.mirrored([edit])).cells().count(UNDECIDED)
        if left < open_now:
            ranked.append((left, *edit))
    return ranked
