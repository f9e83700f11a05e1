import os
import subprocess
from contextlib import suppress

import numpy as np
import pytest
from samples import COLOURED, ENDLESS, SATGRAM, TINY

from satgram import Puzzle

pty = pytest.importorskip("pty")


def screen(*arguments, **environment):
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    plain = {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
    command = [*SATGRAM, *map(str, arguments)]
    shown = b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env=os.environ | plain | environment
    ):
        os.close(theirs)
        with suppress(OSError):  # A terminal signals its end with this error.
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_colour_unless_it_is_turned_off(saved):
    assert "48;2;204;0;0m" in screen("solve", saved(COLOURED))
    assert "\x1b" not in screen("solve", saved(COLOURED), NO_COLOR="1")


@pytest.mark.slow
def test_slow_work_gets_a_bar_that_is_wiped(saved):
    shown = screen("check", saved(ENDLESS, ENDLESS, TINY), "--timeout", 0.4)
    assert "1/3" in shown
    visible = [line.rpartition("\r")[2] for line in shown.split("\r\n")]
    assert not any("/3" in line for line in visible)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "check FILE",
        "check FILE --jobs 2",
        "grade FILE",
        "generate 400x400 --kind triangles --difficulty expert --seed 1",
        "make NOISE --kind counts",
    ],
)
def test_one_slow_puzzle_shows_progress_that_is_wiped(saved, line):
    inside = np.random.default_rng(1).random((32, 32, 32)) < 0.5
    files = {"FILE": saved(ENDLESS), "NOISE": saved(Puzzle.from_picture(inside), name="noise.json")}
    shown = screen(*(files.get(word, word) for word in line.split()), "--timeout", 2)
    assert " is working (" in shown
    visible = [line.rpartition("\r")[2] for line in shown.split("\r\n")]
    assert not any("working" in line for line in visible)


def test_quick_work_shows_no_progress(saved):
    assert "\r" not in screen("check", saved(TINY)).replace("\r\n", "")
