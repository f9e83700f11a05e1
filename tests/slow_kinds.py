"""This module solves the other kinds of puzzle by brute force, and makes small ones at random.

It works out the lines and the rules for itself, and takes neither from the code under test.
"""

import random
import re
from functools import cache
from itertools import groupby, product
from math import prod

from slow import palette_of

from satgram.model.blots import BLOTS
from satgram.model.clue import Block
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.palette import Swatch, palette_from_map
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle, puzzle_of

TWO_BODIES = (*BLACK_WITH_CAPS, Swatch("r", "#cc0000"))
HALF_CELLS = palette_from_map({"a": "#000000/#ff8800", "b": "#ff8800\\#000000"})
HEXAGONS = [
    (1, 0, 1, 0, 1, 0),
    (1, 1, 1, 1, 1, 1),
    (3, 0, 3, 0, 3, 0),
    (0, 3, 0, 3, 0, 3),
    (2, 0, 2, 2, 0, 2),
    (1, 1, 2, 1, 1, 2),
    (2, 1, 2, 1, 2, 1),
    (1, 2, 1, 1, 2, 1),
    (2, 2, 1, 2, 2, 1),
]


@cache
def triddler_lines(sides):
    """Return the cells of each line of a triddler with these six sides, grouped by axis.

    They are found from the centres of the triangles that lie within the six corners. The x
    coordinate counts half edges.
    """
    a, b, c, d, e, f = sides
    corners = [(a, 0), (0, a), (b, a + b), (b + 2 * c, a + b), (b + 2 * c + d, e), (a + 2 * f, 0)]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    width = b + 2 * c + d - 1
    centres = {}
    for y, x in product(range(a + b), range(width)):
        px, py = x + 1, y + (2 / 3 if (x + 1 + y) % 2 == a % 2 else 1 / 3)
        if all((x2 - x1) * (py - y1) <= (y2 - y1) * (px - x1) for (x1, y1), (x2, y2) in edges):
            centres[y * width + x] = px, py

    def family(line_of, place_of):
        ordered = sorted(centres, key=lambda c: (line_of(*centres[c]), place_of(*centres[c])))
        return [list(cells) for _, cells in groupby(ordered, lambda c: line_of(*centres[c]))]

    return [
        family(lambda x, y: y // 1, lambda x, y: x),
        family(lambda x, y: (x - y + a) // 2, lambda x, y: -y),
        family(lambda x, y: -((x + y - a) // 2), lambda x, y: y),
    ]


def lines_of(shape):
    """Return the cells of each line of a box or a hexagon, grouped by axis."""
    if isinstance(shape, Hexagon):
        return triddler_lines(shape.sides)
    places = [place[::-1] for place in product(*map(range, reversed(shape)))]
    axes = []
    for axis in range(len(shape)):
        lines = {}
        for cell, place in enumerate(places):
            lines.setdefault(place[:axis] + place[axis + 1 :], []).append(cell)
        axes.append(list(lines.values()))
    return axes


def letter(colour):
    return "_abcdefg"[colour]


def expression_of(clue):
    """Return a regular expression for the lines that meet a clue, by a puzzle book's rules."""
    text, before = "_*", None
    for block in clue:
        length, colour, start, end = (*block, 0, 0)[:4]
        body = length - bool(start) - bool(end)
        if (
            before
            and not (before[1] or start)
            and (before[0] == colour or 0 in (before[0], colour))
        ):
            text += "_"
        text += letter(start) if start else ""
        text += letter(colour) + (f"{{{body}}}" if length else "+")
        text += (letter(end) if end else "") + "_*"
        before = colour, end
    return text


@cache
def matches(kind, clue, cells):
    """Say whether a finished line meets a clue of the named kind."""
    if kind == "counts" and clue:
        [(cubes, _, groups)] = clue
        found = len("".join(map(letter, cells)).replace("_", " ").split())
        return sum(cells) == cubes and (found >= 3 if groups == 3 else found == groups)
    return clue is None or bool(re.fullmatch(expression_of(clue), "".join(map(letter, cells))))


@cache
def fillings(kind, clue, size, inks):
    return [cells for cells in product(range(inks + 1), repeat=size) if matches(kind, clue, cells)]


def brute_force(puzzle):
    """Return the set of all a puzzle's solutions, found by trying every combination of rows."""
    kind, (rows, *others) = puzzle.clue_kind.name, lines_of(puzzle.shape)
    pairs = zip(puzzle.clues[0], rows, strict=True)
    ways = [fillings(kind, clue, len(cells), puzzle.inks) for clue, cells in pairs]
    crossing = [
        pair
        for axis in zip(puzzle.clues[1:], others, strict=True)
        for pair in zip(*axis, strict=True)
    ]
    given = [(c, m) for c, m in enumerate(puzzle.given.cells if puzzle.given else ()) if m != 255]
    found = set()
    for choice in product(*ways):
        cells = bytearray(puzzle.cell_count)
        for row, colours in zip(rows, choice, strict=True):
            cells[row[0] : row[-1] + 1] = colours
        if all(cells[cell] == mark for cell, mark in given) and all(
            matches(kind, clue, tuple(cells[cell] for cell in line)) for clue, line in crossing
        ):
            found.add(bytes(cells))
    return found


def random_picture(shape, palette, density, rng):
    cells = bytearray(prod(shape))
    for row in lines_of(shape)[0]:
        for cell in row:
            cells[cell] = rng.randint(1, len(palette) - 1) * (rng.random() < density)
    return Picture(shape, bytes(cells), palette)


def blotted(puzzle, share, rng):
    """Return a copy of a puzzle with about this share of its blocks' lengths blotted out."""
    clues = tuple(
        tuple(tuple(Block(n * (rng.random() > share), ink) for n, ink in clue) for clue in axis)
        for axis in puzzle.clues
    )
    return Puzzle(puzzle.shape, clues, puzzle.palette, goal=puzzle.goal, clue_kind=BLOTS)


def _with_blots(rng):
    shape, inks = rng.choice(
        [((1, 1), 1), ((4, 4), 1), ((5, 3), 1), ((3, 3), 2), ((4, 2), 3), ((2, 2, 2), 1)]
    )
    picture = random_picture(shape, palette_of(inks), rng.uniform(0.3, 0.7), rng)
    return blotted(puzzle_of(picture, NEVER), rng.random(), rng)


def _with_glued_triangles(rng):
    shape = rng.choice([(1, 1), (3, 3), (4, 3), (2, 5), (4, 4)])
    palette = rng.choice([BLACK_WITH_CAPS, TWO_BODIES])
    picture = random_picture(shape, palette, rng.uniform(0.2, 0.8), rng)
    if rng.random() < 0.6:  # With few inks there are more solutions.
        few = bytes([0, *rng.choices(rng.sample(range(1, 6), 2), k=255)])
        picture = picture.with_cells(picture.cells.translate(few))
    return puzzle_of(picture, NEVER, kind=GLUED)


def _with_half_cells(rng):
    shape = rng.choice([(3, 3), (4, 3), (4, 4)])
    return puzzle_of(random_picture(shape, HALF_CELLS, rng.uniform(0.2, 0.6), rng), NEVER)


def _triddler(rng):
    shape = Hexagon(rng.choice(HEXAGONS))
    inks = rng.choice([1, 1, 2])
    puzzle = puzzle_of(random_picture(shape, palette_of(inks), rng.uniform(0.2, 0.6), rng), NEVER)
    if prod(shape) < 16 and rng.random() < 0.3:
        return blotted(puzzle, 0.7, rng)
    if rng.random() < 0.6:  # Three clues for each cell leave few small puzzles ambiguous.
        hidden = [line for line in puzzle.lines if line.axis and rng.random() < 0.6]
        return puzzle.with_clues(dict.fromkeys(hidden))
    return puzzle


def _with_counts(rng):
    shape = rng.choice(
        [(1, 1, 1), (3, 2, 2), (5, 2, 1), (7, 1, 2), (6, 2, 1), (1, 5, 2), (2, 1, 6)]
    )
    picture = random_picture(shape, palette_of(1), rng.uniform(0.3, 0.7), rng)
    puzzle, share = puzzle_of(picture, NEVER, kind=COUNTS), rng.random()
    short = [line for line in puzzle.lines if len(line.cells) < 3]  # They give nearly all away.
    return puzzle.with_clues({line: None for line in short if rng.random() < share**0.5})


MAKERS = {
    "counts": _with_counts,
    "blots": _with_blots,
    "glued": _with_glued_triangles,
    "half cells": _with_half_cells,
    "triddler": _triddler,
}


def small_puzzle(kind, seed):
    """Return a seeded puzzle of the named kind that is small enough for brute force.

    It often has several solutions. Some are impossible, or have hidden clues or given cells.
    """
    rng = random.Random(f"{kind}/{seed}")
    puzzle = MAKERS[kind](rng)
    if rng.random() < 0.3:
        axis = rng.randrange(len(puzzle.clues))
        one, other = rng.choices([line for line in puzzle.lines if line.axis == axis], k=2)
        puzzle = puzzle.with_clues({one: other.clue, other: one.clue})
    if rng.random() < 0.25:
        hidden = [line for line in puzzle.lines if line.axis and rng.random() < 0.4]
        puzzle = puzzle.with_clues(dict.fromkeys(hidden))
    if rng.random() < 0.3:
        other = random_picture(puzzle.shape, puzzle.palette, 0.5, rng).cells
        source = puzzle.goal.cells if rng.random() < 0.7 else other
        marks = bytes(colour if rng.random() < 0.15 else UNDECIDED for colour in source)
        puzzle = puzzle.with_given(puzzle.picture(marks))
    return puzzle
