"""Every number that steers the search. None of them can change a verdict.

Effort is counted in rounds and conflicts, never by the clock, so that a seed's run repeats.
"""

from random import Random
from typing import NamedTuple

# The schedule
GROWTH = 1.3  # of each attempt's annealing and conflicts over the last one's
BELIEF_GROWTH = 1.09  # the same for its rounds of beliefs
MORE_GUESSES = 2  # in each attempt than in the last, in a large grid
LARGEST_TABLE = 10_000_000  # entries; only a huge puzzle has more, and gets plain search

# Without annealing, a small formula first gets a plain search, so that easy puzzles never import
# NumPy. A proof of uniqueness needs the whole formula anyway, so then more is worth a try.
PLAIN_CONFLICTS = 300
PLAIN_CLAUSES_FOR_ONE = 3_000
PLAIN_CLAUSES_FOR_ALL = 25_000

# Beliefs converge
CELLS_PER_ROUND = 65  # open cells: news travels slowly through a large grid
FEWEST_ROUNDS, MOST_ROUNDS = 10, 160
EXTRA_ROUNDS = 3  # while beliefs firm up: at most this many for each round beyond the fewest
DAMPING_PER_ROUND = 0.025  # at first there is nothing worth keeping
LIGHT_DAMPING = 0.25  # at most, while they firm up
RECENT = 1 / 3  # the share of the rounds that the average remembers, and that firming earns
ROUNDS_PER_LOOK = 4
FIRMING = 0.004  # the mean gain in certainty between looks that counts as progress
STILL = 0.001  # and the mean change that counts as none
CREDIBLE_TAIL = 0.001  # the chance beyond each end of a block's credible starts
SURE_LEAD = 2.0  # a logarithm of odds

# Beliefs commit
COMMIT_ROUNDS = 40
COMMIT_SHARE = 0.25  # and this share of the rounds for converging
COMMIT_OVERTIME = 1.25
COMMIT_DAMPING = 0.3

# A round of annealing
STEP = 0.5  # of the leanings, as a share of the difference between columns and rows
RISE = 0.06  # of a disputed cell's weight
DECAY = 0.0015  # of every weight toward 1
ANNEALING_SLICE_WORK = 50_000_000  # rounds times clauses and cells, between looks at the clock


class Cycle(NamedTuple):
    """The pull is the cold. Near 0.02 the grid keeps moving; near 0.05 it freezes."""

    first_pull: float
    last_pull: float
    bias: float  # the share of the beliefs that is added to the gains


# Most puzzles yield soon where the beliefs point. The rest are those about which the beliefs are
# sure and wrong, and there any bias does harm.
GUIDED_CYCLES = (Cycle(0.028, 0.042, 0.1), Cycle(0.022, 0.04, 0.05), Cycle(0.028, 0.042, 0.2))
FREE_CYCLES = (Cycle(0.02, 0.036, 0), Cycle(0.028, 0.042, 0))
HOLD_PULL = 0.05  # each cycle ends frozen, to let the last disputes meet
HOLD_SHARE = 0.2  # of its rounds
SHORTEST_CYCLE = 110  # rounds
CELLS_PER_CYCLE_ROUND = 25  # a large grid must cool slowly
CYCLE_GROWTH = 1.1
LONGEST_CYCLE = 4  # times the first

# Turns of annealing. Each takes at least one cycle.
FIRST_TURN_WORK = 600_000  # rounds times cells, from the converged beliefs
COMMITTED_CYCLES = 20  # from the committed ones, if they were sure of no cell
FREE_TURN_WORK = 25_000_000  # rounds times cells
MOST_FREE_CELLS = 2000  # open ones; a larger grid gets nowhere without beliefs
ANNEALING_PER_CLAUSE = 5  # rounds, at most: a small formula is quickly solved or refuted

# Shortcuts
SHORTCUT_CONFLICTS = 1000
GLANCE_CLAUSES = 12_000
DOUBTFUL_LEAD = 4.0  # a logarithm of odds
PATCH_RADII = (2, 4, 6)
LARGEST_PATCH = 0.65  # as a share of the open cells

# Repair
SURE_ENOUGH = 0.2  # the share of sure cells from which a narrow repair is worth a try
REPAIR_CONFLICTS = 400
CONFLICTS_PER_ROUND = 15  # the longer beliefs took, the longer their repair may take
REPAIR_BUDGETS = 2  # how often it may spend those conflicts
KEPT_WHEN_STUCK = 2 / 3  # of the assumptions
CORE_SHARE_DROPPED = 0.3  # most of a core is innocent, so only its least sure part goes
PLAIN_SHARE = 0.25  # more in each attempt, since only plain search can prove impossibility

# Where solutions differ
MELTED_RADII = (6, 24)  # the least and the most
FROZEN_ODDS = 4.0  # of the cells around the melted patch
MELTING_CYCLES = (Cycle(0.03, 0.045, 0),)
MELTING_ROUNDS = 300
GOOD_MELTING = 5  # newly varying cells; the SAT solver finds fewer more cheaply
MELTING_PATIENCE = 10  # turns in a row that may fall short of that
ALL_CELLS_CONFLICTS = 5000  # in the first pass, for asking about all undetermined cells at once
ONE_CELL_CONFLICTS = 100  # and about each
PASS_GROWTH = 4


class Tactics(NamedTuple):
    """What varies from guess to guess."""

    noise: float = 0.02  # breaks ties
    damping: float = 0.5
    trust: float = 1.0  # in the messages
    tail: float = 0.04  # the chance that a glance cuts off each end of a block's starts
    feedback: float = 4.0  # summed over the rounds of committing
    assumed: float = 0.6  # share of the open cells

    def varied(self, rng: Random) -> "Tactics":
        """Run times have a heavy tail, and the best values differ from puzzle to puzzle."""
        return Tactics(
            self.noise * 20 ** rng.random(),
            self.damping * rng.uniform(0.7, 1.2),
            self.trust * rng.uniform(0.97, 1.01),
            self.tail * rng.uniform(0.2, 1.2),
            self.feedback * rng.uniform(0.6, 1.4),
            self.assumed * rng.uniform(0.7, 1.3),
        )
