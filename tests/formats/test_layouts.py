"""However two lists of clues are written, they are read rightly or the doubt is named."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layouts import CLEAR, GUESSED
from samples import CASES

from satgram import Puzzle, SatgramError, Verdict, check, parse
from satgram.formats import entries
from satgram.formats.clues import lengths

SAMPLE = Puzzle.from_picture(["###.#..", "#....##", "..###.#", "##.####", ".#.#..#"])


@st.composite
def puzzles(draw):
    width, height = draw(st.lists(st.integers(3, 12), min_size=2, max_size=2, unique=True))
    chance, density = random.Random(draw(st.integers())), draw(st.sampled_from([0.3, 0.5, 0.8]))
    cells = ["#", *(".#"[chance.random() < density] for _ in range(width * height - 1))]
    chance.shuffle(cells)
    return Puzzle.from_picture(["".join(cells[y * width :][:width]) for y in range(height)])


def written(layout, puzzle):
    return (CLEAR | GUESSED)[layout](lengths(puzzle, 0), lengths(puzzle, 1)) + "\n"


@pytest.mark.parametrize("layout", CLEAR)
@settings(max_examples=25)
@given(puzzle=puzzles())
def test_a_clear_layout_is_read(layout, puzzle):
    assert [found.clues for found in parse(written(layout, puzzle))] == [puzzle.clues]


@pytest.mark.parametrize("layout", GUESSED)
@settings(max_examples=40)
@given(puzzle=puzzles())
def test_a_guess_is_right_or_names_the_right_reading(layout, puzzle):
    [found] = entries(written(layout, puzzle))
    right_reading = f"{puzzle.width} wide and {puzzle.height} high"
    if isinstance(found, SatgramError):
        assert right_reading in found.cause or layout == "first clue beside the heading"
    elif found.clues != puzzle.clues:
        # The text is also a puzzle in the usual layout, which keeps its meaning.
        assert right_reading in found.warning.partition("it also fits")[2]


@pytest.mark.parametrize("layout", [name for name in GUESSED if name != "spaces"])
def test_an_ordinary_puzzle_is_read_in_each_guessed_layout(layout):
    [found] = parse(written(layout, SAMPLE))
    assert found.clues == SAMPLE.clues
    assert found.warning or layout == "first clue beside the heading"


@pytest.mark.parametrize("layout", [*CLEAR, "two blocks", "commas", "height first"])
def test_a_typo_is_left_for_diagnose(layout):
    typo = SAMPLE.with_clues({SAMPLE.lines[0]: SAMPLE.lines[3].clue})
    [found] = parse(written(layout, typo))
    result = check(found)
    assert result.verdict is Verdict.NONE
    if layout != "height first":
        assert found.clues == typo.clues
    if found.layout:
        assert f"was read {found.layout}" in result.message


def test_two_readings_that_fit_are_both_named():
    with pytest.raises(SatgramError, match=r"2 wide and 2 high; or as cwd, 1 wide and 1 high"):
        parse("1\n1\n\n1\n1\n")


def test_a_named_format_is_not_guessed_at():
    [found] = parse((CASES / "height-first.txt").read_bytes(), format="nin")
    assert (found.shape, found.warning) == ((4, 5), "")


def test_a_missing_numbered_line_is_reported():
    with pytest.raises(SatgramError, match="line 3: the clue numbered 3 is out of turn"):
        parse("Rows\n1: 1\n3: 1\nColumns\n1: 2\n")


@pytest.mark.parametrize(
    ("text", "rows", "title"),
    [
        ("###\n.#.\n", ["###", ".#."], ""),
        ("# # #\n. # .\n", ["###", ".#."], ""),
        ("XX.\n.X.\n", ["##.", ".#."], ""),
        ("#x\n##\n", ["#.", "##"], ""),
        ("Heart\n#####\n.###.\n", ["#####", ".###."], "Heart"),
        ("# a cup\n#.#\n###\n", ["#.#", "###"], ""),
        ("rrb\nr.b\n", ["rrb", "r.b"], ""),
        ("rrb\nrbb\n", ["rrb", "rbb"], ""),
        ("101\n011\n", ["#.#", ".##"], ""),
        ("1,0,1\n0,1,1\n1,1,1\n", ["#.#", ".##", "###"], ""),
        ("##\n#.\n\n#.\n..\n", [["##", "#."], ["#.", ".."]], ""),
    ],
)
def test_a_drawing_is_the_puzzle_with_that_goal(text, rows, title):
    [found] = parse(text)
    assert (found.goal.rows(), found.title) == (rows, title)
    assert found.clues == Puzzle.from_picture(found.goal).clues


@pytest.mark.parametrize(
    ("text", "cause"),
    [("####\n#.\n.#\n", "2 cells"), ("#?\n.#\n", "undecided"), ("Hello\n", "known formats")],
)
def test_what_is_no_drawing(text, cause):
    with pytest.raises(SatgramError, match=cause):
        parse(text)


def test_mutated_and_truncated_files_give_a_puzzle_or_our_own_error():
    chance = random.Random(0)
    scraps = [b"", b"\n", b"\n\n", b"0", b"9" * 30, b"rows", b"\xb2", "\u0663".encode()]
    scraps += [bytes([byte]) for byte in b' \t,;:=#"[](){}|/-.x\0']
    samples = [written(layout, SAMPLE).encode() for layout in CLEAR | GUESSED]
    for data in samples + [file.read_bytes() for file in sorted(CASES.iterdir())]:
        for _ in range(40):
            mutant = bytearray(data[: chance.choice([None, None, chance.randrange(len(data))])])
            for _ in range(chance.randint(1, 3)):
                at = chance.randrange(len(mutant) + 1)
                mutant[at : at + chance.choice([0, 1, 4])] = chance.choice(scraps)
            found = list(entries(bytes(mutant)))
            assert found
            assert all(isinstance(entry, Puzzle | SatgramError) for entry in found)
