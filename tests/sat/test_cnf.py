import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Minisat22
from samples import AMBIGUOUS, BOX, COLOURED, ROSETTA, TINY
from slow import brute_force, random_puzzle, small_puzzles

from satgram import Puzzle, SatgramError, Verdict, decode, encode, solve
from satgram.analysis.dimacs import export


def models(text):
    formula = CNF(from_string=text)
    variables, clauses = map(int, text.split("\np cnf ")[1].split()[:2])
    assert (formula.nv, len(formula.clauses)) == (variables, clauses)
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        return list(solver.enum_models())


@pytest.mark.slow
@settings(max_examples=300)
@given(small_puzzles(), st.sampled_from(["order", "direct"]), st.booleans())
def test_models_correspond_one_to_one_to_solutions(puzzle, encoding, presolve):
    expected = brute_force(puzzle)
    if len(expected) > 60:
        return
    text = str(encode(puzzle, encoding=encoding, presolve=presolve))
    answers = [decode(text, f"SAT\n{' '.join(map(str, model))} 0") for model in models(text)]
    assert sorted(answer.solutions[0].cells for answer in answers) == sorted(expected)
    if expected:
        cnf = encode(puzzle, encoding=encoding, presolve=presolve, exclude=answers[0].solutions[0])
        assert len(models(str(cnf))) == len(expected) - 1


@settings(max_examples=60)
@given(small_puzzles(), st.sampled_from(["order", "direct"]), st.booleans(), st.booleans())
def test_the_streamed_text_is_that_of_the_whole_formula(puzzle, encoding, presolve, excluding):
    exclude = puzzle.goal if excluding else None
    whole = encode(puzzle, encoding=encoding, exclude=exclude, presolve=presolve)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("satgram.sat.dimacs._PIECE_LENGTH", 4)
        assert "".join(export(puzzle, encoding, exclude, presolve, 10**6).text()) == str(whole)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "density", "presolve"), [(120, 1, True), (30, 0.5, False)])
def test_the_command_holds_few_clauses_at_a_time(cli, saved, side, density, presolve):
    command = "cnf", saved(random_puzzle((side, side), density)), "-o", "a.cnf"
    cli("cnf", "1x1:1/1")  # imports would count too
    tracemalloc.start()
    try:
        assert cli(*command, *([] if presolve else ["--no-presolve"])).exit_code == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    clauses = Path("a.cnf").read_text().count(" 0\n")
    assert peak < 40 * clauses  # the smallest tuple takes more


def test_a_formula_that_fails_half_way_leaves_the_earlier_file(cli, saved, monkeypatch):
    def failing(_):
        yield "c half a formula\n"
        raise SatgramError("it broke")

    file = saved(TINY)
    Path("a.cnf").write_text("earlier")
    before = sorted(Path().iterdir())
    monkeypatch.setattr("satgram.sat.dimacs.Export.text", failing)
    assert cli("cnf", file, "-o", "a.cnf").exit_code == 2
    assert (Path("a.cnf").read_text(), sorted(Path().iterdir())) == ("earlier", before)


def test_cells_come_first_and_what_line_logic_fixed_is_a_unit_clause():
    cnf = encode(AMBIGUOUS)
    units = {clause[0] for clause in cnf.clauses if len(clause) == 1}
    assert units == {1, -2, 5, -6, 9, 10, -11, -12, 13}
    assert "c p show 1 2 3 4 5 6 7 8 9 10 11 12 0\n" in str(cnf)
    assert "c start 14: row 1, block 2: 3\n" in str(cnf)


def test_one_line_names_all_the_variables_to_count():
    cnf = encode(Puzzle.from_picture(["#." * 30] * 60))
    [shown] = [comment for comment in cnf.comments if comment.startswith("p show")]
    assert shown.split()[2:] == [*map(str, range(1, 3601)), "0"]


def test_a_cnf_from_the_first_release_still_decodes():
    cnf = 'c satgram cnf 1\nc puzzle {"satgram":1,"rows":[[1]],"columns":[[],[1]]}\np cnf 3 3\n'
    assert decode(cnf, "s SATISFIABLE\nv -1 2 3 0").solutions[0].rows() == [".#"]


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("c hello\r\ns SATISFIABLE\r\nv 1\r\nv -2 3\r\nv 0\r\n", Verdict.SOLVED),
        ("SAT\n1 -2 3 0\n", Verdict.SOLVED),
        ("s UNSATISFIABLE\n", Verdict.NONE),
        ("UNSAT\n", Verdict.NONE),
        ("s UNKNOWN\n", Verdict.TIMEOUT),
        ("c UNKNOWN\n", Verdict.TIMEOUT),
        ("INDET\n", Verdict.TIMEOUT),
    ],
)
def test_solver_outputs(output, verdict):
    assert decode(str(encode(Puzzle.from_picture(["#."]))), output).verdict == verdict


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "neither a status"),
        ("s SATISFIABLE", "no model"),
        ("SAT\n1 two 0", "line 2: expected"),
        ("SAT\n-1 2 0", "not a solution"),
    ],
)
def test_bad_solver_outputs_are_refused(output, cause):
    with pytest.raises(SatgramError, match=cause):
        decode(str(encode(Puzzle.from_picture(["#."]))), output)


def test_a_foreign_cnf_is_refused():
    with pytest.raises(SatgramError, match="comments"):
        decode("p cnf 1 1\n1 0\n", "SAT\n1 0")


@pytest.mark.skipif(not shutil.which("cadical"), reason="the cadical program is not installed")
@pytest.mark.parametrize("encoding", ["order", "direct"])
@pytest.mark.parametrize("puzzle", [TINY, COLOURED, BOX, ROSETTA[3]])
def test_the_cadical_program_solves_an_export(cli, saved, puzzle, encoding):
    def answer(*flags):
        cli("cnf", saved(puzzle), "--no-presolve", "--encoding", encoding, "-o", "p.cnf", *flags)
        output = subprocess.run(["cadical", "p.cnf"], capture_output=True).stdout
        return cli("decode", "p.cnf", "-", "--json", input=output)

    assert answer().records[0]["solutions"] == [solve(puzzle).solutions[0].rows()]
    cli("solve", saved(puzzle), "-o", "solution.txt")
    refuted = answer("--exclude", "solution.txt")
    assert (refuted.records[0]["verdict"], refuted.exit_code) == ("none", 1)
