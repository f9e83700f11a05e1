"""Supposing colours for some cells, following the lines, and telling what came of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from satgram.analysis.human.link import Link, Marked
from satgram.analysis.human.reasons import colour_name, heading, places_along
from satgram.logic.grid import Grid
from satgram.logic.line import highest, lowest
from satgram.model.clue import BLANK
from satgram.model.geometry import Line, along
from satgram.model.picture import UNDECIDED, Picture, coordinates
from satgram.model.puzzle import Puzzle


def marked(puzzle: Puzzle, colours: bytes | bytearray, cells: Iterable[int]) -> Marked:
    return tuple((*coordinates(puzzle.shape, c), puzzle.palette[colours[c]].symbol) for c in cells)


def block_at(line: Line, block: int, start: int) -> dict[int, int]:
    """The colour of each cell that the block covers there."""
    assert line.clue
    length, colour = line.clue[block][:2]
    return dict.fromkeys(line.cells[start : start + length], colour)


def news_in(cells: Iterable[int], before: bytes, after: bytes) -> dict[int, int]:
    return {cell: after[cell] for cell in cells if after[cell] != before[cell]}


def colours_text(puzzle: Puzzle, line: Line, colours: Mapping[int, int]) -> str:
    """Such as "columns 1 to 3 blank, and column 5 filled"."""
    places: dict[int, list[int]] = {}
    for cell, colour in sorted(colours.items()):
        places.setdefault(colour, []).append(line.cells.index(cell))
    return ", and ".join(
        f"{places_along(puzzle, line.axis, at)} {colour_name(puzzle, ink)}"
        for ink, at in places.items()
    )


def link_in(puzzle: Puzzle, line: Line, cells: Marked, reason: str) -> Link:
    return Link(puzzle.geometry.axis_names[line.axis], line.number + 1, cells, reason)


def forcing_links(trial: Grid, lines: Sequence[int]) -> Iterator[Link]:
    """Apply these lines to the trial in turn, and tell what each forces."""
    puzzle, now = trial.puzzle, trial.cells()
    for index in lines:
        trial.apply_clues([index])
        line, before, now = puzzle.lines[index], now, trial.cells()
        outcome = "rules some inks out of its cells"
        if news := news_in(line.cells, before, now):
            outcome = f"makes {colours_text(puzzle, line, news)}"
        yield link_in(
            puzzle, line, marked(puzzle, now, news), f"{heading(puzzle, line)}, then {outcome}."
        )


def failing_link(trial: Grid, line: Line) -> Link:
    puzzle = trial.puzzle
    reads = Picture((len(line.cells), 1), bytes(along(trial.cells(), line.cells)), puzzle.palette)
    blocks = puzzle.clue_kind.parts_word
    reason = f"{heading(puzzle, line)}, now reads {reads} and its {blocks} have no way to fit."
    return link_in(puzzle, line, (), reason)


def marks_among_open_cells(grid: Grid, lines: Iterable[int]) -> set[int]:
    """The marks in the unfinished part of each line. The others only tick numbers off."""
    marks = grid.cells()
    found = set()
    for index in lines:
        cells, opened = grid.puzzle.lines[index].cells, grid.open_mask(index)
        first, last = lowest(opened), highest(opened)
        while first > 0 and marks[cells[first - 1]] != BLANK:
            first -= 1
        while last + 1 < len(cells) and marks[cells[last + 1]] != BLANK:
            last += 1
        found |= {cell for cell in cells[first : last + 1] if marks[cell] != UNDECIDED}
    return found
