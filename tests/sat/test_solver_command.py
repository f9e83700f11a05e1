"""These tests run real solver programs, and stand-ins that lie, hang, crash or print rubbish."""

import csv
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest
from samples import AMBIGUOUS, COLOURED, IMPOSSIBLE, ROOT, TINY

from satgram import SolverError, Stats, check, count, solutions, solve

EXPERT = ROOT / "puzzles" / "expert.non"
HONEST = """
from pysat.formula import CNF
from pysat.solvers import Minisat22
clauses = CNF(sys.argv[1]).clauses
{change}
solver = Minisat22(bootstrap_with=clauses)
if not solver.solve():
    print("s UNSATISFIABLE")
    sys.exit(20)
print("s SATISFIABLE\\nv", *solver.get_model(), 0)
sys.exit(10)
"""
HANGING = """
import subprocess
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
with open("pids", "a") as file:
    print(os.getpid(), child.pid, file=file)
child.wait()
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="this needs POSIX signals")


@pytest.fixture(autouse=True)
def _no_file_is_left(tmp_path, monkeypatch):
    folder = tmp_path / "temporary files"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert os.listdir(folder) == []


@pytest.fixture
def stand_in(tmp_path):
    """Writes a script, and returns the command that runs it as a solver."""

    def command_for(script):
        (tmp_path / "my solver.py").write_text(f"import os, sys\n{script}\n")
        return f'"{sys.executable}" "{tmp_path / "my solver.py"}" {{}}'

    return command_for


@pytest.mark.slow
@pytest.mark.parametrize("presolve", [True, False])
def test_an_honest_solver_gives_every_answer(stand_in, presolve):
    options = {"solver_command": stand_in(HONEST.format(change="")), "presolve": presolve}
    assert solve(COLOURED, **options).solutions == solve(COLOURED).solutions
    assert check(IMPOSSIBLE, **options).verdict == "none"
    assert check(AMBIGUOUS, where=True, **options).common == check(AMBIGUOUS, where=True).common
    assert count(AMBIGUOUS, **options).count == 2
    stats = Stats()
    assert len(list(solutions(AMBIGUOUS, **options, stats=stats))) == 2
    assert (stats.stage, stats.encoding, stats.clauses > 0) == ("sat", "order", True)
    assert "my solver.py" in stats.backend


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("print('s SATISFIABLE\\nv 1 2 3 0')", "false model"),
        ("print('s SATISFIABLE')", "no model"),
        ("", "no answer"),
        ("sys.exit(20)", "no answer"),
        ("print('Hello, UNSAT world')", "no answer: line 1"),
        ("sys.stdout.buffer.write(bytes(range(256)))", "no answer"),
        ("print('s UNSATISFIABLE\\ns SATISFIABLE')", "both"),
        ("print('s UNSATISFIABLE'); sys.exit(10)", "contradicts"),
        ("print('s UNSATISFIABLE'); sys.exit('out of \\x1b[2Jmemory')", "status 1 (out of"),
        ("while True: print('c', 'x' * 9999)", "printed more"),
        pytest.param(
            "print('s UNSATISFIABLE', flush=True); os.kill(os.getpid(), 9)",
            "signal 9",
            marks=posix_only,
        ),
    ],
)
def test_a_failing_solver_is_blamed_and_gives_no_verdict(cli, stand_in, monkeypatch, script, cause):
    monkeypatch.setattr("satgram.sat.solvers.command.MOST_OUTPUT_BYTES", 2**20)
    result = cli("check", EXPERT, "--json", "--solver-command", stand_in(script))
    [record] = result.records
    assert (result.exit_code, record["verdict"]) == (2, "error")
    assert "the solver" in record["message"]
    assert cause in record["message"]
    assert "\x1b" not in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("work", [check, count])
def test_a_solver_that_repeats_its_model_is_caught(stand_in, work):
    forgetful = HONEST.format(
        change=f"clauses = [c for c in clauses if len(c) < {TINY.cell_count}]"
    )
    with pytest.raises(SolverError, match="false model"):
        work(replace(TINY, goal=None), solver_command=stand_in(forgetful), presolve=False)


@pytest.mark.parametrize("work", [solve, check, count])
def test_a_false_no_is_caught_if_a_solution_is_known(stand_in, work):
    with pytest.raises(SolverError, match="known solution"):
        work(TINY, solver_command=stand_in("print('s UNSATISFIABLE')"), presolve=False)


def test_a_solver_that_gives_up_is_out_of_time(cli, stand_in):
    for command in "solve", "check", "count":
        result = cli(command, EXPERT, "--json", "--solver-command", stand_in("print('s UNKNOWN')"))
        assert (result.exit_code, result.records[0]["verdict"]) == (3, "timeout")


@pytest.mark.parametrize("command", ["no-such-solver {}", "", "'open quote", "."])
def test_a_command_that_cannot_run_is_refused_even_for_an_easy_puzzle(cli, saved, command):
    result = cli("solve", saved(TINY), "--solver-command", command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--solver-command" in result.stderr


def test_no_shell_reads_the_command(cli, stand_in):
    command = stand_in("open('words', 'w').write(' '.join(sys.argv[2:]))")
    cli("check", EXPERT, "--solver-command", f"{command} ; $HOME > out *")
    assert (Path("words").read_text(), Path("out").exists()) == ("; $HOME > out *", False)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("ending", "jobs"), [(None, 1), ("INT", 1), ("INT", 2), ("KILL", 1)])
def test_a_hanging_solver_is_ended_with_its_children(stand_in, tmp_path, ending, jobs):
    words = ["check", EXPERT, "-j", str(jobs), "--solver-command", stand_in(HANGING)]
    limit = [] if ending else ["--timeout", "1.5"]
    command, pids = [sys.executable, "-m", "satgram", *words, *limit], tmp_path / "pids"
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    if ending:
        while not pids.exists() or len(pids.read_text().split()) < 2 * jobs:
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(getattr(signal, f"SIG{ending}"))
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == {None: 3, "INT": 130, "KILL": -9}[ending]
    assert not any(map(is_running, pids.read_text().split()))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["cadical {}", "minisat {}", "cryptominisat5 --verb 0"])
def test_real_solvers_give_the_published_verdicts(cli, shared, command):
    if not shutil.which(program := shlex.split(command)[0]):
        pytest.skip(f"the {program} program is not installed")
    with open(shared / "puzzles" / "expected.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    rows = [row for row in rows if "rosetta" in row["file"] or "webpbn" in row["file"]]
    files = [shared / "puzzles" / file for file in dict.fromkeys(row["file"] for row in rows)]
    result = cli("check", *files, "--json", "--no-presolve", "--solver-command", command)
    assert [record["verdict"] for record in result.records] == [row["verdict"] for row in rows]
