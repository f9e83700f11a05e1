"""What a player can see in a single line, and how to say it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from satgram.analysis.step import WITHIN_ONE_LINE, Step, Technique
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
from satgram.model.clue import BLANK, Clue, clue_of, span_of, tight_starts
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line, along
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

Deduction = tuple[Technique, dict[int, int], str]  # with colours by position, and the reason

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def line_step(puzzle: Puzzle, line: Line, marks: bytes) -> Step | None:
    """The easiest deduction in a line whose own marks are `marks`."""
    if line.clue is None or UNDECIDED not in marks:
        return None
    for technique, colours, reason in _MarkedLine(puzzle, line, marks).deductions():
        if news := {line.cells[at]: c for at, c in colours.items() if marks[at] == UNDECIDED}:
            return Step(technique, news, f"{heading(puzzle, line)}: {reason}.", (line,))
    return None


def marks_behind(puzzle: Puzzle, step: Step, marks: bytes, deadline: Deadline) -> list[int]:
    """The marks that a step rests on. Within one line, none of them could be left out."""
    if step.rests_on is not None:
        return sorted(step.rests_on)
    marked = sorted(
        {cell for line in step.lines for cell in line.cells if marks[cell] != UNDECIDED}
    )
    if step.technique not in WITHIN_ONE_LINE:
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


def heading(puzzle: Puzzle, line: Line, capital: bool = True) -> str:
    name = puzzle.geometry.line_name(line)
    return f"{name.capitalize() if capital else name}, clue {puzzle.clue_text(line.clue)}"


def colour_name(puzzle: Puzzle, colour: int) -> str:
    if colour == BLANK:
        return "blank"
    return "filled" if puzzle.inks == 1 else f"ink {puzzle.palette[colour].symbol}"


def listed(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def block_name(puzzle: Puzzle, clue: Clue, block: int) -> str:
    if len(clue) == 1:
        return "the block"
    [label] = puzzle.clue_kind.labels(clue[block : block + 1], puzzle.palette)
    earlier = clue[:block].count(clue[block])
    if clue.count(clue[block]) == 1:
        return f"the {label}"
    if earlier < len(_ORDINALS):
        return f"the {_ORDINALS[earlier]} {label}"
    return f"block {block + 1} (a {label})"


class _MarkedLine:
    def __init__(self, puzzle: Puzzle, line: Line, marks: bytes) -> None:
        self.puzzle, self.axis, self.marks = puzzle, line.axis, marks
        self.clue = line.clue or ()

    def deductions(self) -> Iterator[Deduction]:
        """Easiest first, whether new or not."""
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
                yield "out-of-reach", blanks, f"{reason}, so leave {_them(blanks)} blank"
            reason = f"every way to fit the blocks to the marks covers {self._places(forced)}"
            yield "all-placements", forced, reason

    def _from_the_clue_alone(self) -> Iterator[Deduction]:
        size = len(self.marks)
        all_blank = dict.fromkeys(range(size), BLANK)
        if not self.clue:
            yield "whole-line", all_blank, "there are no blocks, so every cell is blank"
        if clue_of(self.marks.replace(bytes([UNDECIDED]), b"\0")) == self.clue:
            done = "the block is" if len(self.clue) == 1 else "all blocks are"
            yield "whole-line", all_blank, f"{done} complete, so the other cells are blank"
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
            yield "whole-line", all_blank | inked, f"{what} all {cells}, so there is only one way"
        elif covered:
            parts = [f"{self._name(b)} covers {self._places(at)}" for b, at in covered.items()]
            wherever = "wherever it starts" if len(parts) == 1 else "wherever they start"
            room = f", with {slack} to spare," if len(self.clue) > 1 else ""
            yield "overlap", inked, f"in {cells}{room} {listed(parts)} {wherever}"

    def _from_blocks(self, all_starts: list[int], forced: dict[int, int]) -> Iterator[Deduction]:
        confined: list[Deduction] = []
        unknown = [colour == UNDECIDED for colour in self.marks]
        for block, ((length, colour), starts) in enumerate(zip(self.clue, all_starts, strict=True)):
            first, last = lowest(starts), highest(starts)
            sure = range(last, first + length)
            within = self._places(range(first, last + length))
            if _is_finished(starts, length, unknown):
                if ends := [at for at in (first - 1, first + length) if forced.get(at) == BLANK]:
                    reason = f"{self._name(block)} is complete in {within}"
                    reason += f", so leave {self._places(ends)} blank"
                    yield "closed-block", dict.fromkeys(ends, BLANK), reason
            elif sure:
                reason = f"given the marks so far, {self._name(block)} "
                if first == last:
                    reason += f"fits only in {within}"
                else:
                    reason += f"must lie within {within}, so it covers {self._places(sure)}"
                confined.append(("confined-block", dict.fromkeys(sure, colour), reason))
        yield from confined

    def _name(self, block: int) -> str:
        return block_name(self.puzzle, self.clue, block)

    def _places(self, places: Iterable[int]) -> str:
        return places_along(self.puzzle, self.axis, places)


def places_along(puzzle: Puzzle, axis: int, places: Iterable[int], last: str = "and") -> str:
    """Such as "columns 1, 4 to 7 and 9"."""
    numbers = sorted(at + 1 for at in places)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"{puzzle.geometry.position_names[axis]}{'s' * (len(numbers) > 1)} {listed(parts, last)}"


def _them(cells: dict[int, int]) -> str:
    return "it" if len(cells) == 1 else "them"
