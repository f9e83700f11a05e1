"""This module is the one way in which clues are built, from lists and from lines of text.

A few spellings of blocks make up nearly every clue. So a `KnownBlocks` has each spelling read once,
and leaves only the unusual clues, and all the faults, to a reader that takes a whole clue. Without
the kernel, that reader gets every clue.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from satgram.kernel import COMPILED
from satgram.model.arrays import plain, unpadded
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import Clue, ClueNumber, Clues
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import MAX_SIDE, check_blocks, check_shape
from satgram.model.palette import WHITE, Palette, Swatch
from satgram.model.picture import Shape
from satgram.model.shapes import geometry_of

if COMPILED:
    from satgram.kernel import clue_lists as compiled

ClueReader = Callable[[int], Clue | None]  # It reads the clue at an index, or raises its fault.


class KnownBlocks:
    """A KnownBlocks builds clues from the blocks that `read_block` makes of their spellings.

    `read_block` must always give the same block for a spelling. It declines one by returning None
    or raising a SatgramError. Use one object either for lists or for lines.
    """

    def __init__(
        self, read_block: Callable[[Any], ClueNumber | None], most_blocks: int = MAX_SIDE
    ) -> None:
        if COMPILED:
            self._table = compiled.KnownBlocks(partial(_block_or_none, read_block), most_blocks)

    def in_lists(self, lists: Sequence[Any], read_clue: ClueReader) -> tuple[Clue | None, ...]:
        """Return the clue in each list of blocks, where None stands for a hidden clue."""
        if COMPILED:
            return self._table.in_lists(lists, read_clue)
        return tuple(map(read_clue, range(len(lists))))

    def in_lines(self, lines: Sequence[str], read_clue: ClueReader) -> tuple[Clue | None, ...]:
        """Return the clue in each line, whose words are divided by commas, spaces or tabs."""
        if COMPILED:
            return self._table.in_lines(lines, read_clue)
        return tuple(map(read_clue, range(len(lines))))


def _block_or_none(
    read_block: Callable[[Any], ClueNumber | None], spelling: Any
) -> ClueNumber | None:
    try:
        return read_block(spelling)
    except SatgramError:
        return None


class BlockSummary(NamedTuple):
    """A BlockSummary says what the blocks of some clues hold, so that one pass over them serves.

    The kernel counts no length as more than 2**30.
    """

    has_blots: bool
    longest: int
    colours: set[int]


def summary_of(clues: Clues) -> BlockSummary:
    if COMPILED:
        return BlockSummary(*compiled.summary_of(clues))
    blocks = set(chain.from_iterable(filter(None, chain(*clues))))
    lengths = {block.length for block in blocks}
    colours = {block.colour for block in blocks}
    return BlockSummary(BLOTTED in lengths, max(lengths, default=0), colours)


def kind_of_blocks(clues: Clues) -> ClueKind:
    """Return the clue kind BLOTS if any clue has a blot, and otherwise PLAIN with its shortcuts."""
    return BLOTS if summary_of(clues).has_blots else PLAIN


def clues_from_json(
    axes: Sequence[Any], palette: Palette, kind: ClueKind = PLAIN, hexagon: Hexagon | None = None
) -> tuple[Shape, Clues, ClueKind]:
    """Read the clue lists of all axes, and return the puzzle's shape, its clues and their kind.

    Blots need not be announced. Without a `hexagon`, the lengths of the lists give the shape.
    """
    axes = list(map(unpadded, axes))
    names = geometry_of(hexagon).axis_names if hexagon else AXIS_NAMES
    for name, clues in zip(names, axes, strict=False):
        if not isinstance(clues, list | tuple) or not clues:
            raise SatgramError(f"the {name}s must be a list with at least one clue")
    shape: Shape = hexagon or (len(axes[1]), len(axes[0]))
    if len(axes) == 3 and not hexagon:
        height, width, pillars_across = map(_group_size, axes)
        if pillars_across != width:
            raise SatgramError(f"each row of pillars needs {width} clues")
        shape = (width, height, len(axes[0]))
        axes = [list(chain.from_iterable(groups)) for groups in axes]
    check_shape(shape)
    kind.check(shape, palette)
    reader = BLOTS if kind == PLAIN else kind

    def clue_at(axis: int, index: int) -> Clue | None:
        blocks, name = axes[axis][index], f"{names[axis]} {index + 1}"
        if blocks is None:
            return None
        if not isinstance(blocks := plain(blocks), list | tuple):
            raise SatgramError(f"the clue of {name} is not a list")
        check_blocks(len(blocks))
        return reader.from_json(blocks, palette, axis, name)

    symbols = tuple([symbol for symbol, _ in palette])

    def clues_along(axis: int) -> tuple[Clue | None, ...]:
        # Only a cap's meaning depends on its colours and its axis, so the rest share more widely.
        context = (palette, axis) if kind.has_caps else (symbols, 0)
        return _known_in_json(reader, *context).in_lists(axes[axis], partial(clue_at, axis))

    clues = tuple(map(clues_along, range(len(axes))))
    return shape, clues, kind_of_blocks(clues) if reader == BLOTS else kind


@lru_cache(maxsize=64)
def _known_in_json(kind: ClueKind, inks: tuple[Swatch | str, ...], axis: int) -> KnownBlocks:
    """Return the table of JSON's blocks for a kind and an axis, given the swatches or symbols."""
    palette = tuple(Swatch(ink, WHITE) if isinstance(ink, str) else ink for ink in inks)

    def read_block(block: Any) -> ClueNumber | None:
        return next(iter(kind.from_json([block], palette, axis, "")), None)

    return KnownBlocks(read_block, MAX_SIDE if kind.tells_each_block else 1)


def _group_size(groups: Sequence[Any]) -> int:
    if any(not isinstance(g, list | tuple) or len(g) != len(groups[0]) for g in groups):
        raise SatgramError("3D clues come in equal lists: rows[z][y], columns[z][x], pillars[y][x]")
    return len(groups[0])
