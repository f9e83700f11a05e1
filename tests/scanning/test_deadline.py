"""These tests check that a scan keeps its time limit, by a clock that they move themselves."""

import io
from functools import partial
from itertools import count
from time import monotonic

import numpy as np
import pytest
from PIL import Image, ImageOps
from PIL.ExifTags import Base
from samples import ROOT
from scenes import Style, drawn

from satgram import OutOfTimeError, Sheet, generate, read, render_pages, scan, solve
from satgram.jobs.items import Item
from satgram.jobs.job import Job
from satgram.jobs.outcome import UNCOUNTED_SECONDS
from satgram.model.deadline import NEVER, Deadline
from satgram.model.pixels import on_white
from satgram.scanning import attempts, decoding
from satgram.scanning.grid import page

HOUR, DAY = 3600, 86400
[PUZZLE] = generate((10, 8), seed=3)


def expire_on_call(monkeypatch, module, name):
    """Make the clock jump a day with each call of a function, and return the list of its calls."""
    calls, original = [], getattr(module, name)

    def counted(*arguments):
        calls.append(arguments)
        return original(*arguments)

    monkeypatch.setattr(module, name, counted)
    monkeypatch.setattr("satgram.model.deadline.monotonic", lambda: monotonic() + DAY * len(calls))
    return calls


def png(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def test_decoding_stops_part_way(monkeypatch):
    noise = np.random.default_rng(0).integers(0, 256, (400, 400), np.uint8)
    # The clock gains a second each time that it is read.
    monkeypatch.setattr("satgram.model.deadline.monotonic", count().__next__)
    image = decoding.opened(png(Image.fromarray(noise)), Deadline(20))
    with pytest.raises(OutOfTimeError, match="before the image was decoded"):
        decoding.at_a_useful_size(image, NEVER)


def test_shrinking_stops_part_way(monkeypatch):
    monkeypatch.setattr(decoding, "USEFUL_PIXELS", 250_000)
    steps = expire_on_call(monkeypatch, decoding, "on_white")
    with pytest.raises(OutOfTimeError):
        scan(Image.new("L", (1000, 1000)), timeout=HOUR)
    assert len(steps) == 1


@pytest.mark.parametrize(("mode", "orientation"), [("RGBA", 1), ("P", 5), ("L", 3)])
def test_shrinking_in_steps_equals_shrinking_at_once(monkeypatch, mode, orientation):
    monkeypatch.setattr(decoding, "USEFUL_PIXELS", 15_000)
    noise = np.random.default_rng(0).integers(0, 256, (600, 120, 4), np.uint8)
    exif = Image.Exif()
    exif[Base.Orientation] = orientation
    data = png(Image.fromarray(noise).convert(mode), exif=exif)
    expected = on_white(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))).reduce(2)
    found = decoding.at_a_useful_size(decoding.opened(data, NEVER), NEVER)
    assert (found.size, found.tobytes()) == (expected.size, expected.tobytes())


def test_even_the_first_attempt_stops(monkeypatch):
    recognitions = expire_on_call(monkeypatch, page, "digits_in")
    with pytest.raises(OutOfTimeError, match="before any clues"):
        scan(drawn(PUZZLE, Style()), timeout=HOUR)
    assert len(recognitions) == 1


def test_clues_that_there_was_no_time_to_test_are_neither_sure_nor_no(monkeypatch):
    [hard] = read(ROOT / "puzzles" / "expert.non")
    expire_on_call(monkeypatch, attempts, "inks_of")
    found = scan(render_pages([Sheet(hard)], "png"), timeout=HOUR)
    assert (found.reading, found.puzzle.rows) == ("doubtful", hard.rows)
    assert "time ran out" in found.message


def test_scanning_counts_against_a_puzzles_time_limit():
    limits = []

    def work(puzzle, **options):
        limits.append(options["timeout"])
        return solve(puzzle)

    readers = [partial(Item, "a.png", 1, PUZZLE, seconds_spent=spent) for spent in (0, 2, 9)]
    list(Job({"timeout": 5}).results(readers, work, None, str))
    assert limits == pytest.approx([5, 3 + UNCOUNTED_SECONDS, 0], abs=0.2)
