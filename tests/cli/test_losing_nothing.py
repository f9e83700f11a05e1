"""These tests check that no file is lost and every exit code is meant. Waits only catch hangs."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from samples import AMBIGUOUS, CASES, IMPOSSIBLE, ROOT, SATGRAM, TINY

from satgram import read

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def shell(line):
    line = line.replace("satgram", shlex.join(SATGRAM))
    return subprocess.run(["bash", "-c", line], capture_output=True, text=True, timeout=120)


def python(script):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "solve two.non -o two.non",
        "solve b.json.txt --to grid -o b.json.txt",
        "cnf h.non -o h.non",
        "cnf h.non -o link.non",
        "convert two.non --index 1 -o two.non",
        "convert h.non --to nin -o h.non",
        "convert noted.non -o noted.non",
        "solve h.non --given marks.txt -o marks.txt",
        "convert - --to nin -o h.non < h.non",
    ],
)
def test_an_input_is_not_replaced_by_less(cli, saved, line):
    shutil.copy(CASES / "two.non", "two.non")
    shutil.copy(ROOT / "puzzles" / "heart.non", "h.non")
    saved(TINY, name="b.json.txt")
    os.symlink("h.non", "link.non")
    Path("noted.non").write_text("license CC0\nrows\n1\ncolumns\n1\n")
    Path("marks.txt").write_text("?????\n" * 5)
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = shell(f"satgram {line}")
    assert (result.returncode, "would lose" in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.non", "rows\n1\ncolumns\n1\n# from page 12\n"),
        ("a.non", "rows\n1 # unsure\ncolumns\n1\n"),
        ("a.non", "description\nA dot\nrows\n1\ncolumns\n1\n"),
        ("a.json", '{"rows": [[1]], "columns": [[1]], "page": 12}'),
        ("a.g", "From page 12\n: rows\n1\n: columns\n1\n"),
        ("a.nin", "# from page 12\n1 1\n1\n1\n"),
        ("a.xml", "<puzzle><id>12</id><solution><image>|X|</image></solution></puzzle>"),
    ],
)
def test_what_a_reader_skipped_is_not_lost(cli, name, text):
    Path(name).write_text(text)
    assert "would lose" in cli("convert", name, "-o", name).stderr
    assert cli("convert", name, "-o", f"b{name}").exit_code == 0
    assert cli("convert", f"b{name}", "-o", f"b{name}").exit_code == 0


def test_an_input_may_be_replaced_by_more(cli):
    Path("a.non").write_text('title "Dot"\nrows\n1\ncolumns\n1\n')
    assert cli("solve", "a.non", "-o", "a.non").exit_code == 0
    assert cli("convert", "a.non", "-o", "a.non").exit_code == 0
    assert [(puzzle.title, str(puzzle.goal)) for puzzle in read("a.non")] == [("Dot", "#")]


@pytest.mark.parametrize("mine", ["my notes\n", "#.\n.#\n"])
def test_a_proof_spares_files_that_it_did_not_write(cli, saved, mine):
    Path("solution.txt").write_text(mine)
    for _ in range(2):
        assert cli("check", saved(IMPOSSIBLE), "--proof", ".").exit_code == 1
    refused = cli("check", saved(TINY), "--proof", ".")
    assert (refused.exit_code, "did not write" in refused.stderr) == (2, True)
    assert Path("solution.txt").read_text() == mine


def test_a_proof_replaces_its_own_files(cli, saved):
    for puzzle, count in (AMBIGUOUS, 2), (TINY, 3), (IMPOSSIBLE, 2), (AMBIGUOUS, 2):
        assert cli("check", saved(puzzle), "--proof", "out").stderr == ""
        assert len(os.listdir("out")) == count


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"])
def test_a_log_is_added_to(cli, redirection):
    Path("log").write_text("before\n")
    shell(f"satgram solve 1:1/1 --to grid -o {redirection} log")
    assert Path("log").read_text() == "before\n#\n"


def test_being_terminated_leaves_no_draft(cli):
    result = python(
        "import os, signal, sys\n"
        "from satgram.cli import main\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)\n"
        "sys.argv[1:] = ['cnf', '1:1/1', '-o', 'a.cnf']\n"
        "main()"
    )
    assert (result.returncode, result.stderr, os.listdir()) == (128 + signal.SIGTERM, "", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("satgram check many.json | head -1; exit ${PIPESTATUS[0]}", 141),
        ("satgram check 1:1/1 2>&-", 0),
        ("satgram check 1:1/1 1:1/1 -j 2 2>/dev/full", 0),
        ("satgram check 1:1/1 >&-", 0),
        ("satgram check 1:1/0 >&- <&- 2>&-", 1),
        ("satgram check 1:1/1 >/dev/full", 2),
        ("satgram cnf 1:1/1 >&-", 2),
        ("satgram check - <&-", 2),
        ("satgram decode - x <&-", 2),
    ],
)
def test_closed_streams(cli, saved, line, status):
    saved(*[IMPOSSIBLE] * 3000, name="many.json")
    result = shell(line)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)


def test_a_crash_does_not_read_as_no():
    script = "import sys, satgram.cli.check as c; c.check = None; sys.argv[1:] = ['check', '1:1/1']"
    assert python(f"{script}; from satgram.cli import main; main()").returncode == 2


def test_a_file_name_that_is_not_utf8(cli):
    name = os.fsdecode(b"caf\xe9.txt")
    Path(name).write_text("##\n#.\n")
    made = cli("make", name).stdout
    assert cli("check", "-", "--json", input=made).records[0]["title"] == "caf\ufffd"
    released = made.replace("\\ufffd", "\\udce9")
    assert cli("check", "-", input=released).exit_code == 0


def test_a_thread_may_outlive_the_main_thread():
    result = python(
        "import satgram, threading\n"
        "def work():\n"
        "    threading.main_thread().join()\n"
        f"    print(satgram.check(satgram.read({str(ROOT / 'puzzles/expert.non')!r})[0]).verdict)\n"
        "threading.Thread(target=work).start()"
    )
    assert (result.stdout, result.stderr) == ("unique\n", "")
