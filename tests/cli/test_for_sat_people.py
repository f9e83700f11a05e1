import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from samples import AMBIGUOUS, ENDLESS, IMPOSSIBLE, ROOT, ROSETTA_FILE, TINY
from slow import small_puzzles

from satgram import Puzzle, __version__, check, count, diagnose, encode, generate_family, parse
from satgram.kernel import COMPILED

EXPERT = ROOT / "puzzles" / "expert.non"


@pytest.mark.slow
def test_stats_name_the_stage_and_the_cost(cli, saved):
    file = saved(TINY, Puzzle.from_clues([[2]], [[1]]), AMBIGUOUS, ENDLESS)
    result = cli("check", file, EXPERT, "--stats", "--json", "--timeout", 1, "-j", 2)
    stats = [record["stats"] for record in result.records]
    last = "probing" if COMPILED else "sat"
    assert [one["stage"] for one in stats] == ["line logic", "arithmetic", "swap", None, last]
    costs = dict.fromkeys(("variables", "clauses", "conflicts", "decisions"), 0)
    assert stats[0] == {"stage": "line logic", "backend": "cadical", "encoding": "order"} | costs
    assert 0 < stats[3]["variables"] < stats[3]["clauses"]
    assert "stats" not in cli("check", EXPERT, "--json").records[0]


@pytest.mark.parametrize(
    "command", ["solve", "check", "count", "grade", "hint", "diagnose", "make"]
)
@pytest.mark.parametrize("encoding", ["direct", "automaton"])
def test_each_search_takes_stats_and_an_encoding(cli, command, encoding):
    result = cli(command, EXPERT, "--stats", "--encoding", encoding, "--no-presolve")
    assert result.exit_code == 0
    assert "answered by" in result.stderr
    assert f"back end cadical, encoding {encoding}" in result.stderr


def test_the_encoding_is_the_one_asked_for(cli):
    def clauses(encoding):
        flags = ["--stats", "--json", "--no-presolve", "--encoding", encoding]
        return cli("check", EXPERT, *flags).records[0]["stats"]["clauses"]

    assert clauses("direct") > 1.5 * clauses("order")
    cli("check", EXPERT, "--proof", ".", "--encoding", "direct")
    assert "c encoding direct\n" in Path("puzzle.cnf").read_text()


@pytest.mark.slow
@settings(max_examples=60)
@given(small_puzzles())
def test_all_encodings_give_the_same_answers(puzzle):
    for encoding in "direct", "automaton":
        for presolve in True, False:
            assert count(puzzle, encoding=encoding, presolve=presolve).count == count(puzzle).count
        assert diagnose(puzzle, encoding=encoding).verdict == diagnose(puzzle).verdict


def test_many_formulas_go_into_a_folder(cli, saved):
    result = cli("cnf", ROSETTA_FILE, "missing", saved(IMPOSSIBLE), "-o", "all", "--gzip")
    names = sorted(os.listdir("all"))
    assert (result.exit_code, len(names), names[-1]) == (2, 5, "006-puzzle.cnf.gz")
    alone = cli("cnf", ROSETTA_FILE, "--index", 2).stdout
    assert gzip.decompress(Path("all", names[1]).read_bytes()).decode() == alone


def test_a_compressed_formula_is_decoded(cli):
    cli("cnf", "2x1:1//1", "-o", "a.cnf.gz")
    assert cli("decode", "a.cnf.gz", "-", "--json", input="v 1 -2 0").records[0]["solutions"] == [
        ["#."]
    ]
    Path("a.cnf.gz").write_bytes(Path("a.cnf.gz").read_bytes()[:30])
    assert cli("decode", "a.cnf.gz", "-", input="v 1 -2 0").exit_code == 2


def test_cnf_says_when_line_logic_has_left_nothing_to_encode(cli, saved):
    result = cli("cnf", saved(TINY), "--presolve")
    assert result.exit_code == 0
    assert "nothing to encode; without --presolve" in result.stderr
    assert "nothing" not in result.stdout
    for arguments in (saved(TINY),), (EXPERT, "--presolve"):
        assert not cli("cnf", *arguments).stderr


