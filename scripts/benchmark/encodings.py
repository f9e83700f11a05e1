"""This module measures the size of each encoding, and what unit propagation achieves in it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from satgram import Cnf, Puzzle, encode
from satgram.logic.grid import Grid
from satgram.sat.settings import ENCODING_NAMES


def encodings(_folder: Path, puzzles: list[Puzzle]) -> Iterator[str]:
    """Report a row for each encoding, and one for line logic. The puzzles must have one ink."""
    yield "| Encoding | Variables a cell | Clauses a cell | Cells decided | Puzzles finished |"
    yield "|---|--:|--:|--:|--:|"
    cells = [puzzle.cell_count for puzzle in puzzles]

    def row(name: str, sizes: list[str], decided: list[int]) -> str:
        finished = sum(map(int.__eq__, decided, cells))
        figures = [name, *sizes, f"{sum(decided) / sum(cells):.0%}", f"{finished} of {len(cells)}"]
        return f"| {' | '.join(figures)} |"

    for name in ENCODING_NAMES:
        sizes, decided = [], []
        for puzzle, count in zip(puzzles, cells, strict=True):
            cnf = encode(puzzle, encoding=name)
            sizes.append((cnf.variables / count, len(cnf) / count))
            decided.append(sum(abs(literal) <= count for literal in _propagated(cnf)))
        yield row(name, [f"{median(column):.1f}" for column in zip(*sizes, strict=True)], decided)
    grids = list(map(Grid, puzzles))
    for grid in grids:
        grid.propagate()
    yield row("line logic", ["", ""], [g.puzzle.cell_count - len(g.open_cells()) for g in grids])


def _propagated(cnf: Cnf) -> set[int]:
    """Return the literals that unit propagation makes true in a satisfiable formula."""
    clauses_with = defaultdict(list)
    for clause in cnf:
        for literal in clause:
            clauses_with[literal].append(clause)
    news = [clause[0] for clause in cnf if len(set(clause)) == 1]
    true_literals = set(news)
    while news:
        for clause in clauses_with[-news.pop()]:
            left = {literal for literal in clause if -literal not in true_literals}
            if len(left) == 1 and not left <= true_literals:
                true_literals |= left
                news += left
    return true_literals
