"""These tests take small puzzles of every kind through every encoding, beside brute force."""

import os
import random
import sys
from dataclasses import replace
from itertools import islice

import pytest
import slow
import slow_kinds
from dratify import check_proof, parse_dimacs
from pysat.formula import CNF
from pysat.solvers import Glucose4, Minisat22
from samples import BOX, COLOURED, TINY

from satgram import SatgramError, Verdict, count, decode, encode, generate_family, prove
from satgram.logic.grid import Grid
from satgram.model.clue import BLANK, starts_in
from satgram.model.geometry import along
from satgram.model.picture import coordinates

PUZZLES = int(os.environ.get("SATGRAM_TEST_PUZZLES", 60))
MOST_SOLUTIONS = 200
PLAIN_SHAPES = {"plain": ((4, 4), 1), "colour": ((3, 3), 2), "3D": ((3, 2, 2), 1)}
KINDS = [*PLAIN_SHAPES, *slow_kinds.MAKERS]
PAIRS = [
    (kind, encoding)
    for kind in KINDS
    for encoding in ("order", "direct", "automaton")
    if encoding != "direct" or kind not in ("blots", "glued", "counts")
]


def small_puzzle(kind, seed):
    if kind in slow_kinds.MAKERS:
        return slow_kinds.small_puzzle(kind, seed)
    rng, (shape, inks) = random.Random(seed), PLAIN_SHAPES[kind]
    puzzle = slow.random_puzzle(shape, rng.uniform(0.2, 0.7), seed, inks)
    one, other = rng.sample([line for line in puzzle.lines if line.axis == 1], 2)
    changes = [{}, {}, {one: other.clue, other: one.clue}, {one: None, other: None}]
    return puzzle.with_clues(rng.choice(changes))


def cases(kind, encoding, how_many=PUZZLES):
    """Yield seeded puzzles that the encoding takes, each with the set of its solutions."""
    puzzles = (small_puzzle(kind, seed) for seed in range(10 * how_many))
    taken = (p for p in puzzles if encoding != "direct" or p.clue_kind.has_plain_blocks)
    solved = ((puzzle, slow_kinds.brute_force(puzzle)) for puzzle in taken)
    return islice((case for case in solved if len(case[1]) <= MOST_SOLUTIONS), how_many)


def models(cnf):
    """Return every model of a formula, over all of its variables."""
    read = CNF(from_string=str(cnf))
    assert (read.nv, len(read.clauses)) == (cnf.variables, len(cnf))
    with Minisat22(bootstrap_with=cnf) as solver:
        return list(islice(solver.enum_models(), MOST_SOLUTIONS + 1))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "encoding"), PAIRS)
