"""This module finds steps by smile logic, which needs a flat grid of plain blocks.

Two parallel lines have the same open cells, and each line across them has a single 1 left. One of
the two still needs a block and the other needs 1 1, so the block must part the two 1s.
"""

from satgram.analysis.human.reasons import block_name, heading, places_along
from satgram.analysis.human.stalls.suppositions import (
    block_at,
    marks_among_open_cells,
    news_in,
)
from satgram.analysis.human.step import Distance, Step
from satgram.logic.grid import Grid
from satgram.logic.line import lowest, positions
from satgram.logic.probing import supposing
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError


def smile_step(grid: Grid, distance: Distance, deadline: Deadline) -> Step | None:
    """Return the step by smile logic that is nearest to the player, or None if there is none."""
    steps = []
    for index in grid.all_lines():
        deadline.check()
        if step := _smile_with_block_in(grid, index):
            steps.append(step)
    return min(steps, key=lambda step: min(map(distance, step.cells)), default=None)


def _loose_lengths(grid: Grid, index: int) -> dict[int, int]:
    """Return the length of each block of a line that has several places left, by its number."""
    clue = grid.puzzle.lines[index].clue
    starts = grid.starts(index) if clue else []
    return {b: clue[b].length for b, mask in enumerate(starts) if clue and mask.bit_count() > 1}


def _smile_with_block_in(grid: Grid, index: int) -> Step | None:
    """Return the step of a smile whose single block lies in this line, or None if there is none."""
    line, opened = grid.puzzle.lines[index], grid.open_mask(index)
    if not opened:
        return None
    across = grid.lines_of(1 - line.axis)
    pair = grid.open_mask(across[lowest(opened)])
    if pair.bit_count() != 2:
        return None
    other = grid.lines_of(line.axis)[lowest(pair & ~(1 << line.number))]
    crossing = [across[at] for at in positions(opened)]
    loose = _loose_lengths(grid, index)
    is_the_pattern = (
        len(loose) == 1
        and grid.open_mask(other) == opened
        and list(_loose_lengths(grid, other).values()) == [1, 1]
        and all(grid.open_mask(one) == pair for one in crossing)
        and all(list(_loose_lengths(grid, one).values()) == [1] for one in crossing)
    )
    return _only_way(grid, min(loose), [index, *crossing, other]) if is_the_pattern else None


def _only_way(grid: Grid, block: int, lines: list[int]) -> Step | None:
    """Return the step that places a smile's block, or None unless exactly one start fits.

    `lines` holds the block's line, then the crossing lines, and last the line of the 1 1.
    """
    puzzle = grid.puzzle
    line, *crossing, other = (puzzle.lines[index] for index in lines)
    ways = {}
    for start in positions(grid.starts(lines[0])[block]):
        trial = supposing(grid, block_at(line, block, start))
        try:
            trial.apply_clues(lines)
        except ContradictionError:
            continue
        ways[start] = trial.cells()
    if len(ways) != 1:
        return None
    [(start, after)] = ways.items()
    assert line.clue
    name = block_name(puzzle, line.clue, block)
    where = places_along(puzzle, line.axis, range(start, start + line.clue[block].length))
    each = places_along(puzzle, line.axis, (one.number for one in crossing))
    reason = (
        f"Smile logic. Each of {each} has a single 1 left, in {puzzle.geometry.line_name(line)} or "
        f"{puzzle.geometry.line_name(other)}. {heading(puzzle, line)}: {name} must lie in {where}, "
        f"because only then does it part the two 1s of {puzzle.geometry.line_name(other)}."
    )
    cells = news_in([*line.cells, *other.cells], grid.cells(), after)
    marks = marks_among_open_cells(grid, [lines[0], lines[-1]])
    return Step("smile", cells, reason, (line, other, *crossing), (), marks)
