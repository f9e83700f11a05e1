"""Small files in every format are read, clean or as people save them, and bad ones are refused."""

import codecs
import csv
import gzip
import subprocess
import sys

import pytest

from satgram.checker import fault_in, plain_impossibility
from satgram.formats import FORMAT_NAMES, entries, load, parse, parse_grid, read
from satgram.formats.tournament import number_of
from satgram.model.errors import SatgramError
from satgram.model.palette import palette_from_map
from satgram.model.puzzle import Puzzle

FLAG = Puzzle.from_picture(["#.###", ".....", "##..#"])
CORNER = Puzzle.from_picture(["#.", "##"])


def xml(rows, columns, head="", attributes=""):
    def clues(axis, lines):
        counts = ("".join(f"<count>{n}</count>" for n in line) for line in lines)
        return f'<clues type="{axis}">\n' + "".join(f"<line>{c}</line>\n" for c in counts)

    body = f"{clues('rows', rows)}</clues>\n{clues('columns', columns)}</clues>\n"
    return f"<puzzleset>\n<puzzle{attributes}>{head}\n{body}</puzzle>\n</puzzleset>\n"


ROWS, COLUMNS = [[1, 3], [], [2, 1]], [[1, 1], [1], [1], [1], [1, 1]]
FILES = {
    "non": "width 5\nheight 3\nrows\n1,3\n0\n2,1\ncolumns\n1,1\n1\n1\n1\n1,1\n",
    "xml": xml(ROWS, COLUMNS),
    "json": f'{{"rows": {ROWS},\n "columns": {COLUMNS}}}\n',
    "g": "a flag\n: rows\n1 3\n\n2 1\n: columns\n1 1\n1\n1\n1\n1 1\n: end\n",
    "mk": "3 5\n1 3\n0\n2 1\n#\n1 1\n1\n1\n1\n1 1\n",
    "nin": "5 3\n1 3\n0\n2 1\n1 1\n1\n1\n1\n1 1\n",
    "cwd": "3\n5\n1 3\n0\n2 1\n\n1 1\n1\n1\n1\n1 1\n",
    "letters": "AC 0 BA\nAA A A A AA\n",
    "lists": f"x = {ROWS}\ny = {COLUMNS}\n",
    "tournament": "$1\n2\n1\n1\n2\n",
    "tatham": "5x3:1.1/1/1/1/1.1/1.3//2.1\n",
    "puzzlink": "https://puzz.link/p?nonogram/5/3/111g1g1g1131j12g\n",
    "pbm": "P1\n# a flag\n5 3\n1 0 1 1 1\n00000\n11001\n",
    "grid": "#.###\n.....\n##..#\n",
}
NON = FILES["non"]
SAVES = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip twice": lambda text: gzip.compress(gzip.compress(text.encode())),
    "title on top": lambda text: f"My first puzzle\n{text}",
    "comment on top": lambda text: f"# from a magazine\n\n{text}",
}


def words(puzzle):
    return [[puzzle.clue_text(clue) for clue in axis] for axis in puzzle.clues]


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("name", FORMAT_NAMES)
def test_every_format_is_read_however_it_was_saved(name, save):
    for wanted in (None, name):
        (puzzle,) = parse(SAVES[save](FILES[name]), format=wanted)
        assert puzzle.clues == (CORNER if name == "tournament" else FLAG).clues


