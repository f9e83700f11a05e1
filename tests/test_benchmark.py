import os
import subprocess
import sys

import pytest
from samples import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_the_benchmark_checks_answers():
    def bench(*arguments):
        command = [sys.executable, "-m", "benchmark", "random:8x8:50", "--seeds", "1", *arguments]
        paths = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}
        return subprocess.run(command, capture_output=True, text=True, env=paths)

    assert "| random:8x8:50 | direct | 1 | 0 | 0 |" in bench("--baseline", "direct").stdout
    assert (
        "| direct | 1 | 0 | 0 |" in bench("--baseline", "direct", "--files", "--seeds", "2").stdout
    )
    assert bench("--peer", "idle: true {}").returncode == 1
