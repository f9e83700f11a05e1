"""These tests cover what is particular to count clues; `test_kinds.py` uses brute force."""

import json
from dataclasses import replace
from itertools import product

import pytest
from pysat.solvers import Minisat22
from samples import CASES
from slow_kinds import fillings

from satgram import Puzzle, SatgramError, check, encode, hint, parse, read, serialize
from satgram.logic.line import masks_of
from satgram.logic.rules import settle_rule
from satgram.model.counts import COUNTS, count_clue
from satgram.model.deadline import NEVER
from satgram.model.palette import palette_from_map
from satgram.model.picture import UNDECIDED, picture_from_rows
from satgram.model.puzzle import puzzle_of


def one_row(size, cubes, groups):
    clues = (count_clue(cubes, groups),), (None,) * size, (None,) * size
    return Puzzle((size, 1, 1), clues, clue_kind=COUNTS)


def every_count(size):
    return [(cubes, groups) for groups in (1, 2, 3) for cubes in range(groups, size + 2)]


@pytest.mark.slow
def test_line_logic_on_every_marking_of_seven_cubes():
    for count, marks in product(every_count(7), product((0, 1, UNDECIDED), repeat=7)):
        ways = [
            way
            for way in fillings("counts", count_clue(*count), 7, 1)
            if all(mark in (UNDECIDED, cube) for mark, cube in zip(marks, way, strict=True))
        ]
        shared = [min(c) if len(c) == 1 else UNDECIDED for c in map(set, zip(*ways, strict=True))]
        settled = settle_rule(COUNTS.rule(count_clue(*count)), 7, masks_of(bytes(marks), 2))
        assert (settled and settled[0]) == (masks_of(bytes(shared), 2) if ways else None)


@pytest.mark.parametrize("size", [1, 3, 6, 9])
def test_the_formula_of_a_line_has_one_model_for_each_filling(size):
    for count in every_count(size):
        with Minisat22(bootstrap_with=encode(one_row(size, *count), presolve=False).clauses) as sat:
            found = sorted(tuple(int(x > 0) for x in model[:size]) for model in sat.enum_models())
        assert found == fillings("counts", count_clue(*count), size, 1)


def test_the_formula_does_not_list_placements():
    assert len(encode(one_row(40, 20, 3)).clauses) < 2500  # The line has over 10 ** 11 fillings.


@pytest.mark.parametrize(
    ("count", "marks", "technique", "words"),
    [
        ((0, 1), "???", "whole-line", "no cube stays, so chip away the cubes in columns 1 to 3"),
        ((2, 2), "#?#?", "whole-line", "already kept, so chip away the cubes in columns 2 and 4"),
        ((2, 2), "?.?", "whole-line", "2 cubes are left, so keep the cubes in columns 1 and 3"),
        ((3, 3), "?????", "whole-line", "1, 3 and 5, and chip away the cubes in columns 2 and 4"),
        ((4, 2), "?????", "overlap", "4 cubes in exactly two groups"),
        ((3, 1), ".????", "overlap", "3 cubes in one group, you must keep the cube in column 3"),
        ((2, 1), "#????", "confined-block", "you must keep the cube in column 2"),
        ((2, 1), "?#???", "out-of-reach", "so chip away the cubes in columns 4 and 5"),
        ((2, 2), "?#???", "all-placements", "you must chip away the cubes in columns 1 and 3"),
    ],
)
def test_a_hint_speaks_of_counts(count, marks, technique, words):
    found = hint(one_row(len(marks), *count), [[marks]])
    assert (found.technique, words in found.reason) == (technique, True), found.reason


def level(dims, hints):
    return json.dumps({"name": "Level", "dims": dims, "hints": hints})


def test_a_level_of_picross3d():
    [post] = read(CASES / "count-clues-3d.json")
    assert (post.title, check(post).solutions[0].rows()) == ("Post", [["#", ".", "#"]])


def test_a_level_stands_upright_and_faces_the_player():
    none, one = ({"num": cubes, "type": 0} for cubes in (0, 1))
    hidden = [[None, None], [None, None]]
    rows = [[none, none], [none, one]]  # Only the top front row has a cube.
    pillars = [[none, none], [none, one]]  # Only the top right pillar has a cube.
    [puzzle] = parse(level([2, 2, 2], [rows, hidden, pillars]))
    assert check(puzzle).solutions[0].rows() == [[".#", ".."], ["..", ".."]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (level([1, 1], []), "three whole numbers"),
        (level([1, 1, 9999], []), "over the limit"),
        (level([1, 1, 2], [[[None]]] * 3), r"hints\[0\] must be 1 lists of 2"),
        (level([1, 1, 1], [[[{"num": 1, "type": 3}]]] * 3), "0, 1 or 2"),
        (level([1, 1, 1], [[[{"num": "1", "type": 0}]]] * 3), "not a number of cubes"),
        (level([1, 1, 1], [[[{"num": 1, "type": 1}]]] * 3), "too few for 2 groups"),
        ('{"satgram": 2, "kind": "counts", "rows": [[]], "columns": [[]]}', "three axes"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(SatgramError, match=cause):
        parse(text)


def test_native_json_keeps_the_colours_of_the_reveal():
    reveal = picture_from_rows([["a.b"]], palette_from_map({"a": "#ff0000", "b": "#00ff00"}))
    puzzle = replace(one_row(3, 2, 2), reveal=reveal)
    assert parse(serialize(puzzle, "json").data) == [puzzle]
    with pytest.raises(SatgramError, match="cannot hold count clues"):
        serialize(puzzle, "xml")


@pytest.mark.parametrize(
    ("typed", "slip"), [((4, 3), "a wrong number"), ((3, 2), "a wrong circle or square")]
)
def test_a_mistyped_count_is_corrected(cli, saved, typed, slip):
    picture = picture_from_rows([["#.#.#", "#####"], [".....", "##.##"]])
    puzzle = puzzle_of(picture, NEVER, kind=COUNTS).with_clues_at({0: count_clue(*typed)})
    [fix, *_] = cli("diagnose", saved(puzzle), "--json").records[0]["fixes"]
    assert (fix["index"], fix["clue"], fix["slip"]) == (1, [[3, 3]], slip)
    assert "row 1 of layer 1 should read [3]" in cli("diagnose", saved(puzzle)).stdout
