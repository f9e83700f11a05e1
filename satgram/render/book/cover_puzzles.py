"""This module holds the puzzles that a cover may show, and finds those that resemble a book's.

Each drawing serves in colour and in one ink. A letter stands for a pencil. In one ink, a capital
is filled and a small letter is blank.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist
from statistics import median, mode

from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK, channels, palette_of
from satgram.model.pencils import BOX, LETTERS, Inks
from satgram.model.picture import Picture, picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.book.sections import has_colour
from satgram.render.split_inks import colours_of

# The faces of this cat, owl and rabbit show when half is solved.
ANIMALS = (
    """
    .O.......O.....
    .OO.....OO.....
    .OOO...OOO.....
    .OOONONOOO.....
    OOOOOOOOOOO....
    OOggOOOggOO....
    OOgkOOOkgOO....
    OOOOOkOOOOO..NN
    .OOOkOkOOO..OOO
    ..OOOOOOO...NN.
    ..NNOOOOOO..OO.
    .OOOOOOOOOO..NN
    .NNN.O.OONN..OO
    .OOO.O.OOOOOOOO
    OOOO.O.OOOOOOO.
    """,
    """
    .NN.........NN.
    .NNNN.....NNNN.
    ..NNNNNNNNNNN..
    .NNyyyNNNyyyNN.
    .NyyyyyNyyyyyN.
    .NyyKKyNyKKyyN.
    .NyyKKyNyKKyyN.
    .NNyyyNRNyyyNN.
    .NNNNNNrNNNNNN.
    NNNNNNNNNNNNNNN
    NNNNyNyNyNyNNNN
    NNNNyyyyyyyNNNN
    .NNNNyNyNyNNNN.
    ..NNNNNNNNNNN..
    ....RR...RR....
    """,
    """
    ..SSS.....SSS..
    ..SiSS...SSiS..
    ..SiSS...SSiS..
    ..SiSS...SSiS..
    ..SSSS...SSSS..
    ...SSSSSSSSS...
    ..SSSSSSSSSSS..
    .SSSkkSSSkkSSS.
    .SSSkkSSSkkSSS.
    SSSSSSSSSSSSSSS
    SSSSSSiiiSSSSSS
    SSSSSSSkSSSSSSS
    .SSSSkkSkkSSSS.
    ..SSSSSSSSSSS..
    ....SSSSSSS....
    """,
)
# A book of large puzzles shows this lighthouse. A larger scene's numbers would be too small.
SCENE = """
    .........KK.........
    YY......KKKK......YY
    YYYY...KKKKKK...YYYY
    YYYYYY..KyyK..YYYYYY
    YYYY....KyyK....YYYY
    YY....KKKKKKKK....YY
    .......RRRRRR.......
    .......RRRRRR.......
    .......R....R....R..
    .......R.KK.R....RR.
    ......RRRKKRRR...RRR
    ......RRRRRRRR...K..
    ......R......R.KKKKK
    ......R......R..KKK.
    BB...RRRRkkRRRR.....
    .BBB.RRRRkkRRRR.BB.B
    ...KKKKKKKKKKKKK.BBB
    BBKKK.KKKKK.KKKKK...
    BBBBBBBBBBBBBBBBBBBB
    BB..BBBB..BBBB..BBBB
"""
STAR = """
    ...........Y...........
    ..........YYY..........
    .........YYYYY.........
    ...YYYYYYYYYYYYYYYYY...
    ....YYYYkkYYYkkYYYY....
    .....YYYYYYYYYYYYY.....
    .....YYYrYYYYYrYYY.....
    ....YYYYYrrrrrYYYYY....
    ...YYYYYYYYYYYYYYYYY...
    .........YYYYY.........
    ..........YYY..........
    ...........Y...........
"""
# These are the three layers of a toadstool, side by side.
TOADSTOOL = """
    ..... .RRR. .....
    .RRR. RRRRR .RRR.
    RRRRR RRRRR RRRRR
    ..... ..T.. .....
    ..... .TTT. .....
"""
# The letters of this boat are triangles. In colour, its sail, hull and waves each take a pencil.
BOAT = """
    .......#b......
    ......d##b.....
    .....d#.##b....
    ....d##.###b...
    ...d###.####b..
    ..d####.#####b.
    .d#####.######b
    .......#.......
    q#############p
    .q##.##.##.##p.
    ..q#########p..
    ...............
    ..d##b...d##b..
    .d####b.d####b.
    ###############
