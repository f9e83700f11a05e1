"""This module finds steps by two-way logic: both possibilities force the same cell."""

from functools import partial
from itertools import chain

from satgram.analysis.human.reasons import block_name, colour_name, heading, places_along
from satgram.analysis.human.stalls.argument import Argument
from satgram.analysis.human.stalls.line_views import Fork, LineView
from satgram.analysis.human.stalls.supposer import Supposer, Way
from satgram.analysis.human.stalls.suppositions import (
    Stalled,
    marks_among_open_cells,
)
from satgram.analysis.human.step import Explanation, Step
from satgram.logic.grid import Grid

# A player can follow this many lines from one possibility, and still keep them in mind.
MOST_LINES = 4


def two_way_step(stalled: Stalled) -> Step | None:
    """Return a step by two-way logic, trying the forks nearest to the player first, or None."""
    barren = stalled.memory.barren_forks
    forks = [fork for fork in _forks(stalled.memory.views) if fork[:3] not in barren]
    for fork in sorted(forks, key=lambda fork: stalled.distance(fork.cell)):
        # A way that fails gives no agreement, since it belongs to the harder technique of a trial.
        if not (agreement := stalled.supposer.agreement(*fork.ways, MOST_LINES)):
            barren[fork[:3]] = stalled.supposer.lines_followed() | (1 << fork.line)
        elif step := _step_from(stalled, fork, *agreement):
            return step
    return None


def _forks(views: list[LineView]) -> list[Fork]:
    """Return the forks of the blocks, and then those of the cells that they do not cover."""
    of_blocks: list[Fork] = []
    of_cells: dict[int, Fork] = {}
    covered: set[int] = set()
    for view in views:
        if view.opened:
            of_blocks += view.block_forks
            of_cells |= view.cell_forks
            covered.update(view.forked_cells)
    return of_blocks + [fork for cell, fork in of_cells.items() if cell not in covered]


def _step_from(
    stalled: Stalled, fork: Fork, agreed: list[int], all_lines: list[list[int]]
) -> Step | None:
    """Return the step for the nearest cell on which both ways agree, if its chains are short."""
    cell, chains = min(agreed, key=stalled.distance), []
    for way, lines in zip(fork.ways, all_lines, strict=True):
        if (needed := _few_needed(stalled.supposer, way, lines, cell)) is None:
            return None
        chains.append(needed)
    colour = stalled.supposer.colour_after(fork.ways[0], chains[0], cell)
    assert colour is not None
    explain = partial(_explain, stalled.grid, fork, chains, cell, colour)
    return Step("two-way", {cell: colour}, explain)


def _few_needed(supposer: Supposer, way: Way, lines: list[int], cell: int) -> list[int] | None:
    """Return the lines of a chain that are needed to decide a cell, or None if they are too many.

    Each line is dropped if the others are enough, from the last line back.
    """
    needed: list[int] = []
    for step in reversed(range(len(lines))):
        if supposer.colour_after(way, lines[:step] + needed, cell) is None:
            needed.insert(0, lines[step])
            if len(needed) > MOST_LINES:
                return None
    return needed


def _explain(
    grid: Grid, fork: Fork, chains: list[list[int]], cell: int, colour: int
) -> Explanation:
    """Return the reason why both ways of a fork give a cell a colour, with both chains of links."""
    puzzle = grid.puzzle
    subject, possibilities = _words_for(grid, fork)
    argument = Argument(grid, grid.cells())
    if fork.block is None:
        argument.rely_on_colours(fork.cell)
    else:
        argument.rely_on_starts(fork.line, [fork.block])
    openings = f"{subject} has two possibilities. Suppose that", "Or else"
    for opening, way, words, lines in zip(openings, fork.ways, possibilities, chains, strict=True):
        argument.add_case(f"{opening} it {words}.", way, lines, decides=cell)
    reason = (
        f"Two-way logic. {subject} either {' or '.join(possibilities)}. Both ways, the cell at "
        f"{puzzle.geometry.cell_name(cell)} is {colour_name(puzzle, colour)}."
    )
    involved = dict.fromkeys([fork.line, *chain(*chains)])
    lines_involved = tuple(puzzle.lines[index] for index in involved)
    marks = marks_among_open_cells(grid, involved)
    return Explanation(reason, lines_involved, argument.links(), marks)


def _words_for(grid: Grid, fork: Fork) -> tuple[str, list[str]]:
    """Return the words that name a fork's block or cell, and those for its two possibilities."""
    puzzle, line = grid.puzzle, grid.puzzle.lines[fork.line]
    if fork.block is None:
        [cell] = fork.ways[0]
        colours = [f"is {colour_name(puzzle, way[cell])}" for way in fork.ways]
        return f"The cell at {puzzle.geometry.cell_name(cell)}", colours
    places = [
        f"lies in {places_along(puzzle, line.axis, map(line.cells.index, way))}"
        for way in fork.ways
    ]
    return f"{heading(puzzle, line)}: {block_name(puzzle, line.clue or (), fork.block)}", places
