import sys
import threading
from contextlib import suppress
from random import Random

import pytest
from PIL import Image
from slow import random_puzzle

from satgram import OutOfTimeError, generate, make
from satgram.create.timing import finished_in_time, in_time, sorted_in_time
from satgram.model.deadline import NEVER, Deadline


def test_batches_change_neither_items_nor_their_order(monkeypatch):
    monkeypatch.setattr("satgram.create.timing.BATCH", 7)
    keys = Random(0).choices(range(5), k=100)
    assert list(in_time(keys, NEVER)) == keys
    expected = sorted(range(100), key=keys.__getitem__)
    assert list(sorted_in_time(range(100), keys.__getitem__, NEVER)) == expected


def test_a_step_gives_its_result_or_its_error():
    assert finished_in_time(lambda: 7, Deadline.after(1e30)) == 7
    with pytest.raises(ZeroDivisionError):
        finished_in_time(lambda: 1 / 0, Deadline.after(60))


@pytest.mark.parametrize("step", ["flattened", "Tracer.sketch"])
def test_make_does_not_wait_for_a_step_that_cannot_be_interrupted(monkeypatch, step):
    released = threading.Event()
    monkeypatch.setattr(f"satgram.create.sources.images.{step}", lambda *_: released.wait(30))
    with pytest.raises(OutOfTimeError):
        make(Image.effect_noise((120, 120), 60), colors=2, timeout=0.1)
    released.set()


def test_a_family_keeps_to_the_time_limit(cli):
    assert cli("generate", 2000, "--family", "random", "--timeout", 0.01).exit_code == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "work",
    [
        lambda side: next(generate(side, colors=2, symmetry="mirror")),
        lambda side: next(generate(side, style="noise")),
        lambda side: make(random_puzzle((side, side), 0.5, 0, 1).goal),
        lambda side: next(generate(side, kind="triangles")),
    ],
    ids=["shapes", "noise", "make", "triangles"],
)
def test_no_loop_over_all_cells_goes_without_a_check_of_the_deadline(monkeypatch, work):
    """This test counts the lines of `create` that run between two checks of the deadline."""
    side, lines_run = 60, [0]

    def check(_deadline):
        lines_run.append(0)
        if sum_so_far[0] > 150 * side**2:
            raise OutOfTimeError

    def trace(frame, event, _):
        lines_run[-1] += event == "line"
        sum_so_far[0] += event == "line"
        return trace if "/satgram/create/" in frame.f_code.co_filename else None

    sum_so_far = [0]
    monkeypatch.setattr("satgram.create.timing.BATCH", 10)
    monkeypatch.setattr(Deadline, "check", check)
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(OutOfTimeError):
            work(side)
    finally:
        sys.settrace(before)
    assert max(lines_run) < side**2 < sum(lines_run) / 20
