"""This module draws colour puzzles and nearly finished boards. The benchmark reads them too.

Seeds below FIRST_UNTUNED take the fonts and palettes that the scanner was tuned on, and later ones
take others.
"""

from dataclasses import replace
from random import Random

from scenes import Style, drawn, photographed

from satgram import Puzzle, generate, walk_through
from satgram.model.picture import UNDECIDED

FIRST_UNTUNED = 1000
FONTS = ["black", "vera", "aileron"], ["sans", "italic", "serif", "typewriter"]
PALETTES = [
    [
        "#000000 #d62728 #1f77b4 #2ca02c #e69f00 #9467bd #8c564b #17becf",
        "#202020 #e41a1c #377eb8 #4daf4a #984ea3 #ff7f00 #a65628 #f781bf",
    ],
    [
        "#101010 #c81e1e #1e46c8 #14963c #f08c00 #8228b4 #00a0aa #e650a0",
        "#332288 #117733 #44aa99 #cc6677 #aa4499 #999933 #000000 #ee7733",
        "#003f5c #bc5090 #ff6361 #d99000 #488f31 #2f7bd9 #7a4b22 #7a3fd1",
    ],
]
COLOUR_STYLES = (
    Style(boxes="full", ruling="boxes", rule="#444444"),
    Style(boxes="round"),
    Style(digit=0.75),
    Style(boxes="full", ruling="tracks", paper="#f2ecdc"),
    Style(digit=0.75, ruling="boxes", rule="#aaaaaa"),
)
BOARD_STYLES = (
    Style(cross=0, rule="#000000"),
    Style(cross=0, ruling="tracks"),
    Style(),
    Style(cross=0, paper="#202430", ink="#eeeeee", rule="#777777"),
    Style(cross=0.1, ink="#203060", rule="#aab2c4"),
)


def colour_scene(seed):
    """Return a puzzle in two to eight inks, and a photograph of it in some style."""
    random, is_untuned = Random(seed), seed >= FIRST_UNTUNED
    inks, size = random.randint(2, 8), (random.randint(8, 16), random.randint(8, 16))
    [made] = generate(size, colors=inks, seed=seed)
    rgbs = random.sample(random.choice(PALETTES[is_untuned]).split(), inks)
    palette = {symbol: rgb for (symbol, _), rgb in zip(made.palette[1:], rgbs, strict=True)}
    puzzle = Puzzle.from_picture(made.goal.rows(), palette=palette)
    style = _varied(COLOUR_STYLES[seed % len(COLOUR_STYLES)], random, is_untuned)
    return puzzle, photographed(drawn(puzzle, style), seed)


def finished_scene(seed):
    """Return a puzzle whose marks are 80% of its solve, and a screenshot of it.

    With an even seed, the clues of the finished lines are hidden.
    """
    random = Random(seed)
    [puzzle] = generate((random.randint(8, 20), random.randint(8, 20)), seed=seed)
    steps = (hint.marks for hint in walk_through(puzzle))
    marks = next(one for one in steps if one.cells.count(UNDECIDED) <= 0.2 * puzzle.cell_count)
    puzzle = replace(puzzle, marks=marks)
    style = _varied(BOARD_STYLES[seed % len(BOARD_STYLES)], random, seed >= FIRST_UNTUNED)
    finished = random.choice(["", "struck", "dim"]) if seed % 2 else "hidden"
    return puzzle, drawn(puzzle, replace(style, finished=finished))


def _varied(style, random, is_untuned):
    font = random.choice(FONTS[is_untuned])
    return replace(style, font=font, cell=random.randint(30, 44), caption=False)


def with_inks_renamed(puzzle):
    """Return a puzzle's clues with its inks numbered in the order in which they first appear."""
    numbers = {}
    return [
        [[(length, numbers.setdefault(ink, len(numbers))) for length, ink in clue] for clue in axis]
        for axis in puzzle.clues
    ]
