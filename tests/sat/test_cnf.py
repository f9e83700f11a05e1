import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import AMBIGUOUS, BOX, COLOURED, ROOT, ROSETTA, TINY
from slow import random_puzzle, small_puzzles

from satgram import Puzzle, SatgramError, Verdict, decode, encode, read, solve
from satgram.analysis.dimacs import export
from satgram.sat.settings import ENCODING_NAMES


@settings(max_examples=60)
@given(small_puzzles(), st.sampled_from(ENCODING_NAMES), st.booleans(), st.booleans())
def test_the_streamed_text_is_that_of_the_whole_formula(puzzle, encoding, presolve, excluding):
    exclude = puzzle.goal if excluding else None
    whole = encode(puzzle, encoding=encoding, exclude=exclude, presolve=presolve)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("satgram.sat.export.dimacs._PIECE_LENGTH", 4)
        streamed = export(puzzle, encoding, presolve, 10**6, exclude=exclude)
        assert "".join(streamed.text()) == str(whole)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "density", "presolve"), [(120, 1, True), (30, 0.5, False)])
def test_the_command_holds_few_clauses_at_a_time(cli, saved, side, density, presolve):
    command = "cnf", saved(random_puzzle((side, side), density)), "-o", "a.cnf"
    cli("cnf", "1x1:1/1")  # imports would count too
    tracemalloc.start()
    try:
        assert cli(*command, "--presolve" if presolve else "--no-presolve").exit_code == 0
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
    monkeypatch.setattr("satgram.sat.export.dimacs.Export.text", failing)
    assert cli("cnf", file, "-o", "a.cnf").exit_code == 2
    assert (Path("a.cnf").read_text(), sorted(Path().iterdir())) == ("earlier", before)


def test_cells_come_first_and_what_line_logic_fixed_is_a_unit_clause():
    cnf = encode(AMBIGUOUS, presolve=True)
    units = {clause[0] for clause in cnf.clauses if len(clause) == 1}
    assert units == {1, -2, 5, -6, 9, 10, -11, -12, 13}
    assert "c p show 1 2 3 4 5 6 7 8 9 10 11 12 0\n" in str(cnf)
    assert "c start 14: row 1, block 2: 3\n" in str(cnf)


def test_one_line_names_all_the_variables_to_count():
    cnf = encode(Puzzle.from_picture(["#." * 30] * 60))
    [shown] = [comment for comment in cnf.comments if comment.startswith("p show")]
    assert shown.split()[2:] == [*map(str, range(1, 3601)), "0"]


def test_a_cnf_of_the_second_format_still_decodes(cli):
    released = ROOT / "tests" / "data" / "released"
    result = cli("decode", released / "colour.cnf", released / "colour.model", "--json")
    assert result.records[0]["solutions"] == [
        solve(read(released / "colour.json")[0]).solutions[0].rows()
    ]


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
        ("restarts : 1\nSAT\n1 -2 3 0\nSATISFIABLE\n", Verdict.SOLVED),
    ],
)
def test_solver_outputs(output, verdict):
    assert decode(str(encode(Puzzle.from_picture(["#."]))), output).verdict == verdict


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "neither a status"),
        ("s SATISFIABLE", "no model"),
        ("s SATISFIABLE\nv 1 two 0", "line 2: expected"),
        ("1 -2 0\nSegmentation fault", "line 2: expected"),
        ("s UNSATISFIABLE\ns SATISFIABLE\nv 1 -2 0", "both"),
        ([], "no model"),
        (None, "list of literals"),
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
@pytest.mark.parametrize("encoding", ENCODING_NAMES)
@pytest.mark.parametrize("puzzle", [TINY, COLOURED, BOX, ROSETTA[3]])
def test_the_cadical_program_solves_an_export(cli, saved, puzzle, encoding):
    def answer(*flags):
        cli("cnf", saved(puzzle), "--encoding", encoding, "-o", "p.cnf", *flags)
        output = subprocess.run(["cadical", "p.cnf"], capture_output=True).stdout
        return cli("decode", "p.cnf", "-", "--json", input=output)

    assert answer().records[0]["solutions"] == [solve(puzzle).solutions[0].rows()]
    cli("solve", saved(puzzle), "-o", "solution.txt")
    refuted = answer("--exclude", "solution.txt")
    assert (refuted.records[0]["verdict"], refuted.exit_code) == ("none", 1)
