"""The examples in the README and the docs are run as written. "..." stands for any text."""

import doctest
import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest
from samples import ROOT

RELEASED = ROOT / "tests" / "data" / "released"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_gallery(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "block",
    [block for page in PAGES for block in blocks(page, "console")],
    ids=lambda block: block.split("\n")[0][2:50],
)
def test_commands(block):
    if "$ cadical" in block and not shutil.which("cadical"):
        pytest.skip("the cadical program is not installed")
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        if command.startswith("scripts/test"):
            continue  # that is what is running now
        result = subprocess.run(
            command.replace("scripts/", ""), shell=True, capture_output=True, text=True
        )
        assert result.returncode in (0, 1), result.stderr
        assert "Traceback" not in result.stderr
        matches = doctest.OutputChecker().check_output(expected, result.stdout, doctest.ELLIPSIS)
        assert matches, f"{command}\n{result.stdout}"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
def test_the_commands_of_the_first_release_keep_their_fields_and_exit_codes():
    for line in (RELEASED / "commands.jsonl").read_text("utf-8").splitlines():
        then = json.loads(line)
        now = subprocess.run(then["command"], shell=True, capture_output=True, text=True)
        assert now.returncode == then["exit"], then["command"]
        records = [json.loads(line) for line in now.stdout.splitlines() if line.startswith("{")]
        for old, new in zip(then["records"], records, strict=True):
            types = {key: type(value).__name__ for key, value in new.items()}
            assert old["types"].items() <= types.items(), then["command"]
            assert old["values"].items() <= new.items(), then["command"]


def test_the_library_examples_of_the_first_release_still_hold():
    source = (RELEASED / "library.pycon").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(source, {}, "library", "library.pycon", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)


def test_the_typed_script_runs():
    assert runpy.run_path(str(ROOT / "tests" / "typed_use.py"))["verdict"] == "unique"


def test_the_gallery_is_as_described(cli):
    verdicts = {r["source"][8:]: r["verdict"] for r in cli("check", "puzzles", "--json").records}
    listed = re.findall(r"^\| `(\S+)`", (ROOT / "puzzles" / "README.md").read_text("utf-8"), re.M)
    unusual = {"ambiguous.non": "multiple", "hard.non": "multiple", "typo.non": "none"}
    assert verdicts == dict.fromkeys(listed, "unique") | unusual