"""
LETTERS_OF_BOAT_ROWS = "rrrrrrrnnnnbbbb"
STAR_SIDE = 6
LEAST_LARGE_SIDE = 20
BLOTTED_LINES = slice(4, None, 6)  # With blots in these lines, each animal keeps its one solution.


def puzzles_like(book: Sequence[Puzzle]) -> list[Puzzle]:
    """Return the puzzles from which a book's cover may choose its picture.

    They are of the book's commonest kind, and in its own inks if it has colour.
    """
    if not book:
        return _from_drawings(ANIMALS, ())
    commonest = mode(map(_sort_of, book))
    typical = [puzzle for puzzle in book if _sort_of(puzzle) == commonest]
    model, inks = typical[0], _inks_of(typical)
    if len(model.shape) > 2:
        return _toadstool(model, inks)
    for kind, examples_like in _EXAMPLES.items():
        if kind in model.kinds:
            return examples_like(model, inks)
    is_large = median(max(puzzle.shape) for puzzle in typical) >= LEAST_LARGE_SIDE
    return _from_drawings([SCENE] if is_large else ANIMALS, inks)


def _sort_of(puzzle: Puzzle) -> object:
    return puzzle.kinds, len(puzzle.shape)


def _inks_of(book: Sequence[Puzzle]) -> Inks:
    """Return a colour book's own inks if they are few, or else the pencils. One ink gives none."""
    if not has_colour(book):
        return ()
    own = sorted({rgb for puzzle in book for rgb in colours_of(puzzle.palette)})
    has_most_pencils = 2 * len(set(own) & set(BOX)) > len(BOX)
    return BOX if has_most_pencils or len(own) > len(BOX) else tuple(own)


def _ink_by_letter(letters: str, inks: Inks) -> dict[str, str]:
    """Give each letter of a drawing the ink nearest to its pencil, and a new one while any is left.

    The commonest letter chooses first.
    """
    chosen: dict[str, str] = {}
    for letter, _ in Counter(letters.replace(".", "")).most_common():
        left = [ink for ink in inks if ink not in chosen.values()] or inks
        pencil = channels(LETTERS[letter])
        chosen[letter] = min(left, key=lambda ink: dist(channels(ink), pencil))
    return chosen


def _picture(layers: Sequence[Sequence[str]], inks: Inks) -> Picture:
    """Return the picture of a drawing's layers, in these inks or in one."""
    letters = "".join(row for rows in layers for row in rows)
    shape = (len(layers[0][0]), len(layers[0]), len(layers))[: 3 if layers[1:] else 2]
    if not inks:
        return Picture(shape, bytes(map(str.isupper, letters)))
    ink_of = _ink_by_letter(letters.lower(), inks)
    return _in_inks(shape, [ink_of.get(letter) for letter in letters.lower()])


def _in_inks(shape: tuple[int, ...], rgbs: Sequence[str | None]) -> Picture:
    """Return the picture whose cells have these colours, where None is blank."""
    used = sorted(set(filter(None, rgbs)))
    return Picture(shape, bytes(map([None, *used].index, rgbs)), palette_of(used))


def _from_drawings(drawings: Sequence[str], inks: Inks) -> list[Puzzle]:
    return [puzzle_of(_picture([drawing.split()], inks), NEVER) for drawing in drawings]


def _star(_model: Puzzle, inks: Inks) -> list[Puzzle]:
    picture = _picture([STAR.split()], inks)
    return [puzzle_of(replace(picture, shape=Hexagon((STAR_SIDE,) * 6)), NEVER)]


def _toadstool(model: Puzzle, inks: Inks) -> list[Puzzle]:
    picture = _picture([TOADSTOOL.split()[layer::3] for layer in range(3)], inks)
    has_counts = Kind.COUNTS in model.kinds
    return [
        puzzle_of(picture, NEVER, kind=model.clue_kind) if has_counts else puzzle_of(picture, NEVER)
    ]


def _boat(model: Puzzle, inks: Inks) -> list[Puzzle]:
    """Return a cover's puzzle with triangles, which are glued if the model's are.

    A model whose clues are glued, but which has no triangles, gets the animals.
    """
    if not model.has_triangles:
        return _from_drawings(ANIMALS, inks)
    picture = picture_from_rows(BOAT.split(), BLACK_WITH_CAPS)
    if inks:
        ink_of = _ink_by_letter(LETTERS_OF_BOAT_ROWS, inks)
        row_inks = [ink_of[letter] for letter in LETTERS_OF_BOAT_ROWS]
        rgbs = [
            BLACK_WITH_CAPS[colour].rgb.replace(BLACK, row_inks[cell // picture.shape[0]])
            if colour
            else None
            for cell, colour in enumerate(picture.cells)
        ]
        picture = _in_inks(picture.shape, rgbs)
    return [puzzle_of(picture, NEVER, kind=model.clue_kind)]


def _blotted_animals(_model: Puzzle, inks: Inks) -> list[Puzzle]:
    return list(map(_with_blots, _from_drawings(ANIMALS, inks)))


def _with_blots(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle in which the first number of a few lines is replaced by a blot."""
    blotted = {
        line: (line.clue[0]._replace(length=BLOTTED), *line.clue[1:])
        for line in puzzle.lines[BLOTTED_LINES]
        if line.clue
    }
    return replace(puzzle, clue_kind=BLOTS).with_clues(blotted)


# Each function makes the flat puzzles for a cover, given one of the book's. Of a puzzle's several
# kinds, the first in this table decides, and a kind that is not listed gets ordinary puzzles.
_EXAMPLES: dict[Kind, Callable[[Puzzle, Inks], list[Puzzle]]] = {
    Kind.TRIDDLER: _star,
    Kind.BLOTS: _blotted_animals,
    Kind.TRIANGLES: _boat,
    Kind.GLUED: _boat,
}
