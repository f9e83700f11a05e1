import subprocess
import sys
from pathlib import Path

from samples import ROOT

import satgram


def test_imports_run_downward():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_only_the_back_end_imports_pysat_and_only_the_command_line_prints():
    sources = {
        file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
        for file in ROOT.glob("satgram/**/*.py")
    }
    assert [name for name, text in sources.items() if "pysat" in text] == ["satgram/sat/backend.py"]
    talkers = [name for name, text in sources.items() if "sys.std" in text or "print(" in text]
    assert all(name.startswith("satgram/cli/") for name in talkers)


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in satgram.__all__:
        assert getattr(satgram, name).__doc__
        assert f"`{name}" in manual
