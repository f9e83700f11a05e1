"""Files that the first release wrote, in tests/data/released, still open whole."""

from dataclasses import replace

import pytest
from samples import BOX, ROOT

from satgram import Puzzle, decode, read
from satgram.formats.table import FORMATS, Feature

FOLDER = ROOT / "tests" / "data" / "released"
CREDITS = {"title": 'The "Café" & <co>', "author": "The satgram authors", "copyright": "MIT"}
PLAIN = replace(Puzzle.from_picture(["###.#", ".....", "..###", "##.#."]), **CREDITS)
SQUARE = Puzzle.from_picture(["##.", "...", "#.#"])
COLOUR = replace(
    Puzzle.from_picture(["rrb", "r.b"], palette={"r": "#cc0000", "b": "#0000cc"}), **CREDITS
)


def as_held(puzzle, format):
    dropped = {} if Feature.CREDITS in format.holds else dict.fromkeys(CREDITS, "")
    return replace(puzzle, goal=puzzle.goal if Feature.GOAL in format.holds else None, **dropped)


@pytest.mark.parametrize("format", [f for f in FORMATS if f.name != "grid"], ids=lambda f: f.name)
def test_each_format(format):
    puzzles = {"plain": SQUARE if format.square_only else PLAIN}
    if format.max_inks > 1:
        puzzles["colour"] = COLOUR
    if Feature.GIVEN_CELLS in format.holds:
        puzzles["given"] = PLAIN.with_given(["#????", "?????", "?????", "????."])
    for name, puzzle in puzzles.items():
        [found] = read(FOLDER / f"{name}.{format.name}")
        assert (found, found.warning) == (as_held(puzzle, format), "")


def test_a_box_with_a_hidden_clue():
    assert read(FOLDER / "box.json") == [BOX.with_clues({BOX.lines[1]: None})]


def test_a_cnf_is_still_decoded():
    cnf, model = ((FOLDER / name).read_text() for name in ("plain.cnf", "plain.model"))
    assert cnf.startswith("c satgram cnf 1\n")
    assert decode(cnf, model).solutions == (PLAIN.goal,)
