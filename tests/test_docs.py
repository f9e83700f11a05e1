"""These tests run the examples in the README and the docs as written, and follow their links.

In an example's output, "..." stands for any text, and standard error is not shown. A command must
exit with 0, unless its line ends in a comment such as "# exits 1". In a pipe, the last command's
exit code counts.
"""

import doctest
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import pytest
from samples import ROOT

RELEASED = ROOT / "tests" / "data" / "released"
GALLERY = ROOT / "puzzles" / "README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNS_IN_THE_DOCS = "today's docs hold this example word for word, and it runs there"

needs_a_posix_shell = pytest.mark.skipif(
    sys.platform == "win32", reason="the examples are for a POSIX shell"
)


class Example(NamedTuple):
    """An Example holds a command line, with the exit code and the output that the docs give it."""

    command: str
    exit_code: int
    output: str


def blocks(page, language):
    """Return the text of each fenced block of one language on a page."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def examples_in(block):
    """Return the examples of a `console` block, apart from any that would start the tests again."""
    examples = []
    for text in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, output = text.partition("\n")
        stated = re.search(r"# exits (\d+)$", command)
        if not command.startswith("scripts/test"):
            examples.append(Example(command, int(stated[1]) if stated else 0, output))
    return examples


def released_blocks(key):
    """Return the records of the released docs' examples that have the given key."""
    lines = (RELEASED / "examples.jsonl").read_text("utf-8").splitlines()
    return [record for record in map(json.loads, lines) if key in record]


CONSOLE_BLOCKS = [block for page in PAGES for block in blocks(page, "console")]


def output_of(command, exit_code):
    """Run a command line, assert that it ends cleanly with the exit code, and return its output."""
    for program in "cadical", "minisat":
        if re.search(rf"(^|\| |do |'){program} ", command) and not shutil.which(program):
            pytest.skip(f"the {program} program is not installed")
    installed = command.replace("scripts/", "")
    result = subprocess.run(installed, shell=True, capture_output=True, text=True)
    assert result.returncode == exit_code, f"{command}\n{result.stderr}"
    assert "Traceback" not in result.stderr
    return result.stdout


def run_doctest(source, name):
    """Run the `pycon` examples in a text, assert that all hold, and return how many there were."""
    examples = doctest.DocTestParser().get_doctest(source, {}, name, name, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0
    return attempted


def prose_of(page):
    """Return the text of a page without its fenced blocks."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors_in(page):
    """Return the anchors that GitHub gives to the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    """Return the relative links of a page that lead to no file, or to no heading in their file."""
    without_code = re.sub(r"`[^`]*`", "", prose_of(page))
    broken = []
    for link in re.findall(r"\]\(([^)\s]+)", without_code):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (url.fragment and url.fragment not in anchors_in(target)):
            broken.append(link)
    return broken


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_gallery(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.mark.slow
@needs_a_posix_shell
@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=f"{page.name}: {block.splitlines()[0][2:50]}")
        for page in PAGES
        for block in blocks(page, "console")
    ],
)
def test_commands(block):
    for command, exit_code, expected in examples_in(block):
        output = output_of(command, exit_code)
        matches = doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS)
        assert matches, f"{command}\n{output}"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python(page):
    if "import pyganak" in page.read_text("utf-8"):
        pytest.importorskip("pyganak")
    assert run_doctest("\n".join(blocks(page, "pycon")), page.name) > 0


@pytest.mark.parametrize("page", [*PAGES, GALLERY], ids=lambda p: p.relative_to(ROOT).as_posix())
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## The `solver`'s options\n"
        "[one](#the-solvers-options), [two](page.md), [three](https://example.org/#x), `[a](b)`\n"
        "[a wrapped\nlink](gone.md), ![a picture](gone.png), [no heading](page.md#comment)\n"
        "```sh\n# comment\n```\n"
    )
    assert broken_links(page) == ["gone.md", "gone.png", "page.md#comment"]


@pytest.mark.slow
@needs_a_posix_shell
@pytest.mark.parametrize("then", released_blocks("commands"), ids=lambda r: r["commands"][0][:48])
def test_the_commands_in_the_released_docs_keep_their_exit_codes(then):
    released = list(zip(then["commands"], then["exits"], strict=True))
    for block in CONSOLE_BLOCKS:
        if [(example.command, example.exit_code) for example in examples_in(block)] == released:
            pytest.skip(RUNS_IN_THE_DOCS)
    for command, exit_code in released:
        output_of(command, exit_code)


@pytest.mark.parametrize("then", released_blocks("pycon"), ids=lambda record: record["page"])
def test_the_python_in_the_released_docs_still_holds(then):
    if any(then["pycon"] in blocks(page, "pycon") for page in PAGES):
        pytest.skip(RUNS_IN_THE_DOCS)
    assert run_doctest(then["pycon"], then["page"]) > 0


@pytest.mark.slow
@needs_a_posix_shell
def test_the_commands_of_the_first_release_keep_their_fields_and_exit_codes():
    os.remove("puzzles/dominoes.non")  # One command checks the whole gallery, which lacked this.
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
    assert run_doctest((RELEASED / "library.pycon").read_text("utf-8"), "library.pycon") > 10


def test_the_typed_script_runs():
    assert runpy.run_path(str(ROOT / "tests" / "typed_use.py"))["verdict"] == "unique"


def test_the_gallery_is_as_described(cli):
    verdicts = {r["source"][8:]: r["verdict"] for r in cli("check", "puzzles", "--json").records}
    listed = re.findall(r"^\| `(\S+)`", GALLERY.read_text("utf-8"), re.M)
    unusual = {"ambiguous.non": "multiple", "hard.non": "multiple", "typo.non": "none"}
    assert verdicts == dict.fromkeys(listed, "unique") | unusual
