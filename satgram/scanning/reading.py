"""This module defines the three levels of trust in a scan."""

from enum import StrEnum


class Reading(StrEnum):
    """A Reading says how far the clues of a scan can be trusted.

    SURE clues are solvable as first read, and their grid was seen to end. CORRECTED clues are
    solvable after changes that the solver chose, and may still be wrong. All others are DOUBTFUL.
    """

    SURE = "sure"
    CORRECTED = "corrected"
    DOUBTFUL = "doubtful"
