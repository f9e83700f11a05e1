"""This module finds what a player can deduce from a single line, and puts it into words."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby

from satgram.analysis.human.count_reasons import count_insight
from satgram.analysis.human.step import Deduction, Explanation, Step
from satgram.logic.line import decided_colours, masks_of
from satgram.logic.patterns import Extent, extents
from satgram.logic.rules import settle_rule, settle_unmarked
from satgram.model.clue import BLANK, Clue, Tally
from satgram.model.clue_kind import ClueKind
from satgram.model.counts import CUBE
from satgram.model.geometry import Line, along
from satgram.model.palette import Palette, ink_sign, triangles_in
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.rules import Pattern, least_cells
from satgram.model.text import plural

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def line_step(puzzle: Puzzle, line: Line, marks: bytes) -> Step | None:
    """Return the easiest step that a line's clue and its own `marks` give, or None if none does."""
    if line.clue is None or UNDECIDED not in marks:
        return None
    if (pattern := _pattern_of(puzzle.clue_kind, line.clue)) is None:
        deductions = _from_a_count(puzzle, line, marks)
    else:
        deductions = _LineOfBlocks(puzzle, line, marks, pattern).deductions()
    for technique, colours, reason in deductions:
        if news := {line.cells[at]: c for at, c in colours.items() if marks[at] == UNDECIDED}:
            return Step(technique, news, partial(_explain, puzzle, line, reason))
    return None


def _explain(puzzle: Puzzle, line: Line, reason: str) -> Explanation:
    return Explanation(f"{heading(puzzle, line)}: {reason}.", (line,))


def _pattern_of(kind: ClueKind, clue: Clue | None) -> Pattern | None:
    """Return the pattern of a clue that lists each block, or None if the clue is a count."""
    if kind.tells_each_block and not isinstance(rule := kind.rule(clue or ()), Tally):
        return rule
    return None


def finished_blocks(puzzle: Puzzle, marks: Picture) -> Iterator[tuple[int, int, int]]:
    """Yield (axis, line number, place in the clue) for each number that a player can tick off."""
    for axis, index, clue, cells in puzzle.lines:
        line_marks = bytes(along(marks.cells, cells))
        for number in _finished_numbers(puzzle.clue_kind, puzzle.palette, axis, clue, line_marks):
            yield axis, index, number


# Few lines change from one hint to the next.
@lru_cache(maxsize=4096)
def _finished_numbers(
    kind: ClueKind, palette: Palette, axis: int, clue: Clue | None, marks: bytes
) -> tuple[int, ...]:
    """Return the places in a line's clue of the blocks that are located and marked in full.

    The one number of a count is finished once the full line meets it.
    """
    if set(marks) <= {BLANK, UNDECIDED}:
        return ()
    if (pattern := _pattern_of(kind, clue)) is None:
        return (0,) if UNDECIDED not in marks and kind.clue_of(marks, axis, palette) == clue else ()
    settled = settle_rule(pattern, len(marks), masks_of(marks, len(palette)))
    blocks = enumerate(extents(pattern, settled[1]) if settled else ())
    return tuple(block for block, extent in blocks if _is_finished(extent, marks))


def _is_finished(extent: Extent, marks: bytes | bytearray) -> bool:
    """Return whether a block has only one place left, and all of its cells there are marked."""
    return extent.has_one_place and UNDECIDED not in along(marks, extent.within)


@lru_cache(maxsize=1024)
def _unmarked_extents(pattern: Pattern, size: int, colours: int) -> list[Extent]:
    """Return where each block of a pattern can lie in a line of this size that has no marks."""
    settled = settle_unmarked(pattern, size, colours)
    assert settled, "the puzzle was checked to have a solution"
    return list(extents(pattern, settled[1]))


def heading(puzzle: Puzzle, line: Line, capital: bool = True) -> str:
    """Return the words that introduce a line in a hint, such as "Row 3, clue 2 1"."""
    name = puzzle.geometry.line_name(line)
    return f"{name.capitalize() if capital else name}, clue {puzzle.clue_text(line.clue)}"


def colour_name(puzzle: Puzzle, colour: int) -> str:
    """Return the words for a colour in a hint, such as "blank", "filled" or "ink a"."""
    if colour == BLANK:
        return puzzle.clue_kind.blank_word
    triangles = triangles_in(puzzle.palette)
    if colour in triangles:
        return ink_sign(puzzle.palette, colour)
    if puzzle.inks - len(triangles) == 1:
        return puzzle.clue_kind.inked_word
    return f"ink {puzzle.palette[colour].symbol}"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as a sentence lists them, such as "a, b and c", with `last` before the last."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def block_name(puzzle: Puzzle, clue: Clue, block: int) -> str:
    """Return the words for one block of a clue, such as "the 4" or "the second 1"."""
    if len(clue) == 1:
        return "the block"
    [label] = puzzle.clue_kind.labels(clue[block : block + 1], puzzle.palette)
    earlier = clue[:block].count(clue[block])
    if clue.count(clue[block]) == 1:
        return f"the {label}"
    if earlier < len(_ORDINALS):
        return f"the {_ORDINALS[earlier]} {label}"
    return f"block {block + 1} (a {label})"


