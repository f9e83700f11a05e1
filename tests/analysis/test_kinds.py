"""These tests compare each further kind with brute force, through every part of the analysis."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from dratify import check_proof, parse_dimacs
from pysat.solvers import Minisat22
from slow_kinds import HEXAGONS, MAKERS, brute_force, fillings, small_puzzle, triddler_lines

from satgram import (
    SatgramError,
    Verdict,
    check,
    count,
    decode,
    diagnose,
    encode,
    grade,
    parse,
    prove,
    serialize,
    walk_through,
)
from satgram.logic.rules import settle_rule
from satgram.model.hexagon import Hexagon
from satgram.model.picture import UNDECIDED, places_of
from satgram.model.shapes import geometry_of

each_kind = pytest.mark.parametrize("kind", MAKERS)


def puzzles(kind, number):
    return (small_puzzle(kind, seed) for seed in range(number))


@pytest.mark.slow
@each_kind
def test_verdicts_counts_and_ambiguous_cells_agree_with_brute_force(kind):
    verdicts = Counter()
    for puzzle in puzzles(kind, 500):
        solutions = brute_force(puzzle)
        varying = [c for c in range(puzzle.cell_count) if len({s[c] for s in solutions}) > 1]
        for presolve in True, False:
            result = check(replace(puzzle, goal=None), where=True, presolve=presolve)
            assert result.verdict == Verdict.of_count(len(solutions))
            assert {picture.cells for picture in result.solutions} <= solutions
            assert (result.varying or ()) == places_of(puzzle.shape, varying)
            counted = count(puzzle, presolve=presolve, limit=200)
            assert (counted.count, counted.exact) == (
                min(200, len(solutions)),
                len(solutions) <= 200,
            )
        verdicts[result.verdict] += 1
    assert min(verdicts[verdict] for verdict in ("none", "unique", "multiple")) >= 25


@pytest.mark.slow
@each_kind
@pytest.mark.parametrize("presolve", [True, False])
def test_the_formula_has_one_model_for_each_solution(kind, presolve):
    for puzzle in puzzles(kind, 60):
        cnf = encode(puzzle, presolve=presolve)
        with Minisat22(bootstrap_with=[*cnf.clauses, [cnf.variables, -cnf.variables]]) as solver:
            models = [" ".join(map(str, model)) for model in solver.enum_models()]
        pictures = [decode(str(cnf), model).solutions[0].cells for model in models[:20]]
        solutions = brute_force(puzzle)
        assert len(models) == len(solutions)
        assert set(pictures) <= solutions


@pytest.mark.slow
@each_kind
def test_an_independent_checker_accepts_the_proofs(kind):
    proofs = [proof for proof in map(prove, puzzles(kind, 60)) if proof.drat]
    assert {proof.verdict for proof in proofs} == {Verdict.UNIQUE, Verdict.NONE}
    assert all(check_proof(parse_dimacs(str(proof.cnf)), proof.drat).ok for proof in proofs)


@pytest.mark.slow
@each_kind
def test_line_logic_finds_all_that_the_fillings_share(kind):
    for puzzle in puzzles(kind, 100):
        colours = range(len(puzzle.palette))
        for number, (_, _, clue, cells) in enumerate(puzzle.lines):
            size = len(cells)
            masks = [hash((number, colour, size)) % 2**size | 5 % 2**size for colour in colours]
            ways = [
                way
                for way in fillings(puzzle.clue_kind.name, clue or (), size, puzzle.inks)
                if all(masks[colour] >> at & 1 for at, colour in enumerate(way))
            ]
            expected = [0] * len(colours)
            for way, at in product(ways, range(size)):
                expected[way[at]] |= 1 << at
            settled = settle_rule(puzzle.clue_kind.rule(clue or ()), size, masks)
            assert (settled[0] if settled else None) == (expected if ways else None)


@pytest.mark.slow
@each_kind
def test_hints_give_exactly_the_cells_that_all_solutions_share(kind):
    for puzzle in puzzles(kind, 120):
        *_, last = walk_through(puzzle)
        if not (solutions := brute_force(puzzle)):
            assert last.verdict == Verdict.NONE
            assert diagnose(puzzle).verdict == Verdict.NONE
            continue
        by_cell = map(set, zip(*solutions, strict=True))
        assert last.marks.cells == bytes(min(c) if len(c) == 1 else UNDECIDED for c in by_cell)
        assert bool(grade(puzzle).difficulty) == (len(solutions) == 1)


@pytest.mark.slow
@each_kind
def test_a_puzzle_survives_native_json_and_a_worker_process(kind):
    for puzzle in puzzles(kind, 60):
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
        data = serialize(puzzle, "json").data
        [twin] = parse(data)
        assert data.startswith(b'{"satgram": 2')
        assert replace(twin, clue_kind=puzzle.clue_kind) == puzzle


@pytest.mark.parametrize("sides", [*HEXAGONS, (9, 8, 10, 9, 8, 10), (2, 5, 3, 4, 3, 5)])
def test_the_lines_of_a_triddler_are_those_of_the_drawn_hexagon(sides):
    geometry, drawn = geometry_of(Hexagon(sides)), triddler_lines(sides)
    assert [list(map(list, axis)) for axis in geometry.line_cells] == drawn
    for axis, lines in enumerate(drawn):
        for number, cells in enumerate(lines):
            places = [geometry.number_through(axis, cell) for cell in cells]
            assert places == [(number, position) for position in range(len(cells))]


def test_a_hexagon_is_not_the_box_around_it():
    upright, inverted = Hexagon((2, 0, 2, 0, 2, 0)), Hexagon((0, 2, 0, 2, 0, 2))
    assert tuple(upright) == tuple(inverted) == (3, 2)
    assert len({upright, inverted, (3, 2)}) == 3


def test_the_direct_encoding_refuses_a_kind_by_name():
    with pytest.raises(SatgramError, match="cannot take blots"):
        encode(small_puzzle("blots", 0), encoding="direct")
