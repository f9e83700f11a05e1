"""Files keep blots, triangles and triddlers, or refuse them by name."""

import random
from dataclasses import replace

import pytest
from layouts import CLEAR, GUESSED
from samples import CASES
from slow_kinds import blotted, small_puzzle

from satgram import Puzzle, SatgramError, check, parse, read, serialize
from satgram.formats import FORMAT_NAMES, entries
from satgram.model.glued import GLUED

HOLDERS = {
    "blots": {"xml", "json"},
    "glued": {"g", "grid", "json"},
    "half cells": {"g", "json"},
    "triddler": {"g", "xml", "json"},
}
CAPS = "#d\n 1:* black\n /:a white/black <<\n /:b black/white >>\n"


def meaning(puzzle):
    """Return a puzzle's shape and rules with inks as rgb, since formats renumber the inks."""
    rgbs = [rgb for _, rgb in puzzle.palette]
    rules = (puzzle.clue_kind.rule(line.clue) for line in puzzle.lines)
    return puzzle.shape, [[(rgbs[ink], *rest) for ink, *rest in rule] for rule in rules]


@pytest.mark.parametrize("kind", HOLDERS)
def test_a_format_keeps_the_puzzle_or_refuses_it_by_name(kind):
    held = set()
    for seed in range(60):
        puzzle = replace(small_puzzle(kind, seed), given=None)
        if puzzle.has_hidden_clues or not any(line.clue for line in puzzle.lines):
            continue
        for format in FORMAT_NAMES:
            if format not in HOLDERS[kind]:
                with pytest.raises(
                    SatgramError, match="|".join(kind.label for kind in puzzle.kinds)
                ):
                    serialize(puzzle, format)
                continue
            try:
                written = serialize(puzzle, format)
            except SatgramError:
                continue  # It was refused for something else, such as colour or a third axis.
            [found] = parse(written.data)
            assert meaning(found) == meaning(puzzle), (format, seed)
            if found.goal:
                rgbs = [[p.palette[c].rgb for c in p.goal.cells] for p in (found, puzzle)]
                assert rgbs[0] == rgbs[1]
            held.add(format)
    assert held == HOLDERS[kind]


@pytest.mark.slow
@pytest.mark.parametrize("layout", CLEAR | GUESSED)
def test_typed_blots_are_read_or_the_doubt_is_named(layout):
    for seed in range(12):
        rng = random.Random(seed)
        width, height = rng.sample(range(4, 9), 2)
        picture = ["".join(rng.choices("#.", k=width)) for _ in range(height)]
        puzzle = blotted(Puzzle.from_picture(picture), 0.4, rng)
        axes = (
            [["?#"] if clue == ["?"] else clue for clue in axis]
            for axis in (puzzle.rows, puzzle.columns)
        )
        [found] = entries((CLEAR | GUESSED)[layout](*axes) + "\n")
        is_quoted = layout in ("python", "javascript", "object", "dict", "spread out", "c arrays")
        if layout in CLEAR and not is_quoted and not layout.startswith("json"):
            assert found.clues == puzzle.clues
        elif isinstance(found, Puzzle) and found.clues != puzzle.clues:
            assert f"{width} wide and {height} high" in found.warning.partition("also fits")[2]


def test_blots_in_colour():
    [typed] = parse("Rows\n?r 1b\n1r ?b\nColumns\n2r\n?r ?b\n1b\n")
    assert typed.rows == [[["?", "r"], [1, "b"]], [[1, "r"], ["?", "b"]]]
    assert check(typed).solutions[0].rows() == ["rrb", "rb."]


def test_a_blot_in_a_link():
    assert parse("https://puzz.link/p?nonogram/3/1/1g1.1")[0].rows == [[1, "?"]]


@pytest.mark.parametrize(
    "form",
    [
        "Rows\n{}\n1\nColumns\n2\n1\n",
        "rows = [[{}], [1]]\ncolumns = [[2], [1]]\n",
        "2 2\n{}\n1\n2\n1\n",
        ": rows\n{}\n1\n: columns\n2\n1\n",
        "x = [[{}], [1]]\ny = [[2], [1]]\n",
    ],
)
def test_a_lone_question_mark_is_refused_and_each_meaning_can_be_written(form):
    with pytest.raises(SatgramError, match=r"\?# for the one block, or \?\* for a hidden clue"):
        parse(form.format("?"))
    assert parse(form.format("?#"))[0].rows == [["?"], [1]]
    assert parse(form.format("?*"))[0].rows == [None, [1]]


