"""The shell scripts and the packaging."""

import json
import subprocess
import sys
import tomllib

import pytest
from samples import ROOT


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_an_extra_is_installed_without_building_the_kernel_again(tmp_path):
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
    python.chmod(0o755)
    (tmp_path / ".installed-").touch()
    script = '. "$root/scripts/venv.sh"; venv=$1; python=$2; need scan'
    arguments = ["sh", "-c", f"root=$0; {script}", ROOT, tmp_path, python]
    subprocess.run(arguments, check=True, capture_output=True)
    calls = (tmp_path / "calls").read_text()
    assert ("satgram[scan]" in calls, "--editable" in calls) == (True, False)


def test_the_package_states_the_licence_of_the_puzzles_that_it_ships():
    lines = (ROOT / "satgram" / "web" / "gallery.jsonl").read_text().splitlines()
    assert any("CC BY 4.0" in json.loads(line)["copyright"] for line in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "CC-BY-4.0" in project["license"]
    assert "gallery.jsonl" in (ROOT / "LICENSE").read_text()
