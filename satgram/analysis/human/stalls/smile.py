"""Smile logic: crossing lines of single 1s leave one way to place a 1 1 beside a block."""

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
    if len(grid.axes) != 2 or not grid.puzzle.is_ordinary:
        return None
    steps = []
    for index in grid.all_lines():
        deadline.check()
        if step := _smile_with_block_in(grid, index):
            steps.append(step)
    return min(steps, key=lambda step: min(map(distance, step.cells)), default=None)


def _loose_lengths(grid: Grid, index: int) -> dict[int, int]:
    """The length of each block that has several places left."""
    clue = grid.puzzle.lines[index].clue
    starts = grid.starts(index) if clue else []
    return {b: clue[b].length for b, mask in enumerate(starts) if clue and mask.bit_count() > 1}


def _smile_with_block_in(grid: Grid, index: int) -> Step | None:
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
    """`lines` are the block's, the crossing ones, and that of the 1 1."""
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