@pytest.mark.parametrize(
    "text",
    [
        NON.upper(),
        NON.replace("\n", "\n\n"),
        *(NON.replace(",", separator) for separator in (" ", "\t", ";", ", ")),
        *(NON.replace("\n0\n", f"\n{empty}\n") for empty in ("", "[]", "[0]")),
        NON.replace("width ", "Width: ").replace("height ", "height = "),
        NON.replace("\n", ",,\n"),
        "Rows:\n1 3\n0\n2 1\n\nColumns:\n1 1\n1\n1\n1\n1 1\n",
        "5x3 flag\nColumn clues:\n[1, 1]\n1\n1\n1\n1 1\nRow clues:\n1 3\n0\n2 1",
        "rows 3\n1,3\n0\n2,1\ncolumns 5\n1,1\n1\n1\n1\n1,1\n",
        "rows 3\ncolumns 5\nmaxrule 2\n" + NON.partition("height 3\n")[2],
        NON + "saved\n1????\n?????\n?????\nsomething else\n",
        "width 5\nheight 3\ngoal\n10111\n00000\n11001\n",
        "ac 0 ba\naa a a a aa",
        "AC,0,BA\nAA; A; A; A; AA",
        "AC 0 BA\n\nAA A A A AA",
        'y = "AA A A A AA"\nx = "AC 0 BA"',
        "Rows: AC 0 BA\nColumns: AA A A A AA",
        f"{ROWS}\n{COLUMNS}",
        f"x = [\n  [1, 3],\n  [0],\n  [2, 1],\n]\n\ny = {COLUMNS};",
        f'{{"Rows": {ROWS}, "COLS": {COLUMNS}, "seed": {2**64}, "title": null}}',
        f'[{{"rows": {ROWS}, "columns": {COLUMNS}, "width": 5, "height": "3"}}]',
        f'{{"hints": {{"row": {ROWS}, "column": {COLUMNS}}}}}',
        f'{{"ver": {ROWS}, "hor": {COLUMNS}}}',
        '{"solutionGrid": [[1,0,1,1,1], [0,0,0,0,0], [1,1,0,0,1]]}',
        "<puzzleset><puzzle><solution><image>|X.XXX|\n|.....| |XX..X|</image></solution>"
        "</puzzle></puzzleset>",
        xml(ROWS, COLUMNS, '<solution type="saved"><image>|??[X.]??|</image></solution>'),
        FILES["nin"].replace("\n0\n", "\n\n"),
        FILES["cwd"].replace("\n0\n", "\n\n"),
        "http://example.org/p.html?nonogram_edit/v:/5/3/111g1g1g1131j12",
        b"P4 5 3\n\xbf\x00\xcf",
    ],
)
def test_typed_variants_give_the_same_puzzle(text):
    (puzzle,) = parse(text)
    assert (puzzle.clues, puzzle.palette, puzzle.given) == (FLAG.clues, FLAG.palette, None)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("", "empty", None),
        ("Dear diary, 1 thing.", "none of the known formats", None),
        (b"\x89PNG\0\0", "NUL", None),
        (gzip.compress(NON.encode())[:-9], "cut short", None),
        ("<!DOCTYPE html><html></html>", "web page", None),
        (NON.replace("2,1\n", ""), "3 row clues, but the file has 2", 3),
        (NON.replace("1,3", "1.3"), "'1.3' is not a block", 4),
        (NON.replace("1,3", "1,\u0663"), "is not a block", 4),
        (NON.replace("1,3", "1,0,3"), "must stand alone", 4),
        (NON.replace("1,3", "1,3;2"), "mixed", 4),
        (NON.replace("1,3", "9" * 5000), "9 digits", 4),
        (NON + NON, "====", 15),
        (NON + 'goal "101"', "goal has 3 cells", 13),
        ("rows\n1\n\n1\ncolumns\n2", "blank line may be a clue", 3),
        ("rows\n1\nl\ncolumns\n2", "neither a clue nor", 3),
        ("FLAG\nAC 0 BA\nAA A A A AA", "this has 3", 1),
        ("AC 0 BA\nAA A 4 A AA", "'4' is not a clue", 2),
        ("AC 0\nBA\nAA A A\nA AA", "do not add up", 1),
        ("x = [[1], [__import__]]\ny = [[1]]", "not a whole number", 1),
        ("$1\n2\n1\n1", "line may be missing", 1),
        ("$1\n1\n\n\n1\n\n\n\n", "leave its size open", 1),
        ("$1\n1\nx\n", "not a whole number", 3),
        ("5x3#1234", "seed", 1),
        ("2x2:1/1/1", "needs 4 clues", 1),
        ("2x2:1/1/1/1,Az", "exactly 4 cells", 1),
        ("pzprv3\nnonogram\n1\n1", "saved games", None),
        (xml([[1]], [[1]], attributes=' type="hexagons"'), "hexagons", 2),
        (xml([[1]], [[1]]).replace("<count>1</count>", "1"), "only <count>", 4),
        ("<puzzleset>\n<puzzle>", "not valid XML", 2),
        ('{"satgram": 3, "rows": [[1]], "columns": [[1]]}', "version 3", None),
        ('{"rows": [[1]], "columns": [[1]], "width": 2}', "width is 2", None),
        ('{"rows": [[1]], "rows": [[2]], "columns": [[1]]}', "twice", 1),
        ('{"rows": [[1]],\n "columns": [[1]],}', "not valid JSON", 2),
        (b"P4 8 1\r\n\x0a", "CR LF", None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause, line):
    error = next(entries(text, source="sent.txt"))
    assert isinstance(error, SatgramError)
    assert cause in error.cause
    assert (error.source, error.line) == ("sent.txt", line)


