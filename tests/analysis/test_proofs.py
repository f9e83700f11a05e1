import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from dratify import check_proof, parse_dimacs
from hypothesis import given, settings
from samples import AMBIGUOUS, BOX, COLOURED, IMPOSSIBLE, ROSETTA, TINY
from slow import small_puzzles

from satgram import Puzzle, Verdict, encode, prove, read
from satgram.analysis.dimacs import puzzle_in

TOO_LONG = Puzzle.from_clues([[3]], [[1], [1]])
UNBALANCED = Puzzle.from_clues([[1]] * 5, [[1]] * 4)
TITLED = replace(TINY, title="my cnf 3 4")


def accepted(cnf, drat):
    return check_proof(parse_dimacs(str(cnf)), drat).ok


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["cadical", "glucose", "minisat"])
@pytest.mark.parametrize("puzzle", [*ROSETTA, COLOURED, BOX, IMPOSSIBLE, TOO_LONG, UNBALANCED])
def test_an_independent_checker_accepts_the_proof(puzzle, backend):
    proof = prove(puzzle, backend=backend)
    assert accepted(proof.cnf, proof.drat)


@pytest.mark.slow
@settings(max_examples=150)
@given(small_puzzles())
def test_every_unique_or_none_verdict_is_proved_from_the_whole_formula(puzzle):
    proof = prove(puzzle)
    if proof.verdict == Verdict.MULTIPLE:
        assert (proof.cnf, proof.drat, len(proof.result.solutions)) == (None, None, 2)
    else:
        solution = proof.result.solutions[0] if proof.result.solutions else None
        assert proof.cnf == encode(puzzle, presolve=False, exclude=solution)
        assert accepted(proof.cnf, proof.drat)


def test_a_hard_published_puzzle_is_proved(shared):
    proof = prove(read(shared / "puzzles" / "survey" / "webpbn-06574.non")[0])
    assert proof.verdict == Verdict.UNIQUE
    assert accepted(proof.cnf, proof.drat)


def drat_trim_verifies(cli, file):
    if not shutil.which("drat-trim"):
        pytest.skip("the drat-trim program is not installed")
    cli("check", file, "--proof", ".")
    checked = subprocess.run(["drat-trim", "puzzle.cnf", "proof.drat"], capture_output=True)
    return b"s VERIFIED" in checked.stdout


@pytest.mark.parametrize("puzzle", [*ROSETTA, IMPOSSIBLE, UNBALANCED, COLOURED, TITLED])
def test_drat_trim_accepts_the_proof(cli, saved, puzzle):
    assert drat_trim_verifies(cli, saved(puzzle))


def test_drat_trim_accepts_a_hard_proof(cli, shared):
    assert drat_trim_verifies(cli, shared / "puzzles" / "survey" / "webpbn-06574.non")


@pytest.mark.parametrize("title", ["my cnf 3 4", "cnf1" * 30_000, "x\np cnf 1 1"], ids=len)
def test_no_comment_can_confuse_drat_trim(title):
    puzzle = Puzzle.from_clues([[1]], [None] * 2000, title=title)
    cnf = encode(puzzle, presolve=False)
    for comment in cnf.comments:
        assert len(comment) < 1000 or comment.startswith("p show")
        assert not any(word.startswith("cnf") for word in comment.split())
    assert puzzle_in(str(cnf)) == puzzle


def test_a_proof_does_not_fit_an_ambiguous_puzzle():
    unique = prove(AMBIGUOUS.with_given(["???#", "????", "????"]))
    cnf = encode(AMBIGUOUS, presolve=False, exclude=unique.result.solutions[0])
    assert accepted(unique.cnf, unique.drat)
    assert not accepted(cnf, unique.drat)


def test_the_files_of_each_verdict(cli, saved, tmp_path):
    cli("check", saved(TINY, IMPOSSIBLE, AMBIGUOUS), "--proof", "all")
    assert {name: sorted(os.listdir(f"all/{name}")) for name in os.listdir("all")} == {
        "001-puzzle-1": ["proof.drat", "puzzle.cnf", "solution.txt"],
        "002-puzzle-2": ["proof.drat", "puzzle.cnf"],
        "003-puzzle-3": ["solution.txt", "solution2.txt"],
    }
    cli("check", saved(TINY), "--proof", "one")
    files = {file.name: file.read_text() for file in (tmp_path / "one").iterdir()}
    assert files["solution.txt"] == f"{TINY.goal}\n"
    assert accepted(files["puzzle.cnf"], files["proof.drat"])
    cli("check", saved(AMBIGUOUS), "--proof", "one")
    assert sorted(os.listdir("one")) == ["solution.txt", "solution2.txt"]
