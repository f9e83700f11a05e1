import gzip
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from samples import AMBIGUOUS, ENDLESS, IMPOSSIBLE, ROOT, ROSETTA_FILE, TINY
from slow import small_puzzles

from satgram import Puzzle, count, diagnose

EXPERT = ROOT / "puzzles" / "expert.non"


def test_stats_name_the_stage_and_the_cost(cli, saved):
    file = saved(TINY, Puzzle.from_clues([[2]], [[1]]), AMBIGUOUS, ENDLESS)
    result = cli("check", file, EXPERT, "--stats", "--json", "--timeout", 1, "-j", 2)
    stats = [record["stats"] for record in result.records]
    assert [one["stage"] for one in stats] == ["line logic", "arithmetic", "swap", None, "sat"]
    assert stats[0] == {"stage": "line logic"} | dict.fromkeys(
        ("variables", "clauses", "conflicts", "decisions"), 0
    )
    assert 0 < stats[-1]["variables"] < stats[-1]["clauses"]
    assert "stats" not in cli("check", EXPERT, "--json").records[0]


@pytest.mark.parametrize(
    "command", ["solve", "check", "count", "grade", "hint", "diagnose", "make"]
)
def test_each_search_takes_stats_and_an_encoding(cli, command):
    result = cli(command, EXPERT, "--stats", "--encoding", "direct", "--no-presolve")
    assert result.exit_code == 0
    assert "answered by" in result.stderr


def test_the_encoding_is_the_one_asked_for(cli):
    def clauses(encoding):
        flags = ["--stats", "--json", "--no-presolve", "--encoding", encoding]
        return cli("check", EXPERT, *flags).records[0]["stats"]["clauses"]

    assert clauses("direct") > 1.5 * clauses("order")
    cli("check", EXPERT, "--proof", ".", "--encoding", "direct")
    assert "c encoding direct\n" in Path("puzzle.cnf").read_text()


@settings(max_examples=60)
@given(small_puzzles())
def test_both_encodings_give_the_same_answers(puzzle):
    for presolve in (True, False):
        assert count(puzzle, encoding="direct", presolve=presolve).count == count(puzzle).count
    assert diagnose(puzzle, encoding="direct").verdict == diagnose(puzzle).verdict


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
