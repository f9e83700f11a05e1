"""Every kind of puzzle with each optional field, for the tests that nothing is lost on the way.

Each row is unique and needs only line logic, so every command accepts it.
"""

from dataclasses import replace

from satgram import Puzzle, check
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import Block
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.palette import halves_of, palette_from_map
from satgram.model.picture import UNDECIDED, Picture, picture_from_rows
from satgram.model.puzzle import puzzle_of
from satgram.model.shapes import geometry_of

_FLAT = [".###.", "#####", "##.##", "####.", ".##.."]
_SOLID = [["###", "##."], ["###", "#.."]]
_INKS = {".": "#fff8e0", "r": "#cc0000", "b": "#0000cc"}
_SPLIT_INKS = {"r": "#cc0000", "b": "#0000cc", "t": "#cc0000/#0000cc"}


def _triddler():
    flat = picture_from_rows([".#####.", "###.###", "#######", ".####.."])
    return puzzle_of(replace(flat, shape=Hexagon([2] * 6)), NEVER)


def _with_a_blot(puzzle):
    first, *rest = puzzle.lines[2].clue
    blotted = puzzle.with_clues_at({2: (Block(BLOTTED, first.colour), *rest)})
    return replace(blotted, clue_kind=BLOTS)


KINDS = {
    "plain": Puzzle.from_picture(_FLAT),
    "colour": Puzzle.from_picture(["rrbb", "rrr.", ".bbb", "rbbb"], palette=_INKS),
    "3d": Puzzle.from_picture(_SOLID),
    "blots": _with_a_blot(Puzzle.from_picture(_FLAT)),
    "3d-blots": _with_a_blot(Puzzle.from_picture(_SOLID)),
    "triangles": Puzzle.from_picture(["rrtb", "rtbb", ".bbb", "rbb."], palette=_SPLIT_INKS),
    "glued": puzzle_of(
        picture_from_rows(["d##b", "####", "q##p", ".##."], BLACK_WITH_CAPS), NEVER, kind=GLUED
    ),
    "triddler": _triddler(),
    "triddler-blots": _with_a_blot(_triddler()),
    "counts": puzzle_of(picture_from_rows(_SOLID), NEVER, kind=COUNTS),
}


def _one_cell_of(solution, nth_inked):
    """Returns a picture that is undecided except for one inked cell of the solution."""
    cell = [cell for cell, colour in enumerate(solution.cells) if colour][nth_inked]
    cells = bytearray([UNDECIDED]) * len(solution.cells)
    cells[cell] = solution.cells[cell]
    return solution.with_cells(cells)


def _with_a_reveal(puzzle, solution):
    if len(puzzle.shape) < 3:
        return puzzle
    cells = bytes(colour and 1 + cell % 2 for cell, colour in enumerate(solution.cells))
    palette = palette_from_map({"a": "#ffcc00", "b": "#2060c0"})
    return replace(puzzle, reveal=Picture(puzzle.shape, cells, palette))


# Each function adds one optional field to a puzzle, whose solution it is also given.
FIELDS = {
    "title": lambda puzzle, _: replace(puzzle, title="A <b>& title"),
    "author": lambda puzzle, _: replace(puzzle, author="The satgram project"),
    "copyright": lambda puzzle, _: replace(puzzle, copyright="CC0"),
    "goal": lambda puzzle, solution: replace(puzzle, goal=solution),
    "given": lambda puzzle, solution: replace(puzzle, given=_one_cell_of(solution, 0)),
    "hidden": lambda puzzle, _: puzzle.with_clues_at({0: None}),
    "marks": lambda puzzle, solution: replace(puzzle, marks=_one_cell_of(solution, -1)),
    "reveal": _with_a_reveal,
}


def _rows_of(name, whole):
    solution, bare = whole.goal, replace(whole, goal=None)
    yield name, bare
    everything = bare
    for field, add in FIELDS.items():
        everything = add(everything, solution)
        if (with_field := add(bare, solution)) is not bare:
            yield f"{name}+{field}", with_field
    yield f"{name}+all", everything


ROWS = {name: row for kind, whole in KINDS.items() for name, row in _rows_of(kind, whole)}


def solution_of(puzzle):
    [solution] = check(puzzle).solutions
    return solution


def lost_from(before, after):
    """Names what `before` has and `after` lacks or has changed. What was added is no loss.

    The names are those of FIELDS, and "kind", "palette" and "clues".
    """
    lost = {
        name
        for name in ("title", "author", "copyright")
        if getattr(before, name) not in ("", getattr(after, name))
    }
    if (before.shape, before.kinds) != (after.shape, after.kinds):
        return lost | {"kind"}
    has_the_same_inks = _colours_used(before) == _colours_used(after)
    if not has_the_same_inks:
        lost.add("palette")
    for name in "goal", "given", "marks", "reveal":
        old, new = getattr(before, name), getattr(after, name)
        if old and not (new and _cells(old, has_the_same_inks) == _cells(new, has_the_same_inks)):
            lost.add(name)
    for old, new in zip(before.lines, after.lines, strict=True):
        if _clue(before, old, has_the_same_inks) != _clue(after, new, has_the_same_inks):
            lost.add("hidden" if old.clue is None else "clues")
    return lost


def _colours_used(puzzle):
    """Formats number inks differently, and some list triangles that no cell has."""
    used = set(solution_of(puzzle).cells) if puzzle.has_triangles else ()
    swatches = enumerate(puzzle.palette)
    return {str(rgb) for ink, (_, rgb) in swatches if ink in used or not halves_of(rgb)}


def _cells(picture, by_colour):
    names = [rgb if by_colour else bool(ink) for ink, (_, rgb) in enumerate(picture.palette)]
    outside = geometry_of(picture.shape).outside
    cells = enumerate(picture.cells)
    return {cell: names[ink] for cell, ink in cells if ink != UNDECIDED and cell not in outside}


def _clue(puzzle, line, by_colour):
    if line.clue is None:
        return None
    names = [rgb if by_colour else bool(ink) for ink, (_, rgb) in enumerate(puzzle.palette)]
    return [puzzle.clue_kind.with_rgb(block, names) for block in line.clue]
