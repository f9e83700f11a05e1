"""These tests check what satgram does itself on Windows, where the shell and the system do not."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from samples import AMBIGUOUS, SATGRAM, TINY

from satgram.sat import memory


def test_patterns_are_expanded_in_file_arguments_alone(cli, saved, monkeypatch):
    monkeypatch.setattr("satgram.cli.options.EXPANDS_PATHS", True)
    for name in "b.json", "a.json", "[a].json":
        saved(TINY, name=name)
    sources = [r["source"] for r in cli("check", "?.json", "[a].json", "*.non", "--json").records]
    assert sources == ["a.json", "b.json", "[a].json", "*.non"]
    assert "matches several files" in cli("hint", "?.json").stderr
    assert cli("hint", "b*.json").exit_code == 0


def test_marks_are_not_taken_for_a_pattern(saved, tmp_path):
    saved(AMBIGUOUS, name="abcde")
    command = [*SATGRAM, "line", "2", "--known", "?????", "--count"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == "4\n"


def test_the_memory_of_windows_is_known(monkeypatch):
    monkeypatch.setattr(memory, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=12345))
    assert memory.memory_limit() == 12345


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "win32", reason="only Windows limits the number of proofs")
def test_too_many_proofs_are_refused_and_do_not_crash(saved, tmp_path):
    command = [*SATGRAM, "check", saved(*[TINY] * 520), "--proof", tmp_path / "proofs"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout.count("unique")) == (2, 400)
    assert "only 400 proofs" in result.stderr