def _from_a_count(puzzle: Puzzle, line: Line, marks: bytes) -> Iterator[Deduction]:
    """Yield the easiest deduction that decides an open cube of a line, if there is one."""
    if insight := count_insight(line.clue or (), marks):
        technique, colours, why = insight
        moves = [
            f"{verb} the {'cubes' if places[1:] else 'cube'} in "
            + places_along(puzzle, line.axis, places)
            for verb, wanted in (("keep", CUBE), ("chip away", BLANK))
            if (places := [at for at, colour in colours.items() if colour == wanted])
        ]
        yield technique, colours, f"{why} {', and '.join(moves)}"


class _LineOfBlocks:
    """A _LineOfBlocks reasons about the marks in a line whose clue lists each block."""

    def __init__(self, puzzle: Puzzle, line: Line, marks: bytes, pattern: Pattern) -> None:
        self.puzzle, self.axis, self.marks = puzzle, line.axis, marks
        self.clue, self.pattern = line.clue or (), pattern

    def deductions(self) -> Iterator[Deduction]:
        """Yield the deductions from the easiest on, and word each only once it is reached."""
        yield from self._from_the_clue_alone()
        masks = masks_of(self.marks, len(self.puzzle.palette))
        settled = settle_rule(self.pattern, len(self.marks), masks)
        assert settled, "the marks were checked to fit a solution"
        after, starts = settled
        decided = decided_colours(after).items()
        forced = {at: colour for at, colour in decided if self.marks[at] == UNDECIDED}
        if forced:
            yield from self._from_blocks(starts, forced)
            blanks = {at: colour for at, colour in forced.items() if colour == BLANK}
            if blanks:
                reason = f"given the marks so far, no block can cover {self._places(blanks)}"
                them = "it" if len(blanks) == 1 else "them"
                yield "out-of-reach", blanks, f"{reason}, so leave {them} blank"
            reason = f"every way to fit the blocks to the marks covers {self._inked(forced)}"
            yield "all-placements", forced, reason

    def _from_the_clue_alone(self) -> Iterator[Deduction]:
        """Yield the deductions that need no marks, or only the sight of a completed clue."""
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
        elif self._has_open(inked):
            parts = [f"{self._name(b)} covers {self._inked(at)}" for b, at in covered.items()]
            wherever = "wherever it starts" if len(parts) == 1 else "wherever they start"
            room = f", with {slack} to spare," if len(self.clue) > 1 else ""
            yield "overlap", inked, f"in {cells}{room} {listed(parts)} {wherever}"

    def _from_blocks(self, all_starts: list[int], forced: dict[int, int]) -> Iterator[Deduction]:
        """Yield the blanks beside finished blocks, and then what each confined block covers."""
        blocks = list(enumerate(extents(self.pattern, all_starts)))
        for block, extent in blocks:
            beside = extent.within.start - 1, extent.within.stop
            ends = [at for at in beside if forced.get(at) == BLANK]
            if ends and _is_finished(extent, self.marks):
                reason = f"{self._name(block)} is complete in {self._places(extent.within)}"
                reason += f", so leave {self._places(ends)} blank"
                yield "closed-block", dict.fromkeys(ends, BLANK), reason
        for block, extent in blocks:
            if self._has_open(extent.sure):
                within = self._places(extent.within)
                reason = f"given the marks so far, {self._name(block)} "
                if extent.has_one_place:
                    reason += f"fits only in {within}"
                else:
                    reason += f"must lie within {within}, so it covers {self._inked(extent.sure)}"
                yield "confined-block", extent.sure, reason

    def _has_open(self, places: Iterable[int]) -> bool:
        return UNDECIDED in map(self.marks.__getitem__, places)

    def _inked(self, colours: dict[int, int]) -> str:
        """Return the words for these inked positions, and name any caps that lie among them."""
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
    """Return the words for some positions along a line, such as "columns 1, 4 to 7 and 9"."""
    numbers = sorted(at + 1 for at in places)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"{puzzle.geometry.position_names[axis]}{'s' * (len(numbers) > 1)} {listed(parts, last)}"
