"""This module finds steps by two-way logic: both possibilities force the same cell."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from satgram.analysis.human.link import Link
from satgram.analysis.human.reasons import block_name, colour_name, heading, places_along
from satgram.analysis.human.stalls.suppositions import (
    block_at,
    forcing_links,
    marked,
    marks_among_open_cells,
)
from satgram.analysis.human.step import Distance, Step
from satgram.logic.grid import Grid
from satgram.logic.line import masks_of, positions, undecided
from satgram.logic.probing import supposing
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError

# A player can follow this many lines from one possibility, and still keep them in mind.
MOST_LINES = 4


class _Fork(NamedTuple):
    """A _Fork holds the only two possibilities for a block of a line, or for one cell.

    Each of the `ways` maps cells to colours. For a cell, `block` is None and `line` is its row.
    """

    line: int
    block: int | None
    ways: tuple[dict[int, int], ...]


def two_way_step(grid: Grid, distance: Distance, deadline: Deadline) -> Step | None:
    """Return a step by two-way logic, trying the forks nearest to the player first, or None."""
    opened = undecided(masks_of(grid.cells(), len(grid.colours)))
    for fork in sorted(_forks(grid), key=lambda fork: distance(min(fork.ways[0]))):
        deadline.check()
        if step := _step_from(grid, fork, opened, distance):
            return step
    return None


def _forks(grid: Grid) -> Iterator[_Fork]:
    """Yield each block with two places left, and then the other cells with two colours left.

    Only cells at an end of a stretch of open cells are considered.
    """
    covered: set[int] = set()
    ends: dict[int, None] = {}
    for index, line in enumerate(grid.puzzle.lines):
        opened = grid.open_mask(index)
        if not (opened and line.clue):
            continue
        inside = opened & (opened << 1) & (opened >> 1)
        ends |= dict.fromkeys(line.cells[at] for at in positions(opened & ~inside))
        has_plain_blocks = grid.puzzle.clue_kind.has_plain_blocks
        for block, starts in enumerate(grid.starts(index) if has_plain_blocks else ()):
            if starts.bit_count() == 2:
                first, second = (block_at(line, block, start) for start in positions(starts))
                covered |= first.keys() ^ second.keys()
                yield _Fork(index, block, (first, second))
    for cell in ends:
        if cell not in covered and len(colours := grid.colours_at(cell)) == 2:
            yield _Fork(cell // grid.puzzle.width, None, tuple({cell: c} for c in colours))


def _step_from(grid: Grid, fork: _Fork, opened: int, distance: Distance) -> Step | None:
    """Follow both ways of a fork, and return a step if they soon agree on an open cell."""
    trials = [supposing(grid, way) for way in fork.ways]
    chains: list[list[int]] = [[], []]
    waves = zip(*(chain(trial.waves(), repeat([])) for trial in trials), strict=True)
    for pair in islice(waves, MOST_LINES):
        try:
            for trial, lines, wave in zip(trials, chains, pair, strict=True):
                lines += trial.apply_clues(wave)
        except ContradictionError:
            return None  # A way that fails belongs to the harder technique of a trial.
        if agreed := _agreed(trials, opened):
            cell = min(agreed, key=distance)
            chains = [_needed(grid, *each, cell) for each in zip(fork.ways, chains, strict=True)]
            is_short = all(len(lines) <= MOST_LINES for lines in chains)
            return _told(grid, fork, chains, cell) if is_short else None
    return None


def _agreed(trials: Sequence[Grid], opened: int) -> list[int]:
    """Return the cells of the mask `opened` to which both trials give the same colour."""
    first, second = (masks_of(trial.cells(), len(trial.colours)) for trial in trials)
    either = [one | other for one, other in zip(first, second, strict=True)]
    return list(positions(opened & ~undecided(either)))


def _needed(grid: Grid, way: dict[int, int], lines: list[int], cell: int) -> list[int]:
    """Return the chain of `lines` without those that are not needed to decide the cell."""
    start = supposing(grid, way)
    for step in reversed(range(len(lines))):
        trial, fewer = start.copy(), lines[:step] + lines[step + 1 :]
        trial.apply_clues(fewer)
        if len(trial.colours_at(cell)) == 1:
            lines = fewer
    return lines


def _told(grid: Grid, fork: _Fork, chains: list[list[int]], cell: int) -> Step:
    """Return the two-way step that decides a cell, with its reason and both chains of links."""
    puzzle = grid.puzzle
    subject, possibilities = _words_for(grid, fork)
    links = []
    openings = f"{subject} has two possibilities. Suppose that", "Or else"
    for opening, way, words, lines in zip(openings, fork.ways, possibilities, chains, strict=True):
        trial = supposing(grid, way)
        links.append(Link(None, None, marked(puzzle, trial.cells(), way), f"{opening} it {words}."))
        links += forcing_links(trial, lines)
    [colour] = trial.colours_at(cell)
    reason = (
        f"Two-way logic. {subject} either {' or '.join(possibilities)}. Both ways, the cell at "
        f"{puzzle.geometry.cell_name(cell)} is {colour_name(puzzle, colour)}."
    )
    involved = dict.fromkeys([fork.line, *chain(*chains)])
    lines_involved = tuple(puzzle.lines[index] for index in involved)
    marks = marks_among_open_cells(grid, involved)
    return Step("two-way", {cell: colour}, reason, lines_involved, tuple(links), marks)


def _words_for(grid: Grid, fork: _Fork) -> tuple[str, list[str]]:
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
