"""In the direct encoding, the variable x[j][p] means "block j starts exactly at p".

This is the textbook form. It is slower to solve than the order encoding, and is kept for
export and as an independent twin of it.
"""

from collections.abc import Iterator
from itertools import combinations

from satgram.logic.grid import Grid
from satgram.logic.line import positions
from satgram.model.clue import gaps_after
from satgram.model.deadline import Deadline
from satgram.sat.variables import BlockVariables, Clause, Variables


def estimate(grid: Grid, deadline: Deadline) -> int:
    """Estimate how many clauses the direct encoding needs for a grid's lines."""
    size = 0
    for index, line in enumerate(grid.puzzle.lines):
        deadline.check()
        for block, starts in zip(line.clue or (), grid.starts(index), strict=True):
            size += starts.bit_count() * (starts.bit_count() // 2 + block.length + 1)
    return size


def encode_line(variables: Variables, index: int, blocks: list[BlockVariables]) -> Iterator[Clause]:
    """Yield the clauses of the direct encoding that tie one line's start variables to its cells."""
    _, _, clue, cells = variables.grid.puzzle.lines[index]
    if clue is None:
        return
    by_start = [dict(zip(positions(b.numbered), b.variables, strict=True)) for b in blocks]
    # An inked cell is covered by some block of that ink.
    covers = [{cell: [-literals[cell]] for cell in cells} for literals in variables.literals]
    for number, (block, gap) in enumerate(zip(clue, gaps_after(clue), strict=True)):
        length, colour = block.length, block.colour
        yield list(by_start[number].values()) or [-variables.true]
        yield from combinations([-variable for variable in by_start[number].values()], 2)
        for start, variable in by_start[number].items():
            for cell in cells[start : start + length]:
                yield (-variable, variables.literals[colour][cell])
                covers[colour][cell].append(variable)
            if number + 1 < len(clue):
                later = [v for at, v in by_start[number + 1].items() if at >= start + length + gap]
                yield [-variable, *later]
    for by_cell in covers[1:]:
        yield from by_cell.values()


def start_variables(starts: int) -> int:
    """Return the mask of a block's starts that get a variable, which here is all of them."""
    return starts
