"""Drawing counts against the time limit, and a refusal comes before the work.

No test here measures time: each one slows a step down or forbids it, and looks at the outcome.
"""

import threading
from pathlib import Path

import pytest
from samples import COLOURED, TINY

from satgram import Puzzle
from satgram.model import deadline

TOO_LARGE_TO_DRAW = Puzzle.from_clues([None] * 1001, [None] * 1000)


def test_hints_stop_when_drawing_has_used_up_the_time(cli, saved, monkeypatch):
    now = [0]

    def draw_for_a_minute(*_):
        now[0] += 60
        return "a drawing"

    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    monkeypatch.setattr("satgram.cli.hint._drawing", draw_for_a_minute)
    result = cli("hint", saved(TINY), "--all", "--timeout", 30)
    assert (result.exit_code, result.stdout.count("a drawing")) == (3, 1)


def test_many_solutions_stop_being_drawn_at_the_time_limit(cli, saved, monkeypatch):
    monkeypatch.setattr("satgram.cli.run.DRAWING_GRACE", -60)
    result = cli(
        "solve", saved(Puzzle.from_clues([[1]] * 3, [[1]] * 3)), "--limit", 6, "--timeout", 30
    )
    assert (result.exit_code, result.stdout.count(", solution ")) == (3, 1)
    assert "there may be more solutions" in result.stdout


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("render -o out.svg", "satgram.cli.render.render_pages"),
        ("solve -o out.png", "satgram.render.document.render_pages"),
        ("check --where -o out.svg", "satgram.render.document.render_pages"),
        ("book -o out.pdf", "satgram.cli.book.typeset"),
    ],
)
def test_a_page_that_is_not_drawn_in_time_is_not_written(cli, saved, monkeypatch, line, step):
    released = threading.Event()
    monkeypatch.setattr(step, lambda *_, **__: released.wait())
    monkeypatch.setattr("satgram.cli.run.DRAWING_GRACE", -29.9)
    command, *arguments = line.split()
    result = cli(command, saved(TINY), *arguments, "--timeout", 30)
    released.set()
    assert (result.exit_code, list(Path().glob("out.*"))) == (3, [])
    assert "out of time while drawing" in result.stderr


@pytest.mark.parametrize(
    ("line", "puzzles", "cause"),
    [
        ("render FILE -o out.svg", [TOO_LARGE_TO_DRAW], "over the limit"),
        ("book FILE -o out.pdf", [TOO_LARGE_TO_DRAW], "over the limit"),
        ("solve FILE -o out.pdf", [TOO_LARGE_TO_DRAW], "over the limit"),
        ("check FILE --where -o out.png", [TOO_LARGE_TO_DRAW], "over the limit"),
        ("render FILE -o out.png", [TINY, TINY], "holds one puzzle"),
        ("render FILE --answers -o out.png", [TINY], "need PDF"),
        ("solve FILE -o out.pbm", [COLOURED], "no colour"),
        ("solve FILE -o out.non", [TINY.with_given(["#???", "????", "????"])], "given cells"),
        ("make FILE FILE -o out.nin", [TINY], "holds one puzzle"),
        ("generate 9 --count 2 -o out.nin", [TINY], "holds one puzzle"),
        ("generate 9 --colors 2 -o out.nin", [TINY], "no colour"),
        ("generate 9 --kind blots -o out.non", [TINY], "cannot hold blots"),
    ],
)
def test_a_refusal_comes_before_the_work(cli, saved, monkeypatch, line, puzzles, cause):
    monkeypatch.setattr("satgram.logic.grid.Grid.__init__", lambda *_: pytest.fail("work began"))
    result = cli(*(saved(*puzzles) if word == "FILE" else word for word in line.split()))
    assert (result.exit_code, list(Path().glob("out.*"))) == (2, [])
    assert cause in result.stderr
