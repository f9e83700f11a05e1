"""A layout that was guessed is never said to have no solution, and is never stored."""

from pathlib import Path

import pytest

from satgram import Puzzle, SatgramError, pack, parse, serialize, solutions
from satgram.formats import entries

# Both fit only with the height first, and nothing but that shows it.
SOLVABLE = "2 3\n3\n1\n2\n1\n1\n"
UNSOLVABLE = "3 4\n4\n2\n1 1\n3\n3\n1\n1\n"
JUDGES = ["solve", "check", "count", "grade", "hint", "diagnose"]


@pytest.mark.parametrize("command", JUDGES)
def test_no_command_says_no_solution_of_a_guess(cli, command):
    Path("guess.txt").write_text(UNSOLVABLE)
    Path("marks.txt").write_text("#???\n????\n????\n")
    for options in [], ["--given", "marks.txt"]:
        result = cli(command, "guess.txt", *options)
        assert (result.exit_code, result.stdout) == (2, "")
        assert "the size on line 1 does not say which side is the width" in result.stderr
    Path("certain.txt").write_text(UNSOLVABLE.replace("1 1\n", "1 1\n\n"))
    assert cli(command, "certain.txt").exit_code == 1


@pytest.mark.parametrize("presolve", [True, False])
def test_listing_the_solutions_of_a_guess_is_refused_if_there_are_none(presolve):
    with pytest.raises(SatgramError, match="which side is the width"):
        list(solutions(parse(UNSOLVABLE)[0], presolve=presolve))


@pytest.mark.parametrize("target", ["json", "pack"])
def test_a_guess_is_solved_but_not_converted(cli, target):
    Path("guess.txt").write_text(SOLVABLE)
    assert cli("solve", "guess.txt").exit_code == 0
    result = cli("convert", "guess.txt", "--to", target, "-o", "out")
    assert (result.exit_code, Path("out").exists()) == (2, False)
    assert "put a blank line between the rows and the columns" in result.stderr
    Path("guess.mk").write_text(SOLVABLE)
    assert cli("convert", "guess.mk", "--to", target).exit_code == 0


def test_the_library_packs_no_guess():
    with pytest.raises(SatgramError, match="which side is the width"):
        pack(parse(SOLVABLE))


@pytest.mark.parametrize(
    "text",
    [
        "3\n1\n\n2\n1\n1\n",
        "3\n1 1\n\n2\n1\n1\n",
        "Rows: 3; 1 1\nColumns: 2; 1; 1\n",
        "2 3\n\n3\n1\n\n2\n1\n1\n",
        ",2,1,1\n3,,,\n1,,,\n",
        "R2 B1\nB3\n\nR1 B1\nR1 B1\nB2\n",
        "2r 1b\n3b\n\n1r 1b\n1r 1b\n2b\n",
        "[29/12/26, 10:32:07] A. N.: Rows: 3; 1 1\n[29/12/26, 10:33:00] A. N.: Cols: 2; 1; 2\n",
        "12/29/26, 9:32 PM - me: rows\n3\n1\n12/29/26, 9:33 PM - me: columns\n2\n1\n1\n",
        "Rows\na) 3\nb) 1\nColumns\nA. 2\nB. 1\nC. 1\n",
        "final int[][] rows = new int[][]{{3}, {1}};\nuint8_t cols[][1] = {{2}, {1}, {1}};\n",
    ],
)
def test_a_layout_that_the_file_shows_is_certain(text):
    [puzzle] = parse(text)
    assert (puzzle.shape, puzzle.layout_doubt) == ((3, 2), "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2 2\n2\n1\n2\n1\n\n2 2\n1\n2\n1\n2\n", "line 1 ('2 2') and line 7 ('2 2') may be"),
        ("1\n1 1\n3\n2\n\n3\n2\n2\n", "line 1 ('1') may be a header"),
        ("1 1\n3\n3\n3\n3\n\n2\n1\n1\n", "may not end at line 5"),
        ("l 1\n1 1\n3\n\n2\n2\n2\n", "'l 1' on top may be a mistyped clue"),
        ("Box 3x2\n2\n2\n\n2\n2\n", "the title says 3x2"),
        ("Rows\n1\nColumns\n1\n--\n", "line 5 ('--') was not used"),
        ("Rows\n1\nColumns\nfirst: 1\n", "'first: 1' is neither a clue"),
        ("Rows\n1,3\n2,1\nColumns\n1,2\n2,1\n3,1\n", "how the row clues are divided"),
        ("int rows[3][1] = {{1}, {1}};\nint cols[1][1] = {{2}};\n", "calls for 3 row clues"),
        ("Rows\n1\nColumns\nA: 1\nC: 0\n", "numbered C is out of turn"),
        (",2,1,1\n3,,,\n1,,,\n,,,\n", "last row may be an empty clue or a margin"),
        ("Rows: 2; 1\nColumns: 2; 2\n", "how the row clues are divided"),
        ("Rows: 1 1 2,2 1\nColumns: 3 1 1 1\n", "how the row clues are divided"),
        ("Rows: ; 1 1; 3\nColumns: 2; 1; 2\n", "the first ; may follow an empty clue"),
        ("Rows\n2\n1 1\n1\n2\nColumns\n     1  3\n  1  2  1  1\n", "how the column clues"),
        ("width 2\nheight 3\n\nrows\n2\n1\n\ncolumns\n2\n1\n", "calls for 3 row clues"),
        ("DOG\n*.*\n***\n", "the first line was read as a row"),
        ("#.#\n\n###\n", "remove them if it is flat"),
    ],
)
def test_a_doubt_names_its_lines(text, said):
    [found] = entries(text)
    assert said in (str(found) if isinstance(found, SatgramError) else found.layout_doubt)


def test_naming_the_format_confirms_a_drawing():
    assert parse("rg\nb.\n")[0].layout_doubt
    assert not parse("rg\nb.\n", format="grid")[0].layout_doubt


def test_an_empty_last_column_survives_a_g_file():
    puzzle = Puzzle.from_picture(["#.", "#."])
    text = serialize(puzzle, "g").data.decode()
    unsized = text.replace("2 wide and 2 high, ending in 1 empty column, ", "")
    assert unsized.startswith("A nonogram, written by satgram\n")
    for written in text, text + "\n\n", text.rstrip(), unsized:
        [found] = parse(written)
        assert (found.clues, found.warning) == (puzzle.clues, "")
    with pytest.raises(
        SatgramError, match="says 2 wide and 2 high, but the clues make it 2 wide and 3"
    ):
        parse(text.replace(": columns", "\n: columns"))


def test_spare_blank_lines_in_a_tournament_file():
    top_row_empty = "1\n1\n\n2\n\n\n"
    spaced = parse(f"$1\n2\n1\n2\n1\n\n\n$2\n{top_row_empty}")
    assert [puzzle.shape for puzzle in spaced] == [(2, 2), (2, 2)]
    with pytest.raises(SatgramError, match="leave its size open"):
        parse(f"$7\n{top_row_empty}")
    # This very text is also the format's way to write a larger puzzle.
    larger = Puzzle.from_picture(["##.", "...", "..."])
    [doubted], [named] = (parse(f"$1\n{top_row_empty}", format=f) for f in (None, "tournament"))
    [written] = parse(serialize(larger, "tournament").data)
    assert doubted.clues == named.clues == written.clues == larger.clues
    assert [bool(one.layout_doubt) for one in (doubted, named, written)] == [True, False, False]
