"""A typo may be refused or diagnosed, but it never changes a size and is never passed over."""

import gzip
import re
from dataclasses import replace
from random import Random

import pytest
from layouts import CLEAR, GUESSED

from satgram import Puzzle, SatgramError, parse, read, serialize
from satgram.formats import FORMAT_NAMES, entries
from satgram.formats.table import FORMATS

SUFFIXED = [format for format in FORMATS if format.suffixes]
SAMPLE = Puzzle.from_picture(["###.#..", "#....##", "..###.#", "##.####", ".#.#..#"])
SQUARE = Puzzle.from_picture(["##.#", "#..#", ".###", "#.#."])


def random_puzzle(rng):
    width, height, density = rng.randint(3, 12), rng.randint(3, 12), rng.choice([0.3, 0.5, 0.8])
    rows = ["".join(".#"[rng.random() < density] for _ in range(width)) for _ in range(height)]
    return Puzzle.from_picture(rows)


def mistyped(text, rng):
    """Return a text with a typo in one number or two neighbours.

    A quarter of the typos are aimed at the first two numbers, which may be the size.
    """
    numbers = list(re.finditer(r"\d+", text))
    while True:
        at = rng.randrange(2 if rng.random() < 0.25 else len(numbers))
        start, end = numbers[at].span()
        place, digit = rng.randrange(start, end), rng.choice("0123456789")
        typos = [
            text[:place] + digit + text[place + 1 :],
            text[:place] + text[place + 1 :],
            text[:place] + digit + text[place:],
            text[:end] + digit + text[end:],
            text[: place + 1] + " " + text[place + 1 :],
            text[:end] + " " + digit + text[end:],
            text[:start] + text[start:end][::-1] + text[end:],
            text[:start] + str(int(text[start:end]) + rng.choice([-1, 1])) + text[end:],
        ]
        for following in numbers[at + 1 : at + 2]:
            gap, rest = text[end : following.start()], text[following.end() :]
            typos.append(text[:start] + following[0] + gap + text[start:end] + rest)
            typos += [text[:end] + following[0] + rest] if len(gap) <= 2 else []
        if (typo := rng.choice(typos)) != text:
            return typo


def outcomes(format, seed, count=200):
    """Yield "refused" or "kept" for each mistyped file, or its text if its size changed."""
    rng = Random(seed)
    for _ in range(count):
        puzzle = random_puzzle(rng)
        if not format.picture_only and rng.random() < 0.5:
            puzzle = replace(puzzle, goal=None)
        text = mistyped(serialize(puzzle, format.name).data.decode(), rng)
        shapes = {
            found.shape
            for found in entries(text, source=f"puzzle{rng.choice(format.suffixes)}")
            if isinstance(found, Puzzle)
        }
        yield "refused" if not shapes else "kept" if shapes == {puzzle.shape} else text


@pytest.mark.slow
@pytest.mark.parametrize("format", SUFFIXED, ids=lambda format: format.name)
def test_a_typo_never_changes_the_size(format):
    assert set(outcomes(format, seed=1)) == {"refused", "kept"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.nin", "2\n2\n1\n1\n2\n2\n", "two numbers on one line"),
        ("a.nin", "2 3\n3\n1\n2\n1\n1\n", "with the two sides exchanged"),
        ("a.cwd", "3\n3\n3\n1\n\n2\n1\n1\n", "calls for 6 clues"),
        ("a.non", "width 3\nheight 3\nrows\n2\n1\n1\ncolumns\n1\n1,1,1\n", "calls for 3 column"),
        ("a.pbm", "P1\n2 3\n111\n100\n", "each line has 3 pixels"),
    ],
)
def test_a_mistyped_size_is_refused(name, text, cause):
    [error] = entries(text, source=name)
    assert cause in error.cause


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [format.suffixes[0] for format in SUFFIXED])
def test_another_format_opens_under_a_wrong_suffix(suffix):
    for name in FORMAT_NAMES:
        data = serialize(SQUARE if name == "tournament" else SAMPLE, name).data
        assert list(entries(data, source=f"puzzle{suffix}")) == parse(data), name
    for layout, write in (CLEAR | GUESSED).items():
        if layout not in ("spaces", "height first", "width first on two lines"):
            [found] = entries(write(SAMPLE.rows, SAMPLE.columns), source=f"puzzle{suffix}")
            assert found.clues == SAMPLE.clues, layout


def test_a_suffix_counts_behind_gz_and_settles_which_side_is_the_width(tmp_path):
    text = b"3 4\n1\n2\n1\n1\n2\n2\n2\n"
    with pytest.raises(SatgramError, match="does not say which side is the width"):
        parse(text)
    (tmp_path / "typo.NIN.gz").write_bytes(gzip.compress(text))
    assert read(tmp_path / "typo.NIN.gz")[0].shape == (3, 4)


def typed_texts():
    for layout, write in (CLEAR | GUESSED).items():
        if layout == "spaces":
            continue  # The sample has two readings in this layout, even with no typo.
        yield pytest.param(write(SAMPLE.rows, SAMPLE.columns) + "\n", id=layout)
    for name in "non", "g", "lists", "tatham", "tournament":
        puzzle = replace(SQUARE if name == "tournament" else SAMPLE, goal=None)
        yield pytest.param(serialize(puzzle, name).data.decode(), id=f"written as {name}")


@pytest.mark.slow
@pytest.mark.parametrize("text", list(typed_texts()))
def test_nothing_that_is_attached_to_a_number_is_passed_over(text):
    [whole] = parse(text)
    for match in re.finditer("3", text):
        before = text[: match.start()].rpartition("\n")[2]
        if re.search("#|nonogram", before) or re.match(r"3[:.)]", text[match.start() :]):
            continue  # This is in a comment, or is a line's label.
        for mark in "?!*+~'\")(<>%$@^&_°oxO":
            for typo in f"3{mark}", f"{mark}3":
                found = list(entries(text[: match.start()] + typo + text[match.end() :]))
                is_refused = any(isinstance(entry, SatgramError) for entry in found)
                assert is_refused, (before + typo, found[0] == whole, found[0].warning)
