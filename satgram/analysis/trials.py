"""Telling a trial step by step: suppose a colour, follow the lines, and see one fail."""

from collections.abc import Iterable, Iterator, Sequence

from satgram.analysis.link import Link, Marked
from satgram.analysis.reasons import colour_name, heading, places_along
from satgram.logic.grid import Grid
from satgram.model.geometry import AXIS_NAMES, along, cell_name
from satgram.model.picture import Picture, coordinates
from satgram.model.puzzle import Puzzle


def marked(puzzle: Puzzle, colours: bytes | bytearray, cells: Iterable[int]) -> Marked:
    return tuple((*coordinates(puzzle.shape, c), puzzle.palette[colours[c]].symbol) for c in cells)


def links_of(grid: Grid, cell: int, colour: int, chain: Sequence[int]) -> Iterator[Link]:
    """`chain` holds the lines that refute this colour, in turn."""
    puzzle, trial = grid.puzzle, grid.copy()
    trial.fix(cell, colour)
    now = trial.cells()
    supposing = f"Suppose that {cell_name(puzzle.shape, cell)} is {colour_name(puzzle, colour)}."
    yield Link(None, None, marked(puzzle, now, [cell]), supposing)
    for index in chain[:-1]:
        trial.apply_clues([index])
        line, before, now = puzzle.lines[index], now, trial.cells()
        news = [other for other in line.cells if now[other] != before[other]]
        by_colour: dict[int, list[int]] = {}
        for other in news:
            by_colour.setdefault(now[other], []).append(line.cells.index(other))
        forced = [
            f"{places_along(line.axis, places)} {colour_name(puzzle, ink)}"
            for ink, places in by_colour.items()
        ]
        outcome = f"makes {', and '.join(forced)}" if news else "rules some inks out of its cells"
        reason = f"{heading(puzzle, line)}, then {outcome}."
        yield Link(AXIS_NAMES[line.axis], line.number + 1, marked(puzzle, now, news), reason)
    line = puzzle.lines[chain[-1]]
    reads = Picture((len(line.cells), 1), bytes(along(now, line.cells)), puzzle.palette)
    reason = f"{heading(puzzle, line)}, now reads {reads} and its blocks have no way to fit."
    yield Link(AXIS_NAMES[line.axis], line.number + 1, (), reason)
