import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import get_origin

import pytest
from samples import ROOT, TINY

import satgram
from satgram.sat.settings import Options


def test_imports_run_downward_and_form_no_circle():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_only_the_back_end_imports_pysat_and_only_the_command_line_prints():
    sources = {
        file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
        for file in ROOT.glob("satgram/**/*.py")
    }
    users = [name for name, text in sources.items() if "pysat" in text]
    assert users == ["satgram/sat/solvers/built_in.py"]
    assert all(name.startswith("satgram/scanning/") for name in sources if "cv2" in sources[name])
    talkers = [name for name, text in sources.items() if "sys.std" in text or "print(" in text]
    assert all(name.startswith(("satgram/cli/", "satgram/__main__")) for name in talkers)


def test_nothing_below_the_command_line_mentions_a_flag():
    for file in ROOT.glob("satgram/**/*.py"):
        if file.parent.name != "cli":
            assert not re.search(r"(?<![\w-])--[a-z]", file.read_text("utf-8")), file


def test_every_public_name_is_documented_and_type_checked():
    manual = (ROOT / "docs" / "library.md").read_text("utf-8")
    script = (ROOT / "tests" / "typed_use.py").read_text("utf-8")
    for name in satgram.__all__:
        assert f"`{name}" in manual
        assert re.search(rf"satgram\.{name}\b", script)
        if not get_origin(value := getattr(satgram, name)):
            # Dataclasses and named tuples make up a docstring that starts with their name.
            assert not value.__doc__.startswith(f"{name}("), name


def test_options_are_described_and_typed_and_a_misspelt_one_fails_at_the_call():
    options = Options.__annotations__.keys()
    assert all(f"\n{option} " in satgram.__doc__ for option in options)
    searchers = "solve check solutions count grade prove hint walk_through diagnose generate make"
    for name in searchers.split():
        function = getattr(satgram, name)
        typed = inspect.get_annotations(function)
        assert options <= typed.keys() or "Options" in str(typed["options"])
        with pytest.raises(TypeError, match="time_out"):
            function(TINY, time_out=1)
