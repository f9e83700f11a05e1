"""However two lists of clues are written, they are read rightly or the doubt is named."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layouts import CLEAR, GUESSED
from samples import CASES

from satgram import Puzzle, SatgramError, Verdict, check, parse
from satgram.formats import entries
from satgram.formats.common.clues import lengths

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


@pytest.mark.slow
@pytest.mark.parametrize("layout", CLEAR)
@settings(max_examples=25)
@given(puzzle=puzzles())
def test_a_clear_layout_is_read(layout, puzzle):
    assert [found.clues for found in parse(written(layout, puzzle))] == [puzzle.clues]


@pytest.mark.slow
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
    is_shown = layout in (
        "commas",
        "semicolons",
        "slashes",
        "bars",
        "first clue beside the heading",
    )
    assert bool(found.warning) != is_shown


@pytest.mark.parametrize("layout", [*CLEAR, "two blocks", "commas", "height first, with a gap"])
def test_a_typo_is_left_for_diagnose(layout):
    typo = SAMPLE.with_clues({SAMPLE.lines[0]: SAMPLE.lines[3].clue})
    [found] = parse(written(layout, typo))
    result = check(found)
    assert result.verdict is Verdict.NONE
    assert found.clues == typo.clues
    if found.layout:
        assert f"was read {found.layout}" in result.message


def dressed(layout, puzzle, chance):
    """Return the lines of a puzzle's file in a layout, perhaps with a title and comments."""
    top = chance.choice(["", "", "My boat\n", "# from a book\n", "// 1\nPuzzle 12\n\n"])
    end = "" if "json" in layout or layout == "g" else chance.choice(["", "# the end\n"])
    return (top + written(layout, puzzle) + end).split("\n")


@st.composite
def puzzles_with_empty_edges(draw):
    rows = draw(puzzles()).goal.rows()
    left, right, top, bottom = (draw(st.integers(0, 1)) for _ in range(4))
    rows = ["." * left + row + "." * right for row in rows]
    empty = ["." * len(rows[0])]
    return Puzzle.from_picture(empty * top + rows + empty * bottom)


@pytest.mark.slow
@pytest.mark.parametrize("layout", CLEAR | GUESSED)
@settings(max_examples=30)
@given(puzzle=puzzles_with_empty_edges(), seed=st.integers())
def test_a_typed_puzzle_is_read_rightly_or_refused(layout, puzzle, seed):
    [found] = entries("\n".join(dressed(layout, puzzle, random.Random(seed))))
    if isinstance(found, SatgramError):
        assert layout in GUESSED
    elif found.clues != puzzle.clues:
        # The very same text is another puzzle in a usual layout.
        assert layout in GUESSED
        assert f"{puzzle.width} wide and {puzzle.height} high" in found.rival


@pytest.mark.slow
@pytest.mark.parametrize("layout", CLEAR | GUESSED)
@settings(max_examples=40)
@given(puzzle=puzzles_with_empty_edges(), seed=st.integers())
def test_a_stray_word_or_clue_is_never_passed_over(layout, puzzle, seed):
    chance = random.Random(seed)
    lines = written(layout, puzzle).split("\n")
    stray = chance.choice(["oops", "Total", "see note", "(unsure)", "x", "7", "1 2 1"])
    # A first line may be a title, and a comment may hold anything.
    first = next(at for at, line in enumerate(lines) if line and line[0] not in "#%")
    last = len(lines) - 2 if layout == "g" else len(lines) - 1
    at = chance.randint(first + 1, max(last, first + 1))
    is_free_text = at == first + 1 or re.search("^:|[#%`]|//", lines[at - 1])
    if is_free_text or chance.random() < 0.5:
        lines.insert(at, stray)
    else:
        lines[at - 1] += f" {stray}"
    found = list(entries("\n".join(lines)))
    if len(found) == 1 and isinstance(found[0], Puzzle) and found[0].clues == puzzle.clues:
        assert found[0].warning


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Size: 3x2\nRows\n2\n2\nColumns\n2\n2\n", "the size is '3x2', but the clues make it 2x2"),
        ("3 2\nRows\n2\n2\nColumns\n2\n2\n", "the clues make it 2x2"),
        ("Box 3x2\n2\n2\n\n2\n2\n", "the title says 3x2"),
        ('{"size": [3, 2], "rows": [[2], [2]], "columns": [[2], [2]]}', "the clues make it 2x2"),
        ('{"rows": 3, "rowClues": [[1]], "colClues": [[1]]}', "the height is 3"),
        ("Rows (sorted)\n1\nColumns\n1\n", "line 1 ('sorted')"),
        ("Rows\n1\nColumns: # right to left\n1\n", "another direction"),
        (": rows, bottom up\n1\n: columns\n1\n", "another direction"),
        ("rows = [[1], None, [1]]\ncols = [[1, 1]]\n", "'None' stands among the clues"),
        ("Rows\n1\nColumns\n1\n--\n", "line 5 ('--')"),
        ("width 1\n4\nheight 1\nrows\n1\ncolumns\n1\n", "line 2 ('4')"),
        ("Dog,,\n,1,n/a\n1,,\n0,,\n", "line 2: 'n/a' is not"),
        ("P1 2 1\n11\n01\n", "the size is 2x1, but there are 4 pixels"),
        ("# #\n## \n", "write . for a blank cell"),
        (".rR.\nRRRR\n", "r and R were read as two inks"),
        ("xXx\nXXX\n", "one of them may be blank"),
        ("BWB\nBBB\n", "no cell is blank"),
        ("DOG\n*.*\n***\n", "the first line was read as a row"),
        ("#.#\n\n###\n", "3D"),
    ],
)
def test_what_is_in_doubt_is_named(text, said):
    [found] = entries(text)
    assert said in (str(found) if isinstance(found, SatgramError) else found.warning)


def test_two_readings_that_fit_are_both_named():
    with pytest.raises(SatgramError, match=r"2 wide and 2 high; or as cwd, 1 wide and 1 high"):
        parse("1\n1\n\n1\n1\n")


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "check",
        "count",
        "grade",
        "hint",
        "diagnose",
        "check --no-presolve",
        "count --no-presolve",
    ],
)
def test_no_solution_is_a_refusal_while_another_layout_fits(cli, command):
    result = cli(*command.split(), "-", input="Rows: 1, 1\n1 1\nColumns\n1\n1\n2\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "there is no solution as labelled lists, 3 wide and 2 high, but" in result.stderr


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


@pytest.mark.slow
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


def test_an_x_belongs_to_a_size_only_between_its_numbers():
    clues = "1\n0\n\n1\n0\n"
    [joined], [stray] = entries(f"2 x 2\n{clues}"), entries(f"2\nx\n2\n{clues}")
    assert joined.rows == [[1], []]
    assert isinstance(stray, SatgramError)
