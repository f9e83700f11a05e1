"""This module finds steps by smile logic, which needs a flat grid of plain blocks.

Two parallel lines have the same open cells, and each line across them has a single 1 left. One of
the two still needs a block and the other needs 1 1, so the block must part the two 1s.
"""

from functools import partial

from satgram.analysis.human.reasons import block_name, heading, places_along
from satgram.analysis.human.stalls.line_views import LineView, block_at
from satgram.analysis.human.stalls.suppositions import (
    Stalled,
    marks_among_open_cells,
    news_in,
)
from satgram.analysis.human.step import Explanation, Step
from satgram.logic.grid import Grid
from satgram.logic.line import lowest, positions
from satgram.logic.probing import supposing


def smile_step(stalled: Stalled) -> Step | None:
    """Return the step by smile logic that is nearest to the player, or None if there is none."""
    # A smile's block lies in a line that crosses some line at one of its only two open cells.
    candidates = {
        stalled.grid.lines_of(1 - view.line.axis)[position]
        for view in stalled.memory.views
        if view.opened.bit_count() == 2
        for position in positions(view.opened)
    }
    steps = filter(None, (_smile_with_block_in(stalled, index) for index in sorted(candidates)))
    return min(steps, key=lambda step: min(map(stalled.distance, step.cells)), default=None)


def _loose_lengths(view: LineView) -> list[int]:
    """Return the length of each block of a line that has several places left."""
    return [(view.line.clue or ())[block].length for block in view.loose_blocks]


def _smile_with_block_in(stalled: Stalled, index: int) -> Step | None:
    """Return the step of a smile whose single block lies in this line, or None if there is none."""
    grid, views = stalled.grid, stalled.memory.views
    line, opened = views[index].line, views[index].opened
    across = grid.lines_of(1 - line.axis)
    pair = views[across[lowest(opened)]].opened
    if pair.bit_count() != 2:
        return None
    other = grid.lines_of(line.axis)[lowest(pair & ~(1 << line.number))]
    if views[other].opened != opened:
        return None
    stalled.deadline.check()
    loose, crossing = views[index].loose_blocks, [across[at] for at in positions(opened)]
    is_the_pattern = (
        len(loose) == 1
        and _loose_lengths(views[other]) == [1, 1]
        and all(views[one].opened == pair for one in crossing)
        and all(_loose_lengths(views[one]) == [1] for one in crossing)
    )
    return _only_way(stalled, min(loose), [index, *crossing, other]) if is_the_pattern else None


def _only_way(stalled: Stalled, block: int, lines: list[int]) -> Step | None:
    """Return the step that places a smile's block, or None unless exactly one start fits.

    `lines` holds the block's line, then the crossing lines, and last the line of the 1 1.
    """
    grid = stalled.grid
    line, other = grid.puzzle.lines[lines[0]], grid.puzzle.lines[lines[-1]]
    fitting = [
        start
        for start in positions(stalled.memory.views[lines[0]].starts[block])
        if stalled.supposer.failing_line(block_at(line, block, start), lines) is None
    ]
    if len(fitting) != 1:
        return None
    trial = supposing(grid, block_at(line, block, *fitting))
    trial.apply_clues(lines)
    cells = news_in([*line.cells, *other.cells], grid.cells(), trial.cells())
    return Step("smile", cells, partial(_explain, grid, lines, block, *fitting))


def _explain(grid: Grid, lines: list[int], block: int, start: int) -> Explanation:
    """Return the reason why a smile's block begins at `start`."""
    puzzle = grid.puzzle
    line, *crossing, other = (puzzle.lines[index] for index in lines)
    assert line.clue
    name = block_name(puzzle, line.clue, block)
    where = places_along(puzzle, line.axis, range(start, start + line.clue[block].length))
    each = places_along(puzzle, line.axis, (one.number for one in crossing))
    reason = (
        f"Smile logic. Each of {each} has a single 1 left, in {puzzle.geometry.line_name(line)} or "
        f"{puzzle.geometry.line_name(other)}. {heading(puzzle, line)}: {name} must lie in {where}, "
        f"because only then does it part the two 1s of {puzzle.geometry.line_name(other)}."
    )
    marks = marks_among_open_cells(grid, [lines[0], lines[-1]])
    return Explanation(reason, (line, other, *crossing), (), marks)