def test_a_lone_zero_in_xml_is_what_the_totals_leave_it():
    def rows_of(rows, columns, attribute=""):
        text = "".join(
            f'<clues type="{axis}">'
            + "".join(f"<line><count{attribute}>{n}</count></line>" for n in lengths)
            + "</clues>"
            for axis, lengths in (("rows", rows), ("columns", columns))
        )
        return parse(f"<puzzle>{text}</puzzle>")[0].rows

    assert rows_of([0, 1], [2, 1]) == [["?"], [1]]
    assert rows_of([0, 2], [1, 1]) == [[], [2]]
    assert rows_of([0, 1], [0, 1], ' color="black"') == [["?"], [1]]
    with pytest.raises(SatgramError, match="any length, or an empty clue"):
        rows_of([0, 1], [0, 1])


@pytest.mark.parametrize(
    ("name", "picture"),
    [("glued-triangles.g", "◢◼◤\n"), ("triangle-grid.txt", "◢◼◣\n◼.◼\n")],
)
def test_glued_triangles(name, picture):
    [puzzle] = read(CASES / name)
    [solution] = check(puzzle).solutions
    assert puzzle.clue_kind == GLUED
    assert serialize(replace(puzzle, goal=solution), "grid").data.decode() == picture


def test_triangles_as_colours_keep_their_shapes():
    [puzzle] = parse(serialize(read(CASES / "triangles.g"), "g").data)
    rgbs = ["#ffffff/#000000", "#000000\\#ffffff", "#ffffff\\#000000", "#000000/#ffffff"]
    assert [puzzle.palette[ink].rgb for ink in check(puzzle).solutions[0].cells] == rgbs


@pytest.mark.parametrize(
    "text",
    ["◢■ \n ■ \n ◥◣\n", "\n  ◢■\n   ■\n   ◥◣\n\n", "◢#.\n.#.\n.◥◣", "◢ # .\n. # .\n. ◥ ◣"],
)
def test_a_drawing_with_triangles(text):
    assert parse(text)[0].goal.rows() == ["d#.", ".#.", ".qb"]


def test_each_format_reads_the_lines_of_a_triddler_its_own_way():
    """Both files describe the triddler whose rows are abc and def."""
    g = "#t\n#d\n" + "".join(f" {ink}:{ink} #00000{ink}\n" for ink in "abcdef")
    for line in "abc", "def", "eda", "fcb", "cfe", "bad":
        g += ":\n" + " ".join(f"1{ink}" for ink in line) + "\n"
    xml = "".join(f'<color name="{ink}" char="{ink}">00000{ink}</color>' for ink in "abcdef")
    sides = "topleft abc, bottomleft def, bottom ade, bottomright bcf, topright cfe, top bad"
    for side, line in map(str.split, sides.split(",")):
        counts = "".join(f'<count color="{ink}">1</count>' for ink in line)
        xml += f'<clues type="{side}"><line>{counts}</line></clues>'
    for text in g, f'<puzzle type="triddler">{xml}</puzzle>':
        assert [found.rows() for found in check(parse(text)[0]).solutions] == [["abc", "def"]]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("#T\n: a\n1\n: b\n1\n: c\n1\n", "each of six sides", 6),
        ("#t\n" + ":\n1\n" * 5 + ":\n:\n", "do not close a hexagon", 2),
        ("#d\n a:a white/black <\n:\n1a\n:\n1a\n:\n", "two of < and >", 2),
        ("#d\n a:a white/blak\n:\n1a\n:\n1a\n:\n", "two known colours", 2),
        ("#d\n a:a white/black >>\n:\n1a\n:\n1a\n:\n", "does not look like its marks", 1),
        (CAPS + " c:c white\\black\n:\n1\n:\n1\n:\n", "does not look like its marks", 1),
        (CAPS + ":\n/1/\n:\n1\n:\n", "its length includes its caps", 6),
        (CAPS + ":\n\\2\n:\n1\n:\n", "between the palette's caps", 6),
        ("◢ ■ ◣\n■ ■ ■\n", "only gaps", None),
        ("◢r◣\nrrr\n", "'r' is not a cell", 1),
        ("◢■\n\t■\n", "a tab", 2),
        ("Rows\n1 0 1\n1\nColumns\n2\n0\n1\n", "write ? for a blot", 2),
        ("Rows\n??\nColumns\n1\n", "not a block", 2),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause, line):
    error = next(entries(text))
    assert (cause in error.cause, error.line) == (True, line), error


def test_a_triddler_takes_marks_for_just_its_own_cells(cli, saved):
    image = r"/X..\ /..X.X\ \X..../ \.X./"
    [puzzle] = parse(
        f'<puzzle type="triddler"><solution><image>{image}</image></solution></puzzle>'
    )
    result = cli(
        "convert", saved(puzzle), "--given", "-", "--json", input=" #??\n?????\n?????\n ?#?"
    )
    assert result.records[0]["given"] == [".#??.", "?????", "?????", ".?#?."]
    result = cli("solve", saved(puzzle), "--given", "-", input="#?\n?????\n?????\n?#?")
    assert (result.exit_code, "row 1 of the picture has 2 cells" in result.stderr) == (2, True)
