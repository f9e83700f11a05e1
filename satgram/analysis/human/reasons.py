"""What a player can see in a single line, and how to say it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import cast

from satgram.analysis.human.count_reasons import count_insight
from satgram.analysis.human.step import WITHIN_ONE_LINE, Step, Technique
from satgram.logic.line import decided_colours, masks_of, undecided
from satgram.logic.patterns import Extent, extents
from satgram.logic.rules import settle_rule, settle_unmarked
from satgram.model.clue import BLANK, Clue
from satgram.model.counts import CUBE
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line, along
from satgram.model.palette import ink_sign, triangles_in
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.rules import Pattern, least_cells
from satgram.model.text import plural

Deduction = tuple[Technique, dict[int, int], str]  # with colours by position, and the reason

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def line_step(puzzle: Puzzle, line: Line, marks: bytes) -> Step | None:
    """The easiest deduction in a line whose own marks are `marks`."""
    if line.clue is None or UNDECIDED not in marks:
        return None
    if puzzle.clue_kind.tells_each_block:
        deductions = _MarkedLine(puzzle, line, marks).deductions()
    else:
        deductions = _from_a_count(puzzle, line, marks)
    for technique, colours, reason in deductions:
        if news := {line.cells[at]: c for at, c in colours.items() if marks[at] == UNDECIDED}:
            return Step(technique, news, f"{heading(puzzle, line)}: {reason}.", (line,))
    return None


def _from_a_count(puzzle: Puzzle, line: Line, marks: bytes) -> Iterator[Deduction]:
    if insight := count_insight(line.clue or (), marks):
        technique, colours, why = insight
        moves = [
            f"{verb} {places_along(puzzle, line.axis, places)}"
            for verb, wanted in (("keep", CUBE), ("chip away", BLANK))
            if (places := [at for at, colour in colours.items() if colour == wanted])
        ]
        yield technique, colours, f"{why} {', and '.join(moves)}"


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
    rule, kept = puzzle.clue_kind.rule(line.clue or ()), bytearray(along(marks, line.cells))
    news = sum(1 << line.cells.index(cell) for cell in step.cells)
    # Crosses go first: "the block is complete" is better shown by the block.
    for cell in sorted(marked, key=lambda cell: marks[cell] != BLANK):
        deadline.check()
        kept[line.cells.index(cell)] = UNDECIDED
        settled = settle_rule(rule, len(kept), masks_of(kept, len(puzzle.palette)))
        if not settled or undecided(settled[0]) & news:
            kept[line.cells.index(cell)] = marks[cell]
    return [cell for cell, colour in zip(line.cells, kept, strict=True) if colour != UNDECIDED]


def finished_blocks(puzzle: Puzzle, marks: Picture) -> Iterator[tuple[int, int, int]]:
    """(axis, line number, block) for each clue number that can be ticked off."""
    for line in puzzle.lines:
        cells = along(marks.cells, line.cells)
        if set(cells) <= {BLANK, UNDECIDED}:
            continue
        if not puzzle.clue_kind.tells_each_block:
            found = puzzle.clue_kind.clue_of(cells, line.axis, puzzle.palette)
            if UNDECIDED not in cells and found == line.clue:
                yield line.axis, line.number, 0
            continue
        pattern = _pattern_of(puzzle, line)
        settled = settle_rule(pattern, len(cells), masks_of(cells, len(puzzle.palette)))
        for block, extent in enumerate(extents(pattern, settled[1]) if settled else ()):
            if _is_finished(extent, cells):
                yield line.axis, line.number, block


def _pattern_of(puzzle: Puzzle, line: Line) -> Pattern:
    """For a kind that tells each block."""
    return cast("Pattern", puzzle.clue_kind.rule(line.clue or ()))


def _is_finished(extent: Extent, marks: bytes | bytearray) -> bool:
    """It has one place, and is marked there in full."""
    return extent.has_one_place and UNDECIDED not in along(marks, extent.within)


@lru_cache(maxsize=1024)
def _unmarked_extents(pattern: Pattern, size: int, colours: int) -> list[Extent]:
    settled = settle_unmarked(pattern, size, colours)
    assert settled, "the puzzle was checked to have a solution"
    return list(extents(pattern, settled[1]))


def heading(puzzle: Puzzle, line: Line, capital: bool = True) -> str:
    name = puzzle.geometry.line_name(line)
    return f"{name.capitalize() if capital else name}, clue {puzzle.clue_text(line.clue)}"


def colour_name(puzzle: Puzzle, colour: int) -> str:
    if colour == BLANK:
        return puzzle.clue_kind.blank_word
    triangles = triangles_in(puzzle.palette)
    if colour in triangles:
        return ink_sign(puzzle.palette, colour)
    if puzzle.inks - len(triangles) == 1:
        return puzzle.clue_kind.inked_word
    return f"ink {puzzle.palette[colour].symbol}"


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
        self.pattern = _pattern_of(puzzle, line)

    def deductions(self) -> Iterator[Deduction]:
        """Easiest first, whether new or not."""
        yield from self._from_the_clue_alone()
        size, masks = len(self.marks), masks_of(self.marks, len(self.puzzle.palette))
        settled = settle_rule(self.pattern, size, masks)
        assert settled, "the marks were checked to fit a solution"
        after, starts = settled
        decided = decided_colours(after).items()
        forced = {at: colour for at, colour in decided if self.marks[at] == UNDECIDED}
        if forced:
            yield from self._from_blocks(starts, forced)
            blanks = {at: colour for at, colour in forced.items() if colour == BLANK}
            if blanks:
                reason = f"given the marks so far, no block can cover {self._places(blanks)}"
                yield "out-of-reach", blanks, f"{reason}, so leave {_them(blanks)} blank"
            reason = f"every way to fit the blocks to the marks covers {self._inked(forced)}"
            yield "all-placements", forced, reason

    def _from_the_clue_alone(self) -> Iterator[Deduction]:
        size = len(self.marks)
        all_blank = dict.fromkeys(range(size), BLANK)
        if not self.clue:
            yield "whole-line", all_blank, "there are no blocks, so every cell is blank"
        kind, palette = self.puzzle.clue_kind, self.puzzle.palette
        rest_blank = self.marks.replace(bytes([UNDECIDED]), bytes([BLANK]))
        if kind.clue_of(rest_blank, self.axis, palette) == self.clue:
            done = "the block is" if len(self.clue) == 1 else "all blocks are"
            yield "whole-line", all_blank, f"{done} complete, so the other cells are blank"
        slack = size - least_cells(self.pattern)
        unmarked = enumerate(_unmarked_extents(self.pattern, size, len(palette)))
        covered = {block: extent.sure for block, extent in unmarked if extent.sure}
        inked = {at: colour for cells in covered.values() for at, colour in cells.items()}
        cells = plural(size, "cell")
        if slack == 0:
            what = "the block takes" if len(self.clue) == 1 else "the blocks and their gaps take"
            yield "whole-line", all_blank | inked, f"{what} all {cells}, so there is only one way"
        elif covered:
            parts = [f"{self._name(b)} covers {self._inked(at)}" for b, at in covered.items()]
            wherever = "wherever it starts" if len(parts) == 1 else "wherever they start"
            room = f", with {slack} to spare," if len(self.clue) > 1 else ""
            yield "overlap", inked, f"in {cells}{room} {listed(parts)} {wherever}"

    def _from_blocks(self, all_starts: list[int], forced: dict[int, int]) -> Iterator[Deduction]:
        confined: list[Deduction] = []
        for block, extent in enumerate(extents(self.pattern, all_starts)):
            within = self._places(extent.within)
            if _is_finished(extent, self.marks):
                beside = extent.within.start - 1, extent.within.stop
                if ends := [at for at in beside if forced.get(at) == BLANK]:
                    reason = f"{self._name(block)} is complete in {within}"
                    reason += f", so leave {self._places(ends)} blank"
                    yield "closed-block", dict.fromkeys(ends, BLANK), reason
            elif extent.sure:
                reason = f"given the marks so far, {self._name(block)} "
                if extent.has_one_place:
                    reason += f"fits only in {within}"
                else:
                    reason += f"must lie within {within}, so it covers {self._inked(extent.sure)}"
                confined.append(("confined-block", extent.sure, reason))
        yield from confined

    def _inked(self, colours: dict[int, int]) -> str:
        """The places, and which of them are triangles."""
        caps = triangles_in(self.puzzle.palette)
        named = [
            f"{ink_sign(self.puzzle.palette, colour)} in {self._places([at])}"
            for at, colour in sorted(colours.items())
            if colour in caps and not self.puzzle.clue_kind.has_plain_blocks
        ]
        return self._places(colours) + (f" (with {listed(named)})" if named else "")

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
