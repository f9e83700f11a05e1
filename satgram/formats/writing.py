"""This module fits puzzles to a format and writes them.

What is said about a puzzle, such as its title, may be dropped. The puzzle itself is never changed.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from satgram.formats.table import CREDITS, FORMATS, Feature, Format, format_named, reader_of
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK, WHITE, triangles_in
from satgram.model.picture import UNDECIDED, Shape, size_text
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.model.text import plural

# A format may drop these, because the puzzle has the same solutions without them.
DROPPABLE = (*CREDITS, "palette", "goal", "marks", "reveal", "reading")


class Written(NamedTuple):
    """A Written holds a file's contents, and the names of the things that it could not hold."""

    data: bytes
    dropped: tuple[str, ...]


class Needs(NamedTuple):
    """A Needs describes the puzzles that a format must have room for, perhaps before they exist."""

    shape: Shape
    inks: int
    kinds: tuple[Kind, ...] = ()
    features: tuple[Feature, ...] = ()


def serialize(puzzles: Puzzle | Sequence[Puzzle], format: str) -> Written:
    """Write puzzles in a format, or raise SatgramError if that would change one of them."""
    target = format_named(format)
    if isinstance(puzzles, Puzzle):
        puzzles = [puzzles]
    if not puzzles:
        raise SatgramError("there is no puzzle to write")
    _check_count(target, len(puzzles))
    for puzzle in puzzles:
        require_puzzle(puzzle)
    fitted = []
    lost: set[str] = set()
    for number, puzzle in enumerate(puzzles, 1):
        kept = _fitted(puzzle, target)
        if obstacle := _no_room(_needs_of(kept), target) or _unfit_content(kept, target):
            which = f" (puzzle {number})" if len(puzzles) > 1 else ""
            raise SatgramError(f"the {format} format {obstacle}{which}")
        lost.update(_losses(puzzle, kept, target))
        fitted.append(kept)
    dropped = tuple(name for name in DROPPABLE if name in lost)
    return Written(reader_of(format).write(fitted).encode(), dropped)


def check_room(format: str, needs: Needs, count: int = 1) -> None:
    """Refuse a format that has no room for `count` puzzles with these needs.

    Commands call this before long work whose result `serialize` would refuse.
    """
    target = format_named(format)
    _check_count(target, count)
    if obstacle := _no_room(needs, target):
        raise SatgramError(f"the {format} format {obstacle}")


def check_room_for(format: str, puzzle: Puzzle) -> None:
    """Refuse a puzzle that the format cannot hold, whatever goal it may yet be given."""
    check_room(format, Needs(puzzle.shape, 1, puzzle.kinds))
    check_room(format, _needs_of(_fitted(puzzle, format_named(format))))


def dropped_by_bare_rows(puzzle: Puzzle, *, shows_kind: bool) -> list[str]:
    """Name all that is lost if only the rows of a puzzle's solution are written.

    The puzzle's kinds are among the losses, unless `shows_kind` says that the rows show them.
    """
    bare = replace(puzzle, marks=None, reveal=None, reading="")
    lost = _losses(puzzle, bare, format_named("grid"))
    kinds = [] if shows_kind else [kind.label for kind in puzzle.kinds]
    return [*kinds, *(feature.label for feature in _needs_of(puzzle).features), *lost]


def _check_count(target: Format, count: int) -> None:
    if count > 1 and not target.many:
        raise SatgramError(f"the {target.name} format holds one puzzle, not {count:,}")


def _fitted(puzzle: Puzzle, target: Format) -> Puzzle:
    """Return the puzzle without the extras that a format cannot hold.

    Outside JSON those are its marks, reveal, reading and unused inks, and a goal that is unfinished
    or has no place.
    """
    from satgram.formats.common.inks import tidied

    # A kind that is not held is left as it is, for `_no_room` to refuse.
    if target.name == "json" or not {*puzzle.kinds} <= {*target.holds}:
        return puzzle
    puzzle = replace(puzzle, marks=None, reveal=None, reading="")
    if puzzle.goal and (Feature.GOAL not in target.holds or UNDECIDED in puzzle.goal.cells):
        puzzle = replace(puzzle, goal=None)
    if puzzle.given and puzzle.given.is_all_undecided:
        puzzle = replace(puzzle, given=None)
    return tidied(puzzle)


def _needs_of(puzzle: Puzzle) -> Needs:
    """Return what a format must have room for in order to hold this puzzle."""
    shapes = set(triangles_in(puzzle.palette).values())  # A drawing has a sign for each.
    features = {Feature.HIDDEN_CLUES: puzzle.has_hidden_clues, Feature.GIVEN_CELLS: puzzle.given}
    present = tuple(feature for feature, is_present in features.items() if is_present)
    return Needs(puzzle.shape, puzzle.inks - len(shapes), puzzle.kinds, present)


def _no_room(needs: Needs, target: Format) -> str | None:
    """Say why a format cannot hold puzzles with these needs, or return None if it can."""
    for kind in needs.kinds:
        if kind not in target.holds:
            able = [other.name for other in FORMATS if {*needs.kinds} <= {*other.holds}]
            return f"cannot hold {kind.label}; use {' or '.join(able)}"
    of_shape = [Feature.THIRD_AXIS] if len(needs.shape) == 3 else []
    for feature in (*of_shape, *needs.features):
        if feature not in target.holds:
            return f"cannot hold {feature.label}; json can"
    if needs.inks > target.max_inks:
        room = "no colour" if target.max_inks == 1 else f"at most {target.max_inks} inks"
        return f"holds {room}, and this puzzle has {plural(needs.inks, 'ink')}"
    if target.square_only and needs.shape[0] != needs.shape[1]:
        return f"holds only square puzzles, and this one is {size_text(needs.shape)}"
    return None


def _unfit_content(puzzle: Puzzle, target: Format) -> str | None:
    """Say why a format cannot hold a puzzle's longest block or its goal, or return None."""
    from satgram.checker import fault_in

    if target.max_block and (longest := longest_block(puzzle)) > target.max_block:
        return f"holds blocks of up to {target.max_block} cells, and this puzzle has {longest}"
    if target.picture_only:
        if puzzle.goal is None:
            return "holds only a picture, and this puzzle has no goal"
        if fault := fault_in(puzzle, puzzle.goal.cells):
            return f"holds only a picture, and the goal does not fit the clues: {fault}"
    return None


def _losses(puzzle: Puzzle, kept: Puzzle, target: Format) -> list[str]:
    """Name what a format drops from a puzzle, given the version of it that is `kept`."""
    credits = () if Feature.CREDITS in target.holds else CREDITS
    lost = [name for name in credits if getattr(puzzle, name)]
    is_all_black = all(BLACK in rgb for _, rgb in puzzle.palette[1:])
    if (
        kept.inks < puzzle.inks
        or (Feature.BACKGROUND not in target.holds and puzzle.palette[0].rgb != WHITE)
        or (Feature.INK_COLOURS not in target.holds and not is_all_black)
    ):
        lost.append("palette")
    for name in "goal", "reveal":
        if getattr(puzzle, name) and not getattr(kept, name):
            lost.append(name)
    if puzzle.marks and not kept.marks and not puzzle.marks.is_all_undecided:
        lost.append("marks")
    if puzzle.reading not in ("", "sure", kept.reading):
        lost.append("reading")
    return lost


def longest_block(puzzle: Puzzle) -> int:
    """Return the length of the longest block in all of a puzzle's clues, or 0 if it has none."""
    blocks = chain.from_iterable(filter(None, chain(*puzzle.clues)))
    return max(map(itemgetter(0), blocks), default=0)
