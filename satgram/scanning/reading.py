"""How far a scan can be trusted."""

from enum import StrEnum


class Reading(StrEnum):
    """How far to trust a scan. SURE is solvable as first read, from a grid seen to end.

    A CORRECTED reading is solvable after changes that the solver chose. It may still be wrong.
    """

    SURE = "sure"
    CORRECTED = "corrected"
    DOUBTFUL = "doubtful"
