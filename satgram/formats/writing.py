"""Fitting puzzles to a format: what is said about a puzzle may be lost, the puzzle never."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from satgram.formats.table import CREDITS, FORMATS, Format, format_named, reader_of
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK, WHITE, triangles_in
from satgram.model.picture import UNDECIDED, Shape, size_text
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.model.text import plural

# A format may drop these, because the puzzle has the same solutions without them.
DROPPABLE = (*CREDITS, "palette", "goal", "marks", "reveal", "reading")


class Written(NamedTuple):
    """A file's contents, and the names of the things that it could not hold."""

    data: bytes
    dropped: tuple[str, ...]


class Needs(NamedTuple):
    """What a format must have room for. `features` are such as "given cells"."""

    shape: Shape
    inks: int
    kinds: tuple[Kind, ...] = ()
    features: tuple[str, ...] = ()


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
        obstacle = _kind_not_held(puzzle.kinds, target)
        kept = puzzle if obstacle else _fitted(puzzle, target)
        obstacle = obstacle or _no_room(_needs_of(kept), target) or _unfit_content(kept, target)
        if obstacle:
            which = f" (puzzle {number})" if len(puzzles) > 1 else ""
            raise SatgramError(f"the {format} format {obstacle}{which}")
        lost.update(_losses(puzzle, kept, target))
        fitted.append(kept)
    dropped = tuple(name for name in DROPPABLE if name in lost)
    return Written(reader_of(format).write(fitted).encode(), dropped)


def check_room(format: str, needs: Needs, count: int = 1) -> None:
    """Refuse before the work is done, if `serialize` would refuse its result for lack of room."""
    target = format_named(format)
    _check_count(target, count)
    if obstacle := _kind_not_held(needs.kinds, target) or _no_room(needs, target):
        raise SatgramError(f"the {format} format {obstacle}")


def check_room_for(format: str, puzzle: Puzzle) -> None:
    """Refuse a puzzle that the format cannot hold, whatever goal it may yet be given."""
    check_room(format, Needs(puzzle.shape, 1, puzzle.kinds))
    check_room(format, _needs_of(_fitted(puzzle, format_named(format))))


def dropped_by_bare_rows(puzzle: Puzzle, *, shows_kind: bool) -> list[str]:
    """Name all that a puzzle has and the bare rows of its solution lack."""
    bare = Puzzle(
        puzzle.shape, puzzle.clues, puzzle.palette, goal=puzzle.goal, clue_kind=puzzle.clue_kind
    )
    lost = _losses(puzzle, bare, format_named("grid"))
    kinds = [] if shows_kind else [kind.label for kind in puzzle.kinds]
    return [*kinds, *_needs_of(puzzle).features, *lost]


def _check_count(target: Format, count: int) -> None:
    if count > 1 and not target.many:
        raise SatgramError(f"the {target.name} format holds one puzzle, not {count:,}")


def _fitted(puzzle: Puzzle, target: Format) -> Puzzle:
    """The same puzzle, less the goal and the unused inks that the format has no room for."""
    from satgram.formats.common.inks import tidied

    if target.name == "json":
        return puzzle
    puzzle = replace(puzzle, marks=None, reveal=None, reading="")
    if puzzle.goal and ("goal" not in target.holds or UNDECIDED in puzzle.goal.cells):
        puzzle = replace(puzzle, goal=None)
    if puzzle.given and set(puzzle.given.cells) == {UNDECIDED}:
        puzzle = replace(puzzle, given=None)
    return tidied(puzzle)


def _needs_of(puzzle: Puzzle) -> Needs:
    shapes = set(triangles_in(puzzle.palette).values())  # A drawing has a sign for each.
    features = {"hidden clues": puzzle.has_hidden_clues, "given cells": puzzle.given is not None}
    present = tuple(feature for feature, is_present in features.items() if is_present)
    return Needs(puzzle.shape, puzzle.inks - len(shapes), puzzle.kinds, present)


def _kind_not_held(kinds: tuple[Kind, ...], target: Format) -> str | None:
    for kind in kinds:
        if kind not in target.holds:
            able = [other.name for other in FORMATS if {*kinds} <= {*other.holds}]
            return f"cannot hold {kind.label}; use {' or '.join(able)}"
    return None


def _no_room(needs: Needs, target: Format) -> str | None:
    if len(needs.shape) == 3 and "a third axis" not in target.holds:
        return "cannot hold a 3D puzzle; json can"
    for feature in needs.features:
        if feature not in target.holds:
            return f"cannot hold {feature}; json can"
    if needs.inks > target.max_inks:
        room = "no colour" if target.max_inks == 1 else f"at most {target.max_inks} inks"
        return f"holds {room}, and this puzzle has {plural(needs.inks, 'ink')}"
    if target.square_only and needs.shape[0] != needs.shape[1]:
        return f"holds only square puzzles, and this one is {size_text(needs.shape)}"
    return None


def _unfit_content(puzzle: Puzzle, target: Format) -> str | None:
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
    lost = [name for name in CREDITS if getattr(puzzle, name) and name not in target.holds]
    if (
        kept.inks < puzzle.inks
        or ("background" not in target.holds and puzzle.palette[0].rgb != WHITE)
        or ("ink colours" not in target.holds and not _is_all_black(puzzle))
    ):
        lost.append("palette")
    lost += [
        name for name in ("goal", "reveal") if getattr(puzzle, name) and not getattr(kept, name)
    ]
    if puzzle.marks and not kept.marks and set(puzzle.marks.cells) != {UNDECIDED}:
        lost.append("marks")
    if puzzle.reading not in ("", "sure", kept.reading):
        lost.append("reading")
    return lost


def _is_all_black(puzzle: Puzzle) -> bool:
    return all(BLACK in look for _, look in puzzle.palette[1:])


def longest_block(puzzle: Puzzle) -> int:
    blocks = chain.from_iterable(filter(None, chain(*puzzle.clues)))
    return max(map(itemgetter(0), blocks), default=0)