def test_the_models_are_the_solutions_and_a_proof_passes(kind, encoding):
    for number, (puzzle, expected) in enumerate(cases(kind, encoding)):
        for presolve in False, True:
            cnf = encode(puzzle, encoding=encoding, presolve=presolve)
            pictures = [decode(cnf, model).solutions[0].cells for model in models(cnf)]
            assert sorted(pictures) == sorted(expected)
        options = {"encoding": encoding, "presolve": number % 2 == 0}
        assert count(puzzle, **options).count == len(expected)
        if expected:
            assert len(models(encode(puzzle, uniqueness=True, **options))) == len(expected) - 1
        # One process on Windows can write only some hundred proofs.
        if len(expected) <= 1 and (sys.platform != "win32" or number < 5):
            proof = prove(puzzle, encoding=encoding)
            assert check_proof(parse_dimacs(str(proof.cnf)), proof.drat).ok


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "encoding"), PAIRS)
def test_a_model_counter_agrees_with_count(kind, encoding):
    pyganak = pytest.importorskip("pyganak")
    puzzles = [puzzle for puzzle, _ in cases(kind, encoding, PUZZLES // 12)]
    if kind == "plain":
        puzzles += generate_family("random", 7, count=3, density=0.35)
    for puzzle in puzzles:
        cnf = CNF(from_string=str(encode(puzzle, encoding=encoding)))
        counter = pyganak.Counter()
        counter.new_vars(cnf.nv)
        counter.add_clauses(cnf.clauses)
        assert counter.count() == count(puzzle, limit=10**6).count


@pytest.mark.parametrize("kind", KINDS)
def test_unit_propagation_in_the_automaton_is_line_logic(kind):
    for puzzle, expected in cases(kind, "automaton", 15):
        grid, cnf = Grid(puzzle), encode(puzzle, encoding="automaton")
        true_literals = propagated(cnf.clauses)
        assert (true_literals is not None) == grid.survives()
        for cell in puzzle.geometry.inside if expected else ():
            place = coordinates(puzzle.shape, cell)
            left = [c for c in grid.colours if -cnf.cell(*place, color=c) not in true_literals]
            assert left == list(grid.colours_at(cell))


def propagated(clauses):
    """Return the literals that unit propagation makes true, or None after a conflict."""
    true_literals = set()
    while True:
        before = len(true_literals)
        for clause in clauses:
            left = {literal for literal in clause if -literal not in true_literals}
            if not left:
                return None
            if len(left) == 1:
                true_literals |= left
        if len(true_literals) == before:
            return true_literals


@pytest.mark.parametrize(("kind", "encoding"), PAIRS)
def test_each_variable_means_what_the_map_says(kind, encoding):
    for puzzle, _ in cases(kind, encoding, 8):
        cnf = encode(puzzle, encoding=encoding)
        meanings = cnf.meanings()
        assert [meaning["variable"] for meaning in meanings] == [*range(1, cnf.variables + 1)]
        for model in models(cnf)[:3]:
            cells = decode(cnf, model).solutions[0].cells
            for meaning, literal in zip(meanings, model, strict=True):
                assert holds(meaning, puzzle, cells) in (literal > 0, None)
                if meaning["means"] == "cell":
                    assert cnf.cell(*meaning["cell"], color=meaning["color"]) == abs(literal)
                if meaning["means"] == "start":
                    where = [meaning[key] for key in ("axis", "index", "block", "position")]
                    assert cnf.start(*where) == abs(literal)


def holds(meaning, puzzle, cells):
    """Say whether what a variable means is true of a picture, or return None if that is hard."""
    if meaning["means"] == "true":
        return True
    if meaning["means"] == "cell":
        cell = [list(coordinates(puzzle.shape, c)) for c in range(len(cells))].index(
            meaning["cell"]
        )
        return puzzle.palette[cells[cell]].symbol == meaning["color"]
    line = puzzle.lines[puzzle.geometry.line_at(meaning["axis"], meaning["index"])]
    colours = along(cells, line.cells)
    if meaning["means"] == "cube":
        at = [at for at, colour in enumerate(colours, 1) if colour != BLANK][meaning["cube"] - 1]
    elif meaning["means"] == "start" and not puzzle.clue_kind.has_caps:
        at = list(starts_in(colours))[meaning["block"] - 1] + 1
    else:
        return None
    return at == meaning["position"] if meaning["relation"] == "at" else at <= meaning["position"]


@pytest.mark.parametrize("encoding", ["order", "direct", "automaton"])
def test_a_start_that_has_no_variable_is_a_constant(encoding):
    cnf = encode(TINY, encoding=encoding)
    [true] = [meaning["variable"] for meaning in cnf.meanings() if meaning["means"] == "true"]
    assert cnf.start("row", 1, 1, 0) == -true
    assert cnf.start("row", 1, 1, 99) == (true if encoding == "order" else -true)


@pytest.mark.parametrize(
    "ask",
    [
        lambda cnf: cnf.cell(0, 1),
        lambda cnf: cnf.cell(1, 99),
        lambda cnf: cnf.cell(1),
        lambda cnf: cnf.cell(1, 1, color="z"),
        lambda cnf: cnf.start("row", 1, 9, 1),
        lambda cnf: cnf.start("pillar", 1, 1, 1),
    ],
)
def test_a_cell_or_a_block_that_is_not_there_is_refused(ask):
    with pytest.raises(SatgramError):
        ask(encode(TINY))


@pytest.mark.parametrize("puzzle", [TINY, COLOURED, BOX])
def test_python_sat_takes_a_formula_as_it_is(puzzle):
    cnf = encode(replace(puzzle, goal=None))
    assert CNF(from_clauses=cnf).nv == cnf.variables
    with Glucose4() as solver:
        solver.append_formula(cnf)
        assert solver.solve()
        assert decode(cnf, solver.get_model()).verdict == Verdict.SOLVED
