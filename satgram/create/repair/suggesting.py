"""Which single cell to change, to bring a drawing nearest to a fair puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest

from satgram.create.repair.retouching import Retoucher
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
    """Edits of these cells, each after the number of cells that it leaves open."""
    most = max(FEWEST_TRIED, WORK // len(retoucher.sketch.picture.cells))
    ranked = []
    for edit in nsmallest(most, retoucher.edits({}, cells)):
        left = retoucher.solved_with(retoucher.mirrored([edit])).cells().count(UNDECIDED)
        if left < open_now:
            ranked.append((left, *edit))
    return ranked
