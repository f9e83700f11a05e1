"""These tests check that a hint shows its whole argument, as a chain, as text and as a picture."""

import os
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image
from replaying import Replay, replay_all
from samples import ROOT
from test_techniques import example

from satgram import Puzzle, generate, hint, read, serialize, walk_through
from satgram.jobs.sketches import marks_before

PALETTE = {"a": "#000000", "b": "#c02020", "c": "#2040c0"}


def random_puzzle(seed, inks, side):
    random = Random(seed)
    cells = [random.choice(inks) if random.random() < 0.45 else "." for _ in range(side * side)]
    rows = ["".join(cells[start : start + side]) for start in range(0, len(cells), side)]
    return Puzzle.from_picture(rows, palette={ink: PALETTE[ink] for ink in inks})


def write(puzzle, path):
    path.write_bytes(serialize([puzzle], "json").data)


def stalled(puzzle, folder):
    """Write a puzzle and the marks before its first supposition, and return arguments for them."""
    marks = None
    for step in walk_through(puzzle):
        if any(link.axis is None for link in step.chain):
            break
        marks = step.marks
    write(puzzle, folder / "puzzle.json")
    (folder / "marks.txt").write_text(str(marks), encoding="utf-8")
    return folder / "puzzle.json", "--given", folder / "marks.txt"


@pytest.mark.slow
@pytest.mark.parametrize("inks", ["a", "ab", "abc"])
def test_each_step_follows_from_what_its_hint_shows(inks):
    puzzles = [random_puzzle(seed, inks, 9) for seed in range(20)]
    used = {name for puzzle in puzzles for name in replay_all(puzzle, walk_through(puzzle))}
    assert "two-way" in used


@pytest.mark.parametrize("technique", ["smile", "edge", "two-way", "trial"])
def test_each_lesson_follows_from_what_its_hint_shows(technique):
    puzzle = example(technique)
    found = hint(puzzle)
    Replay(puzzle, marks_before(found).cells, found).check()
    if found.chain:
        with pytest.raises(AssertionError):  # No link can be spared.
            Replay(
                puzzle, marks_before(found).cells, replace(found, chain=found.chain[:-1])
            ).check()


@pytest.mark.slow
def test_each_step_of_published_puzzles_follows_from_what_its_hint_shows():
    """Set PUBLISHED_PUZZLES to a folder of .non files, to replay the first 300 small ones."""
    folder = Path(os.environ.get("PUBLISHED_PUZZLES", ROOT / "puzzles"))
    puzzles = (read(path)[0] for path in sorted(folder.glob("*.non")))
    small = (one for one in puzzles if one.is_ordinary and one.cell_count <= 400)
    used = [replay_all(puzzle, walk_through(puzzle)) for puzzle in islice(small, 300)]
    assert any("two-way" in techniques for techniques in used)


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 4])
def test_a_whole_solve_of_20x20_fits_80_columns(cli, tmp_path, colors):
    write(*generate(20, colors=colors, seed=1), tmp_path / "puzzle.json")
    assert max(map(len, cli("hint", tmp_path / "puzzle.json", "--all").stdout.splitlines())) <= 80


def test_a_hint_is_drawn_with_each_of_its_sentences(cli, tmp_path):
    arguments = stalled(*read(ROOT / "puzzles" / "expert.non"), tmp_path)
    said = cli("hint", *arguments, "-o", tmp_path / "hint.svg").stdout
    drawn = " ".join(
        " ".join(ElementTree.parse(tmp_path / "hint.svg").getroot().itertext()).split()
    )
    assert all(f" {step}" in said for step in ("1#", "2.", "3#"))
    sentences = [line for line in said.splitlines() if line[1:2] == ")"]
    assert len(sentences) > 4
    assert all(sentence in drawn for sentence in sentences)
    cli("hint", *arguments, "-o", tmp_path / "hint.png")
    assert Image.open(tmp_path / "hint.png").width > 400


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["triangles", "triddler", "blots", "counts"])
def test_every_kind_of_hint_is_drawn(cli, tmp_path, kind):
    [puzzle] = generate((4, 4, 4) if kind in ("counts", "triddler") else 8, kind=kind, seed=1)
    write(puzzle, tmp_path / "puzzle.json")
    cli("hint", tmp_path / "puzzle.json", "-o", tmp_path / "hint.png")
    assert Image.open(tmp_path / "hint.png").getbbox()


@pytest.mark.parametrize(("name", "more"), [("hint.pdf", ()), ("hint.png", ("--all",))])
def test_a_picture_that_cannot_be_made_is_refused(cli, tmp_path, name, more):
    ran = cli("hint", ROOT / "puzzles" / "heart.non", "-o", tmp_path / name, *more)
    assert name in ran.stderr
    assert not (tmp_path / name).exists()
