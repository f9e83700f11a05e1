"""This module divides a hint into the sketches that show it: one for each case, and its outcome."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from satgram.analysis.human.hints import Hint
from satgram.analysis.human.link import Link, Marked
from satgram.model.geometry import Line
from satgram.model.picture import UNDECIDED, Picture, cell_at
from satgram.model.puzzle import Puzzle
from satgram.render.sketch import Sketch


def case_sketches(puzzle: Puzzle, hint: Hint) -> Iterator[Sketch]:
    """Yield a sketch for each case of a hint, after one for any links that hold in every case."""
    starts = [at for at, link in enumerate(hint.chain) if at == 0 or link.axis is None]
    for start, end in pairwise([*starts, len(hint.chain)]):
        yield _sketch(puzzle, marks_before(hint), hint.chain[start:end])


def outcome_sketch(puzzle: Puzzle, hint: Hint) -> Sketch:
    """Return the sketch of a hint's reason and cells, which shows each line of its argument."""
    assert hint.marks
    line = _line(puzzle, *hint.lines[0]) if hint.lines else None
    cells = dict.fromkeys(cells_of(puzzle, hint.cells), 0)
    used = (_line(puzzle, one.axis, one.index) for one in hint.chain if one.axis and one.index)
    return Sketch([hint.reason], hint.marks, cells, line, context=tuple(used))


def marks_before(hint: Hint) -> Picture:
    """Return a hint's marks without the cells that it decides."""
    assert hint.marks
    before = bytearray(hint.marks.cells)
    for *place, _ in hint.cells:
        before[cell_at(hint.marks.shape, list(map(int, place)))] = UNDECIDED
    return hint.marks.with_cells(before)


def cells_of(puzzle: Puzzle, marked: Marked) -> list[int]:
    return [cell_at(puzzle.shape, list(map(int, place))) for *place, _ in marked]


def _sketch(puzzle: Puzzle, marks: Picture, links: Sequence[Link]) -> Sketch:
    symbols = [symbol for symbol, _ in puzzle.palette]
    colours = bytearray(marks.cells)
    steps: dict[int, int] = {}
    for number, link in enumerate(links, 1):
        steps |= dict.fromkeys(cells_of(puzzle, link.cannot + link.cells), number)
        for cell, place in zip(cells_of(puzzle, link.cells), link.cells, strict=True):
            colours[cell] = symbols.index(str(place[-1]))
    last = links[-1]
    line = (
        _line(puzzle, last.axis, last.index) if last.breaks and last.axis and last.index else None
    )
    sentences = [f"{number}) {link.reason}" for number, link in enumerate(links, 1)]
    return Sketch(sentences, marks.with_cells(colours), steps, line, last.breaks)


def _line(puzzle: Puzzle, axis: str, index: int) -> Line:
    return puzzle.lines[puzzle.geometry.line_at(axis, index)]