@pytest.mark.parametrize(
    ("good", "bad", "divider", "line"),
    [
        ("rows\n1\ncolumns\n1\n", "rows\n1.5\ncolumns\n1\n", "====\n", 7),
        ('{"rows": [[1]], "columns": [[1]]}\n', '{"rows": [[1\n', "", 2),
        ("A\nA\n", "A\n", "\n", 4),
        ("[[1]]\n[[1]]\n", "[[1]\n[[1]]\n", "\n", 4),
        ("$1\n1\n1\n", "$2\n1\n!\n", "", 6),
        ("1:1/1\n", "1:1\n", "", 2),
        ("?nonogram/1/1/11\n", "?nonogram/1/1/1!\n", "", 2),
    ],
)
def test_a_bad_puzzle_does_not_hide_the_others(good, bad, divider, line):
    first, error, last = entries(divider.join([good, bad, good]))
    assert words(first) == words(last) == [["1"], ["1"]]
    assert error.line == line


@pytest.mark.parametrize(
    "text",
    [
        "color g #008000\ncolor u #123456\ncolor b #0000ff\nwidth 3\nheight 1\n"
        'rows\n2g,1b\ncolumns\n1g\n1g\n1b\ngoal "ggb"',
        "color green 008000 g\ncolor blue 0000FF b\n"
        "rows\ngreen 2 blue 1\ncolumns\ngreen 1\ngreen 1\nblue 1",
        "#D\n 0:  white\n 1:g #008000\n z:b #0000FF sky\n:\n2 1z\n:\n1\n1\n1z\n:\n",
        '<puzzleset><puzzle defaultcolor="g"><color name="g" char="g">008000</color>'
        '<color name="sky" char="b">00f</color><solution><image>|ggb|</image></solution>'
        "</puzzle></puzzleset>",
    ],
)
def test_colour_dialects(text):
    (puzzle,) = parse(text)
    assert words(puzzle) == [["2g 1b"], ["1g", "1g", "1b"]]
    assert puzzle.palette == palette_from_map({"g": "#008000", "b": "#0000ff"})
    assert (puzzle.goal and str(puzzle.goal)) == ("ggb" if "ggb" in text else None)


def test_undeclared_letters_get_distinct_colours_and_x_is_never_an_ink():
    (puzzle,) = parse("rows\n1x,1a,1\ncolumns\n1x\n1a\n1")
    assert words(puzzle)[0] == ["1b 1a 1#"]
    assert len({rgb for _, rgb in puzzle.palette}) == 4


def test_credits_are_text():
    head = 'title "The "Caf\xe9""\nby R&D\ncopyright "&copy; nobody"\n'
    (puzzle,) = parse((head + NON).encode("cp1252"))
    assert (puzzle.title, puzzle.author, puzzle.copyright) == (
        'The "Caf\xe9"',
        "R&D",
        "\xa9 nobody",
    )
    credits = "<puzzleset><title>Set</title><copyright>&copy; &lt;all&gt;</copyright>"
    doctype = '<!DOCTYPE pbn SYSTEM "absent.dtd">'
    (puzzle,) = parse(doctype + FILES["xml"].replace("<puzzleset>", credits))
    assert (puzzle.title, puzzle.copyright) == ("", "\xa9 <all>")


