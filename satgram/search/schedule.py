"""This module finds a first solution. The stages take turns, with larger budgets in each attempt.

A stage returns a solution, raises NoSolutionError, or returns None to pass. For a benchmark, stages
can be left out by name, as in SATGRAM_SKIP_STAGES=guess,anneal_freely.
"""

import os
from collections.abc import Callable

from satgram.sat.settings import Stage
from satgram.search.annealing import anneal_freely, anneal_the_guess
from satgram.search.assuming import assume_the_guess
from satgram.search.complete import solve_if_small, solve_plainly
from satgram.search.guessing import guess
from satgram.search.probing import probe_before_formula, probe_briefly
from satgram.search.shaking import shake_the_beliefs
from satgram.search.state import NoSolutionError, SearchState

# The stages run in this order. Each is paired with the name that `Stats` reports if it answers.
STAGES: list[tuple[Callable[[SearchState], bytes | None], Stage]] = [
    (probe_briefly, "probing"),
    (solve_if_small, "sat"),
    (anneal_freely, "annealing"),
    (guess, "beliefs"),
    (anneal_the_guess, "annealing"),
    (shake_the_beliefs, "annealing"),
    (probe_before_formula, "probing"),
    (assume_the_guess, "sat"),
    (solve_plainly, "sat"),
]
SKIPPED = os.environ.get("SATGRAM_SKIP_STAGES", "").split(",")


def first_solution(state: SearchState) -> bytes | None:
    """Run the stages in turn until one finds a solution. Return it, or None if there is none."""
    while True:
        for stage, name in STAGES:
            if stage.__name__ in SKIPPED:
                continue
            try:
                found = stage(state)
            except NoSolutionError:
                state.settings.answered_by(name)
                return None
            if found:
                state.settings.answered_by(name)
                return found
        state.attempt += 1
        state.came_close = False
