"""This module holds the search's main budgets and weights. None of them can change a verdict.

A number that matters to only one routine, such as how often it checks the deadline, stays beside
that routine. Budgets count rounds and conflicts, never time, so that a seed's run repeats.
"""

from typing import NamedTuple

# These numbers steer the schedule as a whole.
GROWTH = 1.3  # Each attempt's budgets are this many times those of the attempt before.
VARIATION = 0.3  # A later attempt may stray from a usual value by this share.
LARGEST_GRID = 2_000_000  # With more cells times inks, guessing would take too much memory.


class ProbingBudget(NamedTuple):
    """A ProbingBudget limits the prober's work, in units for each clause of the formula."""

    patience: float  # Probing stops after this much work in which no colour was ruled out.
    most: float  # Probing stops after this much work in any case.


BRIEF_PROBING = ProbingBudget(0.1, 4)
LONG_PROBING = ProbingBudget(5, 20)

# These numbers steer annealing. The opening of `kernel/annealing.py` shows the forces at work.
DECAY = 0.02
PULL = 1.35  # The pull is this many times the decay.
ROW_BONUS, COLUMN_BONUS = 0.72, 3.4
START_NOISE = 0.3
FREE_WORK = 500_000  # Annealing from noise gets this many rounds, divided by the number of cells.
GUIDED_ROUNDS = 2000  # Annealing from a guess gets this many rounds.

# These numbers steer belief propagation. News travels slowly through a large grid, so it gets a
# round for each CELLS_PER_ROUND open cells, within the two limits.
CELLS_PER_ROUND = 65
FEWEST_ROUNDS, MOST_ROUNDS = 10, 160
DAMPING, LIGHT_DAMPING = 0.5, 0.25
FIRMING = 0.004  # A greater mean gain in certainty between two checks counts as progress.
STILL = 0.001  # A smaller mean change between two checks counts as no movement.
FREEZING_ROUNDS = 60  # Freezing is planned to take at least this many rounds.
FEEDBACK = 4.0  # The feedback of all those rounds adds up to this much.

# These numbers steer shaking, which runs in series of pushes.
CLAUSES_PER_SERIES = 80_000  # It gets a series for each so many clauses, so a small grid gets none.
THAWING_ROUNDS = 30  # A series begins with so many rounds, in which frozen beliefs loosen.
PUSHES = 25  # A series has this many pushes.
PUSH = 2.0  # A push moves the logarithmic odds by this much.
PUSHED_ROUNDS, RELEASED_ROUNDS = 5, 11  # A push is held and then released for so many rounds.
SHAKING_DAMPING = 0.1
SHAKEN_ROUNDS = 300  # Annealing gets this many rounds after each series.

# These numbers steer the SAT solver.
SMALL_FORMULA = 8000  # A formula of up to this many clauses is tried before any guess.
PLAIN_WORK = 250_000_000  # The solver gets this many conflicts, divided by the number of clauses.
FEW_DISPUTES = 4  # Annealing has come close if it gets down to this many disputes.
CLOSE_DIVISOR = 15  # When annealing has come close, the solver's conflicts are divided by this.
WORTH_A_FORMULA = 5000  # Fewer conflicts than this do not repay building the formula early.
LATEST_FORMULA = 4  # This attempt, counted from 0, builds the formula in any case.
ASSUMING_CONFLICTS = 400  # A short run, on a guess or a small formula, gets at least this many.
ASSUMED_SHARE = 0.6  # This share of the open cells is assumed to be as in the guess.
CORE_SHARE_DROPPED = 0.3  # Most of a core is right, so only this least sure share is dropped.

# These numbers steer the proof by weights. A sweep costs about as much as a conflict, or less.
CONFLICTS_BEFORE_WEIGHTS = 1000  # The SAT solver tries to prove uniqueness alone for this long.
WEIGHT_SWEEPS = 24  # Weights get this many sweeps, times the root of the solver's conflicts.

# These numbers steer the search for the cells in which solutions differ.
PATCH_RADII = (6, 24)  # A patch that is annealed anew has a random radius within these limits.
KEPT_ODDS = 4.0  # The cells outside the patch start with these odds for their old colours.
PATCH_ROUNDS = 300
GOOD_PATCH = 5  # A patch should show this many new varying cells, or the SAT solver is cheaper.
PATCH_PATIENCE = 10  # Annealing stops after this many patches in a row have shown fewer.
ONE_CELL_CONFLICTS = 100  # In the first pass, a question about one cell gets this many conflicts.
ALL_CELLS_SHARE = 50  # The questions about all cells at once get this many times as many.