def test_given_cells():
    assert parse("2:1/1/1/1,bBa")[0].given.rows() == ["?.", "?#"]
    start = '{"rows": [[1], [1]], "columns": [[1], [1]], "content": '
    assert parse(start + "[0, -1, 0, 1]}")[0].given.rows() == ["?.", "?#"]
    (finished,) = parse(start + "[1, -1, -1, 1]}")
    assert (finished.given, finished.goal.rows()) == (None, ["#.", ".#"])


def test_tournament_solutions_numbers_and_blank_last_rows():
    first, second = parse("$1\n1\t0\n1\t1\n$70\n1\n\n1\n\n")
    assert (first.goal, words(second)) == (CORNER.goal, [["1", "0"], ["1", "0"]])
    assert (number_of(first, 1), number_of(second, 2)) == (1, 70)
    assert words(parse("$1\n1\n\n1\n")[0]) == words(second)


def test_faults_reported_in_other_programs():
    (gap,) = parse("rows\n1a,1b\n0\n1b\ncolumns\n1a,1b\n0\n1b")
    assert fault_in(gap, parse_grid(b"a.b\n...\nb..", gap.palette).cells) is None
    (touching,) = parse("rows\n1a,2b\n1a,1a\ncolumns\n2a\n1b\n1b,1a")
    assert fault_in(touching, parse_grid(b"abb\na.a", touching.palette).cells) is None
    for empty in ("[0]", "[]"):
        (puzzle,) = parse(f'{{"rows": [{empty}, [2], [1]], "columns": [[2], [1]]}}')
        assert puzzle.clues == Puzzle.from_picture(["..", "##", "#."]).clues
    assert parse("BB\nA A 0 A A")[0].clues == Puzzle.from_picture(["##.##"]).clues
    assert "rows total 4 but the columns total 5" in plain_impossibility(parse("B AA\nB A B")[0])


def test_a_wrong_goal_and_an_overlong_clue_are_left_for_the_caller_to_report():
    (puzzle,) = parse('rows\n7\ncolumns\n1\n0\ngoal "01"')
    assert (words(puzzle), str(puzzle.goal)) == ([["7"], ["1", "0"]], ".#")


def test_sources(tmp_path):
    (tmp_path / "flag.xml").write_text(NON)
    assert read(tmp_path / "flag.xml")[0].clues == FLAG.clues
    for name in ("tatham", "puzzlink"):
        assert read(FILES[name].strip())[0].clues == FLAG.clues
    with pytest.raises(SatgramError, match="nothing is downloaded"):
        load("https://example.invalid/flag.non")
    for path in (tmp_path, tmp_path / "absent", "a\0b"):
        with pytest.raises(SatgramError, match="cannot read"):
            load(path)
    with pytest.raises(SatgramError, match="no format 'doc'"):
        parse(NON, format="doc")


def test_grids():
    assert parse_grid(b"\n#x? \r\n.X#\n\n").rows() == ["#.?", "..#"]
    assert parse_grid(b"#.\n\n\n?#\n").rows() == [["#."], ["?#"]]
    for data, line in (b"##\n#", 2), (b"\n#o", 2), (b"#\n#\n\n#", 4), (b" \n", None):
        with pytest.raises(SatgramError) as caught:
            parse_grid(data, FLAG.palette, "marks")
        assert (caught.value.source, caught.value.line) == ("marks", line)


def test_a_plain_file_loads_no_heavy_module():
    script = f"import sys, satgram.formats as f; f.parse({NON!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"json", "gzip", "html", "lxml", "PIL", "satgram.formats.webpbn.format"} & {*loaded}


def test_real_files_have_the_expected_sizes_and_inks(shared):
    with open(shared / "puzzles" / "expected.tsv") as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if r["file"].startswith("formats/")]
    assert rows
    for row in rows:
        entry = list(entries(load(shared / "puzzles" / row["file"])))[int(row["index"]) - 1]
        assert (*entry.shape, entry.inks) == tuple(int(row[k]) for k in ("width", "height", "inks"))
        assert entry.goal is None or fault_in(entry, entry.goal.cells) is None


def test_real_tournament_answers_match_their_questions(shared):
    questions, answers = (
        read(shared / "puzzles" / "formats" / f"icga2020-{side}.txt")
        for side in ("question", "solution")
    )
    assert [puzzle.clues for puzzle in questions] == [puzzle.clues for puzzle in answers]
