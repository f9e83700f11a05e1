"""These tests cover the search's stages. Wrong beliefs may cost time, but never a verdict."""

from array import array
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from math import exp, log
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from slow import brute_force, fillings, fits, random_puzzle, small_puzzles

from satgram import Puzzle, Stats, Verdict, check, generate, solve
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.logic.swaps import swapped, swaps
from satgram.sat.formula import Formula
from satgram.sat.settings import BACKENDS, Settings
from satgram.search import guessing, messages, schedule, tuning
from satgram.search.schedule import STAGES
from satgram.search.shaking import shake_the_beliefs
from satgram.search.state import NoSolutionError, SearchState

# Three rows must share two columns, and no single line shows it.
THREE_IN_TWO = Puzzle.from_clues([[1]] * 5, [[1]] * 5).with_given(["??..."] * 3 + ["?????"] * 2)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(1, 2), st.booleans())
def test_messages_equal_summing_over_every_filling(seed, inks, rescaled):
    puzzle = random_puzzle((13 if inks == 1 else 6, 4), 0.5, seed, inks)
    grid = Grid(puzzle).with_all_starts()
    rows = [row for row in grid.lines_of(0) if puzzle.lines[row].clue]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(messages, "SAFE_INKED_CELLS", 0 if rescaled else 99)
        patch.setattr(messages, "RESCALE_EVERY", 2)
        heard = np.random.default_rng(seed).normal(size=(inks, len(rows) * puzzle.width))
        answer = messages.Axis(grid, rows).answer(heard)
    for number, row in enumerate(rows):
        at = number * puzzle.width
        weights = {
            way: exp(sum(heard[c - 1, at + x] for x, c in enumerate(way) if c))
            for way in fillings(puzzle.lines[row].clue, puzzle.width, inks)
        }
        for x in range(puzzle.width):
            blank, *inked = (
                sum(w for way, w in weights.items() if way[x] == c) for c in range(inks + 1)
            )
            for ink, weight in enumerate(inked):
                if blank and weight:
                    expected = log(weight / blank) - heard[ink, at + x]
                    assert answer[ink, at + x] == pytest.approx(expected, abs=1e-4)


class Deluded:
    """A Deluded object wraps real beliefs, but reports random odds and a shuffled picture."""

    def __init__(self, true_beliefs, rng):
        self.true_beliefs, self.rng = true_beliefs, rng

    def __getattr__(self, name):
        return getattr(self.true_beliefs, name)

    def average_odds(self):
        return array("f", [self.rng.gauss(0, 9) for _ in self.true_beliefs.average_odds()])

    def likeliest(self):
        cells = list(self.true_beliefs.likeliest())
        self.rng.shuffle(cells)
        return bytes(cells)


@pytest.fixture(params=["true beliefs", "random beliefs"])
def always_guided(request, monkeypatch):
    """Make the search begin with a guess, and return a list that records the solver's calls.

    Each call of the SAT solver adds an item, which says whether it ended with a core.
    """
    fresh_beliefs, solve_formula, cores = guessing.fresh_beliefs, Formula.solve, []

    def misled(state):
        return Deluded(fresh_beliefs(state), state.rng)

    def watched(self, assumptions=(), conflicts=np.inf, until=None):
        answer = solve_formula(self, assumptions, conflicts, until)
        cores.append(answer is False and bool(self.core))
        return answer

    monkeypatch.setattr(schedule, "SKIPPED", ["probe_briefly", "solve_if_small", "anneal_freely"])
    if request.param == "random beliefs":
        monkeypatch.setattr(guessing, "fresh_beliefs", misled)
    monkeypatch.setattr(Formula, "solve", watched)
    return cores


@settings(max_examples=60)
@given(puzzle=small_puzzles(), backend=st.sampled_from(list(BACKENDS)), presolve=st.booleans())
def test_verdicts_survive_any_beliefs(always_guided, puzzle, backend, presolve):
    expected = brute_force(puzzle)
    result = check(puzzle, backend=backend, presolve=presolve)
    assert result.verdict == Verdict.of_count(len(expected))
    assert {picture.cells for picture in result.solutions} <= expected


@pytest.mark.parametrize("always_guided", ["random beliefs"], indirect=True)
@pytest.mark.parametrize("backend", BACKENDS)
def test_cores_take_wrong_assumptions_back(always_guided, backend):
    puzzle = random_puzzle((14, 14), 0.35, 5)
    assert fits(puzzle, solve(puzzle, backend=backend, presolve=False).solutions[0].cells)
    # Five cells cannot go into four columns, but neither a total nor a single line shows it.
    pigeons = Puzzle.from_clues([[1]] * 5 + [None], [[1]] * 4 + [[]])
    assert solve(pigeons, backend=backend).verdict == Verdict.NONE
    assert any(always_guided)


def never_answering(stage):
    """Return a stage that does the work of this one, but always passes to the next."""

    def run(state):
        with suppress(NoSolutionError):
            stage(state)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("place", range(len(STAGES) - 1), ids=lambda at: STAGES[at][0].__name__)
