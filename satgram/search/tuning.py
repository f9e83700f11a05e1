"""Every number that steers the search. None of them can change a verdict.

Budgets are counted in rounds and conflicts, never by the clock, so that a seed's run repeats.
"""

from typing import NamedTuple

# The schedule
GROWTH = 1.3  # of each attempt's budgets over the last one's
VARIATION = 0.3  # the share by which a later attempt may stray from a usual value
LARGEST_GRID = 2_000_000  # cells times inks; beyond that, guessing would take too much memory


class Probing(NamedTuple):
    """In the prober's work, for each clause of the formula."""

    patience: float  # since a trial last failed
    most: float


BRIEF_PROBING = Probing(0.1, 4)
LONG_PROBING = Probing(5, 20)

# Annealing: `kernel/annealing.py` has the rule
DECAY = 0.02
PULL = 1.35  # times the decay
ROW_BONUS, COLUMN_BONUS = 0.72, 3.4
START_NOISE = 0.3
FREE_WORK = 500_000  # rounds times cells
GUIDED_ROUNDS = 2000

# Beliefs
CELLS_PER_ROUND = 65  # open cells: news travels slowly through a large grid
FEWEST_ROUNDS, MOST_ROUNDS = 10, 160
DAMPING, LIGHT_DAMPING = 0.5, 0.25
FIRMING = 0.004  # the mean gain in certainty between checks that counts as progress
STILL = 0.001  # and the mean change that counts as none
FREEZING_ROUNDS = 60
FEEDBACK = 4.0  # summed over those

# The SAT solver
SMALL_FORMULA = 8000  # clauses
PLAIN_WORK = 250_000_000  # conflicts times clauses
FEW_DISPUTES = 4  # annealing that gets down to these has come close
CLOSE_DIVISOR = 15  # of the conflicts, after that
WORTH_A_FORMULA = 5000  # conflicts
LATEST_FORMULA = 4  # the attempt that builds it in any case
ASSUMING_CONFLICTS = 400
ASSUMED_SHARE = 0.6  # of the open cells
CORE_SHARE_DROPPED = 0.3  # most of a core is innocent, so only its least sure part goes

# Where solutions differ
PATCH_RADII = (6, 24)  # the least and the most
KEPT_ODDS = 4.0  # of the cells around the patch
PATCH_ROUNDS = 300
GOOD_PATCH = 5  # newly varying cells; the SAT solver finds fewer more cheaply
PATCH_PATIENCE = 10  # turns in a row that may fall short of that
ONE_CELL_CONFLICTS = 100  # in the first pass, for asking about each undetermined cell
ALL_CELLS_SHARE = 50  # times as many, for asking about all at once
