import json
import os
import subprocess
from dataclasses import replace

import pytest
from samples import ROOT, SATGRAM, TINY

HEART = ROOT / "puzzles" / "heart.non"
SOLVER_FLAGS = ("--backend", "--encoding", "--no-presolve", "--max-clauses", "--stats")
USES = {
    "book": [HEART, "-o", "a.pdf"],
    "render": [HEART, "-o", "a.svg"],
    "hint": [HEART],
    "make": [HEART],
}

needs_a_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.mark.parametrize(
    "command", [*USES, "solve", "check", "count", "grade", "diagnose", "generate"]
)
def test_the_help_lists_the_solvers_options_only_where_they_matter(cli, command):
    text = cli(command, "--help").stdout
    assert {flag in text for flag in SOLVER_FLAGS} == {command not in USES}
    assert "--seed" in text
    assert "--timeout" in text
    assert ("--jobs" in text) == (command != "make")


@pytest.mark.parametrize("command", [*USES, "generate"])
def test_the_solvers_options_work_whether_or_not_they_are_listed(cli, command):
    arguments = USES.get(command, [5, "--seed", 1])
    flags = ["--backend", "glucose", "--encoding", "direct", "--no-presolve", "--stats"]
    result = cli(command, *arguments, *flags)
    assert (result.exit_code, "answered by sat" in result.stderr) == (0, True)
    refused = cli(command, *arguments, *flags, "--max-clauses", 1)
    assert "raise --max-clauses" in refused.stderr


@pytest.mark.slow
@needs_a_full_disk
@pytest.mark.parametrize(
    "arguments", [["--version"], ["--help"], ["book", "--help"], ["solve", HEART], ["make", HEART]]
)
def test_output_into_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*SATGRAM, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.strip()) == (2, b"satgram: No space left on device")


@needs_a_full_disk
def test_a_usage_error_into_a_full_disk_does_not_read_as_no():
    with open("/dev/full", "w") as full:
        assert subprocess.run([*SATGRAM, "solve"], stderr=full).returncode == 2


@pytest.mark.parametrize(
    "arguments",
    [
        *(["render", "-o", f"out.{suffix}"] for suffix in ("svg", "png", "pdf", "html")),
        ["book", "-o", "out.pdf", "--title", "a\udcff", "--author", "b\udcfe"],
        ["make", "-o", "out.non", "--title", "a\udcff"],
    ],
    ids=lambda arguments: " ".join(arguments[:3]),
)
def test_a_lone_surrogate_in_a_title(cli, saved, arguments):
    file = saved(replace(TINY, author="Anon"))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"title": "a\ud800"}))
    assert cli(*arguments, file).exit_code == 0
    assert os.path.getsize(arguments[2]) > 0


def test_the_help_opens_with_the_three_uses_and_cuts_nothing_off(cli):
    text = cli("--help").stdout
    places = [text.index(f"\n  {name} ") for name in ("solve", "cnf", "check", "hint")]
    assert places == sorted(places)
    assert "..." not in text.partition("\n")[2]
    assert "--backend" in cli("generate", "--help").stdout


def test_a_page_as_the_output_of_generate_points_to_render(cli):
    result = cli("generate", 5, "-o", "a.pdf")
    assert (result.exit_code, "satgram render" in result.stderr) == (2, True)