def test_random_instances_come_as_they_are_drawn(cli):
    result = cli(
        "generate", "30x20", "--family", "random", "--density", 0.3, "--count", 3, "--seed", 5
    )
    puzzles = parse(result.stdout)
    assert puzzles == list(generate_family("random", (30, 20), count=3, density=0.3, seed=5))
    assert puzzles[2:] == list(generate_family("random", (30, 20), density=0.3, seed=7))
    assert {(puzzle.shape, puzzle.goal) for puzzle in puzzles} == {((30, 20), None)}
    assert all(140 < sum(map(sum, puzzle.rows)) < 220 for puzzle in puzzles)
    assert check(puzzles[0]).verdict == "multiple"
    assert parse(cli("generate", "9", "--family", "random", "--colors", 3).stdout)[0].inks == 3


def test_a_dom_instance_is_unique_but_not_by_line_logic(cli):
    result = cli("generate", "9x9", "--family", "dom")
    [puzzle] = parse(result.stdout)
    assert (puzzle.title, puzzle.shape, result.stderr) == ("4-Dom", (9, 9), "")
    assert (check(puzzle).verdict, check(puzzle).line_solvable) == ("unique", False)


def test_a_family_takes_several_sizes(cli):
    made = parse(cli("generate", "15x15,11x11", "--family", "dom").stdout)
    assert [puzzle.title for puzzle in made] == ["5-Dom", "7-Dom"]
    assert made == list(generate_family("dom", [(11, 11), (15, 15)]))
    made = parse(cli("generate", "5,6", "--family", "random", "--count", 4, "--seed", 7).stdout)
    assert made == [
        next(generate_family("random", side, seed=s)) for side in (5, 6) for s in (7, 8)
    ]


def test_the_comments_say_how_a_formula_was_made(cli):
    puzzle = cli("generate", "6x5", "--family", "random", "--density", 0.4, "--seed", 7).stdout
    text = cli("cnf", "-", "--encoding", "automaton", "--uniqueness", input=puzzle).stdout
    assert text.splitlines()[:4] == [
        "c satgram dimacs 2",
        f"c version {__version__}",
        "c options encoding=automaton presolve=false uniqueness=true exclude=false",
        'c title "random 6x5, density 0.4, colors 1, seed 7"',
    ]


def test_a_map_goes_beside_each_formula(cli, saved):
    assert cli("cnf", saved(TINY), "-o", "a.cnf", "--map", "a.json").exit_code == 0
    assert json.loads(Path("a.json").read_text()) == {"variables": encode(TINY).meanings()}
    assert cli("cnf", saved(TINY, AMBIGUOUS), "-o", "all", "--map", "all").exit_code == 0
    assert sorted(os.listdir("all"))[:2] == ["001-puzzle-1.cnf", "001-puzzle-1.json"]
    assert cli("cnf", saved(TINY, AMBIGUOUS), "-o", "all", "--map", "b.json").exit_code == 2
    assert cli("cnf", saved(TINY), "-o", "c", "--map", "./c").exit_code == 2
    assert cli("cnf", saved(TINY), "--map", "-").exit_code == 2


def test_a_puzzle_with_no_solution_gets_no_formula_of_uniqueness(cli, saved):
    result = cli("cnf", saved(IMPOSSIBLE), "--uniqueness")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no solution to block" in result.stderr
    late = cli("cnf", saved(ENDLESS), "--uniqueness", "--timeout", 0.1)
    assert (late.exit_code, late.stdout) == (3, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("10x10 --family dom", "side 2n + 1"),
        ("9x11 --family dom", "side 2n + 1"),
        ("1x1 --family dom", "side 2n + 1"),
        ("9x9 --family dom --count 2", "just one puzzle"),
        ("9x9 --family random --difficulty hard", "takes no --difficulty"),
        ("9x9 --family random --density 2", "at most 1"),
    ],
)
def test_a_family_refuses_what_it_cannot_give(cli, arguments, cause):
    result = cli("generate", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
