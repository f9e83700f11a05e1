import csv
import json
import os
import shutil
import subprocess

import pytest
from samples import AMBIGUOUS, BOX, COLOURED, ENDLESS, IMPOSSIBLE, ROSETTA_FILE, SATGRAM, TINY
from slow import fits

from satgram import Puzzle, __version__, read
from satgram.cli import COMMANDS
from satgram.kernel import COMPILED, instructions_in_use
from satgram.model.picture import picture_from_rows


@pytest.mark.parametrize("flags", [[], ["--no-presolve"], ["--backend", "minisat"]])
def test_the_rosetta_problems_are_solved(cli, flags):
    result = cli("solve", ROSETTA_FILE, "--json", *flags)
    assert result.exit_code == 0
    assert [record["index"] for record in result.records] == [1, 2, 3, 4]
    for puzzle, record in zip(read(ROSETTA_FILE), result.records, strict=True):
        assert fits(puzzle, picture_from_rows(record["solutions"][0]).cells)


def test_the_bundled_example_is_the_rosetta_file(cli):
    bundled = cli("solve", "--example", "--to", "grid").stdout
    assert bundled == cli("solve", ROSETTA_FILE, "--to", "grid").stdout
    assert bundled.startswith(".###....\n##.#....\n")


def test_a_pipe_gets_plain_cells_and_all_clues(cli, saved):
    lines = cli("solve", "-", input=saved(TINY).read_text()).stdout.splitlines()
    assert lines == [
        '- "Tiny" (4x3)',
        "# # . #   2 1",
        ". . . .   0",
        "# . # #   1 2",
        "1 1 1 1",
        "1     1",
    ]


def test_the_json_object_has_the_promised_fields(cli, saved):
    [record] = cli("check", saved(COLOURED).name, "--json").records
    assert record.pop("seconds") >= 0
    assert record == {
        **{"source": "puzzle.json", "index": 1, "title": "", "width": 3, "height": 2},
        **{"verdict": "unique", "solutions": [["abb", "a.a"]], "line_solvable": True},
        "palette": {"a": "#cc0000", "b": "#0000cc"},
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "puzzles", "status"),
    [
        ("solve", [AMBIGUOUS], 0),
        ("solve", [TINY, IMPOSSIBLE], 1),
        ("check", [TINY, BOX], 0),
        ("check", [AMBIGUOUS], 1),
        ("count", [AMBIGUOUS], 0),
        ("count", [IMPOSSIBLE], 1),
        ("check", [IMPOSSIBLE, ENDLESS], 3),
    ],
)
def test_exit_codes(cli, saved, command, puzzles, status):
    assert cli(command, saved(*puzzles), "--timeout", 0.5).exit_code == status


def test_a_malformed_file_costs_only_itself(cli, saved, tmp_path):
    (tmp_path / "bad.non").write_text("width 1\nheight 1\nrows\n1;!\ncolumns\n1\n")
    result = cli(
        "solve", "bad.non", "missing.non", saved(ENDLESS, TINY), "--json", "--timeout", 0.1
    )
    assert result.exit_code == 2
    assert [r["verdict"] for r in result.records] == ["error", "error", "timeout", "solved"]
    assert result.stderr.startswith("satgram: bad.non, line 4: ")
    assert len(result.stderr.splitlines()) == 2


def test_no_solution_names_the_line_and_points_to_diagnose(cli, saved):
    text = cli("solve", saved(IMPOSSIBLE).name).stdout
    assert "no solution: column 1 (clue 2) cannot be met" in text
    assert "satgram diagnose puzzle.json" in text


def test_index_picks_one_puzzle(cli):
    assert [r["width"] for r in cli("check", ROSETTA_FILE, "--index", 4, "--json").records] == [25]
    assert "holds 4 puzzles" in cli("check", ROSETTA_FILE, "--index", 5).stderr
    assert "--index" in cli("cnf", ROSETTA_FILE).stderr


def test_given_cells_pick_among_solutions(cli, saved, tmp_path):
    (tmp_path / "marks.txt").write_text("??x?\n????\n????\n")
    [record] = cli("check", saved(AMBIGUOUS), "--given", "marks.txt", "--json").records
    assert record["solutions"] == [["#..#", "#.#.", "##.."]]
    result = cli("check", saved(BOX), "--given", "marks.txt")
    assert result.exit_code == 2
    assert "marks.txt: the grid is 4x3, but the puzzle is 2x2x2" in result.stderr


def test_check_shows_where_and_both_solutions(cli, saved):
    assert "# . ? ?   1 1" in cli("check", saved(AMBIGUOUS), "--where").stdout
    assert cli("check", saved(AMBIGUOUS), "--show").stdout.count("[#]") == 4
    [record] = cli("check", saved(AMBIGUOUS), "--where", "--json").records
    assert record["common"] == ["#.??", "#.??", "##.."]


def test_a_count_cut_short_says_at_least(cli, saved):
    assert "at least 1 solution" in cli("count", saved(AMBIGUOUS), "--limit", 1).stdout
    assert ": 2 solutions" in cli("count", saved(AMBIGUOUS)).stdout


def test_a_wrong_goal_is_reported_and_not_trusted(cli):
    result = cli("solve", "-", "--json", input='{"rows":[[1]],"columns":[[1],[]],"goal":[".#"]}')
    assert result.records[0]["solutions"] == [["#."]]
    assert "the stored goal contradicts the clues" in result.stderr


def test_an_unknown_back_end_gets_the_list(cli):
    result = cli("solve", "--example", "--backend", "kissat")
    assert result.exit_code == 2
    assert "cadical, glucose, minisat" in result.stderr


