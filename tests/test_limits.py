"""Input within the limits finishes in a gigabyte, or is refused. It never aborts the process."""

import json
import subprocess
import sys
from itertools import count

import pytest
from PIL import Image
from samples import SATGRAM

from satgram import OutOfTimeError, generate
from satgram.create.random import puzzles as generating


def in_a_gigabyte(*arguments):
    if sys.platform != "linux":
        pytest.skip("needs a cap on memory")
    capped = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", *SATGRAM, *map(str, arguments)]
    result = subprocess.run(capped, capture_output=True, text=True, timeout=120)
    assert "out of memory" not in result.stderr
    return result.returncode, result.stdout + result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("clue", "side"), [(None, 2000), ([1], 1000)])
def test_huge_open_grids(tmp_path, clue, side):
    (tmp_path / "a").write_text(json.dumps({"rows": [clue] * side, "columns": [clue] * side}))
    status, said = in_a_gigabyte("check", tmp_path / "a")
    assert {1: "multiple solutions", 2: "GB of memory"}[status] in said


@pytest.mark.slow
def test_the_largest_image(tmp_path):
    image = Image.new("RGBA", (8000, 8000))
    image.paste("black", (0, 0, 4001, 8000))
    image.save(tmp_path / "a.png", compress_level=1)
    status, said = in_a_gigabyte("make", tmp_path / "a.png")
    assert (status, "15x30, unique" in said) == (0, True)


@pytest.mark.slow
def test_sixteen_megabytes_of_tags(tmp_path):
    (tmp_path / "a").write_text(f"<puzzleset>{'<a/>' * 3_999_000}</puzzleset>")
    status, said = in_a_gigabyte("check", tmp_path / "a")
    assert (status, "holds no puzzle" in said) == (2, True)


def test_the_time_limit_acts_while_a_picture_is_drawn(monkeypatch):
    monkeypatch.setattr("satgram.model.deadline.monotonic", count().__next__)
    monkeypatch.delattr(generating, "CanvasRepair")  # which would be the first to look at the clock
    with pytest.raises(OutOfTimeError):
        next(generate((100, 100), timeout=50))