@settings(max_examples=40)
@given(puzzle=small_puzzles())
@example(puzzle=Puzzle.from_picture(["#.", ".#"]))
@example(puzzle=THREE_IN_TWO)
def test_no_stage_but_the_last_is_needed_for_a_verdict(monkeypatch, place, puzzle):
    """The earlier stages may not answer, so every search comes to the stage that is skipped."""
    (stage, name), arrivals = STAGES[place], []
    earlier = [(never_answering(other), label) for other, label in STAGES[:place]]
    skipped = wraps(stage)(lambda state: pytest.fail("the skipped stage ran"))
    stages = [*earlier, (arrivals.append, name), (skipped, name), *STAGES[place + 1 :]]
    monkeypatch.setattr(schedule, "STAGES", stages)
    monkeypatch.setattr(schedule, "SKIPPED", [stage.__name__])
    stats = Stats()
    result = check(replace(puzzle, goal=None), stats=stats)
    assert result.verdict == Verdict.of_count(len(brute_force(puzzle)))
    needed_a_search = stats.stage not in ("arithmetic", "line logic")
    assert bool(arrivals) == needed_a_search


@pytest.mark.skipif(not COMPILED, reason="this probing needs the kernel")
@pytest.mark.parametrize("has_goal", [False, True])
def test_probing_proves_uniqueness_with_no_formula(has_goal):
    [puzzle] = generate(15, difficulty="expert", seed=1)
    stats = Stats()
    result = check(puzzle if has_goal else replace(puzzle, goal=None), stats=stats)
    assert (result.verdict, result.line_solvable) == (Verdict.UNIQUE, False)
    assert (stats.stage, stats.clauses) == ("probing", 0)
    check(puzzle, presolve=False, stats=stats)
    assert stats.stage == "sat"


@pytest.mark.skipif(not COMPILED, reason="annealing needs the kernel")
def test_annealing_that_comes_close_does_not_put_off_the_refutation_for_good(monkeypatch):
    monkeypatch.setattr(schedule, "SKIPPED", ["probe_briefly", "probe_before_formula"])
    monkeypatch.setattr(tuning, "FEW_DISPUTES", 99)
    stats = Stats()
    assert (solve(THREE_IN_TWO, stats=stats).verdict, stats.stage) == (Verdict.NONE, "sat")


@pytest.mark.slow
@settings(max_examples=200)
@given(small_puzzles())
def test_every_swap_leads_to_another_solution(puzzle):
    expected, grid = brute_force(puzzle), Grid(puzzle)
    if expected:
        grid.propagate()
        solution = Random(0).choice(sorted(expected))
        assert {swapped(solution, corners) for corners in swaps(grid, solution)} <= expected - {
            solution
        }


def test_a_swap_may_span_long_blocks():
    puzzle = Puzzle.from_picture(["##.", "#.#", ".##"])
    assert list(swaps(Grid(puzzle), puzzle.goal.cells)) == [(0, 2, 6, 8)]


@pytest.mark.skipif(not COMPILED, reason="annealing needs the kernel")
@pytest.mark.parametrize("inks", [1, 2])
def test_annealing_finds_a_solution_with_no_formula(monkeypatch, inks):
    monkeypatch.setattr(Formula, "solve", None)
    puzzle = random_puzzle((30, 24), 0.35, 1, inks)
    assert fits(puzzle, solve(puzzle).solutions[0].cells)


@pytest.mark.skipif(not COMPILED, reason="annealing needs the kernel")
@pytest.mark.parametrize("inks", [1, 2])
def test_shaken_beliefs_lead_to_a_solution(monkeypatch, inks):
    monkeypatch.setattr(tuning, "CLAUSES_PER_SERIES", 1000)
    puzzle = random_puzzle((30, 24), 0.35, 1, inks)
    grid = Grid(puzzle)
    grid.propagate()
    state = SearchState(grid, Settings())
    guessing.guess(state)
    assert fits(puzzle, shake_the_beliefs(state))


def test_without_presolve_the_solution_comes_from_the_whole_formula(monkeypatch):
    pictures, picture = [], Formula.picture
    monkeypatch.setattr(Formula, "picture", lambda self: pictures.append(self) or picture(self))
    puzzle = random_puzzle((20, 20), 0.4, 1)
    solve(puzzle, presolve=False)
    assert [len(formula.variables.cells) for formula in pictures] == [puzzle.cell_count]


@pytest.mark.slow
@settings(max_examples=100)
@given(small_puzzles())
def test_the_phases_of_a_solution_are_a_model(puzzle):
    if expected := brute_force(puzzle):
        with Formula(Grid(puzzle).with_all_starts(), Settings(presolve=False)) as formula:
            phases = []
            formula.prefer = phases.extend
            formula.prefer_picture(max(expected))
            assert formula.solve(phases)
            assert formula.picture() == max(expected)
