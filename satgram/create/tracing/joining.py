"""This module rejoins the parts of a subject that tracing has parted, such as leg and hoof."""

from heapq import heappop, heappush
from itertools import product

import numpy as np

from satgram.create.tracing.colours import FloatArray, IntArray
from satgram.create.tracing.masks import Mask, pieces_of

LONGEST_BRIDGE = 12  # A bridge may cost this many cells that the source barely touches.
LEAST_COVER = 0.25  # A cell shows a piece of the source if that covers this share of it.
Cell = tuple[int, int]


def bridges(within: Mask, inside: Mask, zoom: int) -> Mask:
    """Return the cells to add to those `within` a subject, so that it is as whole as its source.

    `inside` is the source's mask, with `zoom` pixels to a cell's side.
    """
    joined = within.copy()
    if pieces_of(within).max() < 2:
        return joined & ~within
    height, width = within.shape
    source_pieces = pieces_of(inside).reshape(height, zoom, width, zoom)
    large = np.flatnonzero(np.bincount(source_pieces.ravel())[1:] >= 2 * zoom**2) + 1
    for source_piece in large:
        cover = (source_pieces == source_piece).mean((1, 3))
        pieces = pieces_of(joined)
        own = np.unique(pieces[(cover >= LEAST_COVER) & joined])
        *smaller, _largest = sorted(own, key=lambda piece: (pieces == piece).sum()) or [0]
        for piece in smaller:
            for cell in _cheapest_bridge(pieces, piece, cover):
                joined[cell] = True
            pieces = _merged(pieces, piece, pieces_of(joined))
    return joined & ~within


def _merged(pieces: IntArray, piece: int, now: IntArray) -> IntArray:
    """Give a piece, with its bridge, the number of the piece that it has been joined to."""
    together = now == now[pieces == piece][0]
    others = pieces[together & (pieces != piece) & (pieces > 0)]
    return np.where(together, others[0], pieces) if others.size else pieces


def _cheapest_bridge(pieces: IntArray, piece: int, cover: FloatArray) -> list[Cell]:
    """Return a path from one piece to another, over the cells that the source covers most."""
    height, width = pieces.shape
    starts = map(tuple, np.argwhere(pieces == piece).tolist())
    waiting: list[tuple[float, Cell, list[Cell]]] = [(0, (y, x), []) for y, x in starts]
    reached = set()
    while waiting:
        cost, cell, path = heappop(waiting)
        if pieces[cell] not in (0, piece):
            return path
        if cell in reached or cost > LONGEST_BRIDGE:
            continue
        reached.add(cell)
        y, x = cell
        for near in product(range(max(0, y - 1), y + 2), range(max(0, x - 1), x + 2)):
            if near[0] < height and near[1] < width and cover[near] and near not in reached:
                step = 0 if pieces[near] else 1.1 - cover[near]
                heappush(waiting, (cost + step, near, [*path, near]))
    return []
