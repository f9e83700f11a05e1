"""Which single cell to change, to bring a drawing nearest to a fair puzzle."""

from dataclasses import dataclass
from heapq import nsmallest

from satgram.create.retouching import Retoucher
from satgram.model.picture import UNDECIDED, coordinates

WORK = 3_000_000  # cells solved over, in all; a large drawing has only its subtlest edits tried
FEWEST_TRIED = 30


@dataclass(frozen=True)
class Suggestion:
    """Give `cell` (row, column, from 1) this `symbol`, and line logic leaves `open` cells open."""

    cell: tuple[int, ...]
    symbol: str
    open: int


def suggestions(retoucher: Retoucher, how_many: int) -> tuple[Suggestion, ...]:
    """Best first: the fewest open cells, and then the least visible. Each is an improvement."""
    shape, cells, palette = retoucher.sketch.picture
    opened = retoucher.solved_with({}).open_cells()
    edits = nsmallest(max(FEWEST_TRIED, WORK // len(cells)), retoucher.edits({}, opened))
    ranked = []
    for edit in edits:
        left = retoucher.solved_with(retoucher.mirrored([edit])).cells().count(UNDECIDED)
        if left < len(opened):
            ranked.append((left, *edit))
    return tuple(
        Suggestion(coordinates(shape, cell), palette[colour].symbol, left)
        for left, _, cell, colour in nsmallest(how_many, ranked)
    )