@pytest.mark.parametrize("command", ["solve", "check", "count", "grade", "diagnose", "cnf"])
def test_a_hostile_title_stays_text(cli, saved, command):
    text = cli(command, saved(Puzzle.from_picture(["#"], title="\x1b[2Ja\np cnf 0 0\x9b"))).stdout
    assert "\x1b" not in text
    assert "\x9b" not in text
    assert "\np cnf 0 0" not in text


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("out.txt", b"##.#\n....\n#.##\n"),
        ("out.png", b"\x89PNG"),
        ("out.pdf", b"%PDF"),
        ("out.pbm", b"P1"),
        ("out.non", b'title "Tiny"'),
        ("out.json", b'{"satgram"'),
    ],
)
def test_solve_writes_the_format_of_the_suffix(cli, saved, tmp_path, name, start):
    assert cli("solve", saved(TINY), "-o", name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_solve_writes_tournament_solutions(cli):
    assert (
        cli("solve", "-", "--to", "tournament", input="$7\n2\n1\n1\n2\n").stdout
        == "$7\n1\t0\n1\t1\n"
    )


@pytest.mark.parametrize(
    ("command", "name"), [("convert", "old.nin"), ("render", "old.svg"), ("solve", "old.pbm")]
)
def test_a_refused_write_leaves_the_old_file(cli, saved, tmp_path, command, name):
    (tmp_path / name).write_text("precious")
    assert cli(command, saved(COLOURED, TINY), "-o", name).exit_code == 2
    assert (tmp_path / name).read_text() == "precious"
    assert sorted(os.listdir(tmp_path)) == [name, "puzzle.json"]


def test_an_interrupted_write_leaves_the_old_file(cli, saved, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "old.non").write_text("precious")
    monkeypatch.setattr(os, "fsync", interrupt)
    assert cli("convert", saved(TINY), "-o", "old.non").exit_code == 130
    assert (tmp_path / "old.non").read_text() == "precious"
    assert sorted(os.listdir(tmp_path)) == ["old.non", "puzzle.json"]


def test_convert_warns_of_what_it_drops(cli, saved):
    result = cli("convert", saved(TINY), "--to", "tatham")
    assert result.stdout == "4x3:1.1/1/1/1.1/2.1//1.2\n"
    assert "title" in result.stderr
    assert cli("solve", result.stdout.strip(), "--to", "grid").stdout == f"{TINY.goal}\n"


def test_a_booklet_has_its_difficulty_and_answers(cli, tmp_path):
    from pypdf import PdfReader

    cli("generate", "10x10", "--count", 3, "--difficulty", "medium", "--seed", 1, "-o", "book.json")
    assert cli("render", "book.json", "--answers", "-o", "book.pdf").exit_code == 0
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    assert text.lower().count("medium") >= 3
    assert "Answers" in text


def test_line_lists_counts_and_settles(cli):
    listed = cli("line", "2,2,2", "--length", 8, "--min-gap", 0).stdout.split()
    assert (len(listed), listed[0], listed[-1]) == (10, "aabbcc--", "--aabbcc")
    assert cli("line", ",".join("1" * 15), "--length", 60, "--count").stdout == "511738760544\n"
    assert cli("line", "2,3", "--known", "##x?????", "--settle").stdout.splitlines() == [
        "leftmost   aa-bbb--",
        "rightmost  aa---bbb",
        "forced     ##.??#??",
        "tick off   2 (a)",
    ]
    assert cli("line", ",".join("1" * 54), "--length", 54, "--min-gap", 0).stdout.endswith("YZab\n")
    refused = cli("line", "3,3", "--length", 6)
    assert (refused.exit_code, "need 7 cells" in refused.stderr) == (1, True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_in_its_help(cli, command):
    assert f"satgram {command} " in cli(command, "--help").stdout.split("Example")[1]


def test_version_and_completion(cli):
    kernel = (
        f"(compiled kernel) with {instructions_in_use()}"
        if COMPILED
        else "(pure Python, no compiled kernel)"
    )
    assert cli("--version").stdout == f"satgram {__version__} {kernel}\n"
    asking = {"_SATGRAM_COMPLETE": "bash_complete", "COMP_WORDS": "satgram di", "COMP_CWORD": "1"}
    assert subprocess.check_output(SATGRAM, env=os.environ | asking) == b"plain,diagnose\n"


def test_an_ascii_locale_is_enough(saved):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    file = saved(Puzzle.from_picture(["#"], title="Ёж"))
    assert b"unique" in subprocess.check_output(
        [*SATGRAM, "check", file], env=os.environ | ascii_only
    )


def test_line_logic_needs_no_heavy_imports(saved):
    command = [SATGRAM[0], "-X", "importtime", *SATGRAM[1:], "check", saved(TINY)]
    imported = subprocess.run(command, capture_output=True, text=True).stderr
    assert "satgram.logic" in imported
    assert not [name for name in ("numpy", "pysat", "PIL", "multiprocessing") if name in imported]


@pytest.mark.slow
def test_a_huge_formula_is_refused_before_it_is_built(cli):
    clues = [[1] * 250] * 1000
    result = cli("solve", "-", input=json.dumps({"rows": clues, "columns": clues}))
    assert result.exit_code == 2
    assert "--max-clauses" in result.stderr


@pytest.mark.slow
def test_check_agrees_with_the_known_verdicts(cli, shared, tmp_path):
    with open(shared / "puzzles" / "expected.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        shutil.copyfile(shared / "puzzles" / row["file"], tmp_path / "no-suffix")
        [record] = cli("check", "no-suffix", "--index", row["index"], "--json").records
        found = [str(record[field] or "") for field in ("width", "height", "verdict")]
        assert found == [row["width"], row["height"], row["verdict"]], row["file"]
