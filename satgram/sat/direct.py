"""The direct encoding: x[j][p] means "block j starts exactly at p".

This is the textbook form. It is slower to solve than the order encoding, and is kept for
export and as an independent twin of it.
"""

from itertools import combinations

from satgram.logic.grid import Grid
from satgram.logic.line import positions
from satgram.model.clue import gaps_after
from satgram.sat.variables import Clause, Variables


def estimate(grid: Grid) -> int:
    return sum(
        starts.bit_count() * (starts.bit_count() // 2 + length + 1)
        for line, all_starts in zip(grid.puzzle.lines, grid.starts(), strict=True)
        for (length, _), starts in zip(line.clue or (), all_starts, strict=True)
    )


def encode_line(variables: Variables, index: int) -> list[Clause]:
    """The clauses of one line. Its variables are numbered block by block, left to right."""
    grid = variables.grid
    _, _, clue, cells = grid.puzzle.lines[index]
    if clue is None:
        return []
    blocks = [
        dict(zip(positions(starts), variables.fresh(starts.bit_count()), strict=True))
        for starts in grid.starts()[index]
    ]
    clauses: list[Clause] = []
    # An inked cell is covered by some block of that ink.
    covers = [{cell: [-literals[cell]] for cell in cells} for literals in variables.literals]
    for number, ((length, colour), gap) in enumerate(zip(clue, gaps_after(clue), strict=True)):
        clauses.append(list(blocks[number].values()) or [-variables.true])
        clauses += combinations([-variable for variable in blocks[number].values()], 2)
        for start, variable in blocks[number].items():
            for cell in cells[start : start + length]:
                clauses.append((-variable, variables.literals[colour][cell]))
                covers[colour][cell].append(variable)
            if number + 1 < len(clue):
                later = [v for at, v in blocks[number + 1].items() if at >= start + length + gap]
                clauses.append([-variable, *later])
    return clauses + [clause for by_cell in covers[1:] for clause in by_cell.values()]


def start_variables(starts: int) -> int:
    """Of a block's feasible starts, the mask of those that have a variable."""
    return starts
