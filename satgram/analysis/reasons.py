"""What a player can see in a single line, and how to say it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from satgram.analysis.link import Link
from satgram.logic.line import (
    highest,
    is_finished,
    lowest,
    masks_of,
    plan_of,
    positions,
    settle,
    undecided,
)
from satgram.model.clue import BLANK, clue_of, span_of, tight_starts
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line, along, line_name
from satgram.model.palette import clue_labels, clue_text
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

# The ranks of steps within one line.
WHOLE_LINE, OVERLAP, CLOSED_BLOCK, CONFINED_BLOCK, OUT_OF_REACH, ALL_PLACEMENTS = range(6)

_POSITION_NAMES = ("column", "row", "layer")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Step(NamedTuple):
    """`cells` maps each newly decided cell to its colour. `lines` are where to look.

    The lower its `rank`, the easier a step is to see.
    """

    rank: int
    cells: dict[int, int]
    reason: str
    lines: tuple[Line, ...] = ()
    chain: tuple[Link, ...] = ()


def line_step(puzzle: Puzzle, line: Line, marks: bytes) -> Step | None:
    """The easiest deduction in a line whose own marks are `marks`."""
    if line.clue is None or UNDECIDED not in marks:
        return None
    for rank, colours, reason in _MarkedLine(puzzle, line, marks).deductions():
        if news := {line.cells[at]: c for at, c in colours.items() if marks[at] == UNDECIDED}:
            return Step(rank, news, f"{heading(puzzle, line)}: {reason}.", (line,))
    return None


def marks_behind(puzzle: Puzzle, step: Step, marks: bytes, deadline: Deadline) -> list[int]:
    """The marks that a step rests on. Within one line, none of them could be left out."""
    marked = sorted(
        {cell for line in step.lines for cell in line.cells if marks[cell] != UNDECIDED}
    )
    if len(step.lines) != 1 or step.chain or step.rank > ALL_PLACEMENTS:
        return marked
    [line] = step.lines
    plan, kept = plan_of(line.clue or ()), bytearray(along(marks, line.cells))
    news = sum(1 << line.cells.index(cell) for cell in step.cells)
    # Crosses go first: "the block is complete" is better shown by the block.
    for cell in sorted(marked, key=lambda cell: marks[cell] != BLANK):
        deadline.check()
        kept[line.cells.index(cell)] = UNDECIDED
        settled = settle(plan, len(kept), masks_of(kept, len(puzzle.palette)))
        if not settled or undecided(settled[0]) & news:
            kept[line.cells.index(cell)] = marks[cell]
    return [cell for cell, colour in zip(line.cells, kept, strict=True) if colour != UNDECIDED]


def finished_blocks(puzzle: Puzzle, marks: Picture) -> Iterator[tuple[int, int, int]]:
    """(axis, line number, block) for each clue number that can be ticked off."""
    for line in puzzle.lines:
        cells = along(marks.cells, line.cells)
        if set(cells) <= {BLANK, UNDECIDED}:
            continue
        plan = plan_of(line.clue or ())
        settled = settle(plan, len(cells), masks_of(cells, len(puzzle.palette)))
        unknown = [colour == UNDECIDED for colour in cells]
        for block, starts in enumerate(settled[1] if settled else ()):
            if _is_finished(starts, plan[block][1], unknown):
                yield line.axis, line.number, block


def _is_finished(starts: int, length: int, unknown: list[bool]) -> bool:
    return starts.bit_count() == 1 and is_finished([lowest(starts)], length, unknown)


def heading(puzzle: Puzzle, line: Line) -> str:
    name = line_name(puzzle.shape, line).capitalize()
    return f"{name}, clue {clue_text(line.clue, puzzle.palette)}"


def colour_name(puzzle: Puzzle, colour: int) -> str:
    if colour == BLANK:
        return "blank"
    return "filled" if puzzle.inks == 1 else f"ink {puzzle.palette[colour].symbol}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


class _MarkedLine:
    def __init__(self, puzzle: Puzzle, line: Line, marks: bytes) -> None:
        self.puzzle, self.axis, self.marks = puzzle, line.axis, marks
        self.clue = line.clue or ()

    def deductions(self) -> Iterator[tuple[int, dict[int, int], str]]:
        """Rank, colours by position, and the reason; easiest first, whether new or not."""
        yield from self._from_the_clue_alone()
        size, masks = len(self.marks), masks_of(self.marks, len(self.puzzle.palette))
        settled = settle(plan_of(self.clue), size, masks)
        assert settled, "the marks were checked to fit a solution"
        after, starts = settled
        decided = ~undecided(after)
        forced = {
            at: colour
            for colour, mask in enumerate(after)
            for at in positions(mask & decided)
            if self.marks[at] == UNDECIDED
        }
        if forced:
            yield from self._from_blocks(starts, forced)
            blanks = {at: colour for at, colour in forced.items() if colour == BLANK}
            if blanks:
                reason = f"given the marks so far, no block can cover {self._places(blanks)}"
                yield OUT_OF_REACH, blanks, f"{reason}, so leave {_them(blanks)} blank"
            reason = f"every way to fit the blocks to the marks covers {self._places(forced)}"
            yield ALL_PLACEMENTS, forced, reason

    def _from_the_clue_alone(self) -> Iterator[tuple[int, dict[int, int], str]]:
        size = len(self.marks)
        all_blank = dict.fromkeys(range(size), BLANK)
        if not self.clue:
            yield WHOLE_LINE, all_blank, "there are no blocks, so every cell is blank"
        if clue_of(self.marks.replace(bytes([UNDECIDED]), b"\0")) == self.clue:
            done = "the block is" if len(self.clue) == 1 else "all blocks are"
            yield WHOLE_LINE, all_blank, f"{done} complete, so the other cells are blank"
        slack = size - span_of(self.clue)
        covered = {
            block: dict.fromkeys(range(start + slack, start + length), colour)
            for block, ((length, colour), start) in enumerate(
                zip(self.clue, tight_starts(self.clue), strict=True)
            )
            if length > slack
        }
        inked = {at: colour for cells in covered.values() for at, colour in cells.items()}
        cells = plural(size, "cell")
        if slack == 0:
            what = "the block takes" if len(self.clue) == 1 else "the blocks and their gaps take"
            yield WHOLE_LINE, all_blank | inked, f"{what} all {cells}, so there is only one way"
        elif covered:
            parts = [f"{self._block(b)} covers {self._places(at)}" for b, at in covered.items()]
            wherever = "wherever it starts" if len(parts) == 1 else "wherever they start"
            room = f", with {slack} to spare," if len(self.clue) > 1 else ""
            yield OVERLAP, inked, f"in {cells}{room} {_listed(parts)} {wherever}"

    def _from_blocks(
        self, all_starts: list[int], forced: dict[int, int]
    ) -> Iterator[tuple[int, dict[int, int], str]]:
        confined = []
        unknown = [colour == UNDECIDED for colour in self.marks]
        for block, ((length, colour), starts) in enumerate(zip(self.clue, all_starts, strict=True)):
            first, last = lowest(starts), highest(starts)
            sure = range(last, first + length)
            within = self._places(range(first, last + length))
            if _is_finished(starts, length, unknown):
                if ends := [at for at in (first - 1, first + length) if forced.get(at) == BLANK]:
                    reason = f"{self._block(block)} is complete in {within}"
                    reason += f", so leave {self._places(ends)} blank"
                    yield CLOSED_BLOCK, dict.fromkeys(ends, BLANK), reason
            elif sure:
                reason = f"given the marks so far, {self._block(block)} "
                if first == last:
                    reason += f"fits only in {within}"
                else:
                    reason += f"must lie within {within}, so it covers {self._places(sure)}"
                confined.append((CONFINED_BLOCK, dict.fromkeys(sure, colour), reason))
        yield from confined

    @cached_property
    def _labels(self) -> list[str]:
        return clue_labels(self.clue, self.puzzle.palette)

    def _block(self, block: int) -> str:
        if len(self.clue) == 1:
            return "the block"
        label = self._labels[block]
        earlier = self.clue[:block].count(self.clue[block])
        if self.clue.count(self.clue[block]) == 1:
            return f"the {label}"
        if earlier < len(_ORDINALS):
            return f"the {_ORDINALS[earlier]} {label}"
        return f"block {block + 1} (a {label})"

    def _places(self, places: Iterable[int]) -> str:
        return places_along(self.axis, places)


def places_along(axis: int, places: Iterable[int]) -> str:
    """Such as "columns 1, 4 to 7 and 9"."""
    numbers = sorted(at + 1 for at in places)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"{_POSITION_NAMES[axis]}{'s' * (len(numbers) > 1)} {_listed(parts)}"


def _them(cells: dict[int, int]) -> str:
    return "it" if len(cells) == 1 else "them"
