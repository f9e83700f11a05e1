"""This module sorts the numbers of the clues into groups that may be inks.

An ink has the same total in the rows as in the columns. So the numbers are first cut into too many
groups, and then the nearest are joined for as long as their totals differ.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from satgram.scanning.arrays import Values
from satgram.scanning.inks.tints import Tint

MOST_INKS = 8
MOST_GROUPS = 20
FINEST = 7  # Numbers that differ by fewer levels than this are never parted at first.
ROUNDS = 6
# This matrix turns RGB into lightness and two axes of colour.
TO_LIGHT_AND_COLOUR = np.array([(0.3, 0.59, 0.11), (0.5, -0.42, -0.08), (-0.17, -0.33, 0.5)]).T
HUE_WEIGHT = 200
NOISE = 6  # The hue of a stroke is noise if the stroke is within this many levels of its ground.


def _ground(tint: Tint) -> Values:
    return np.asarray(tint.ground @ TO_LIGHT_AND_COLOUR * (0.6, 1, 1))


def hue_of(stroke: Values) -> Values:
    """Return the direction in which a colour leaves its ground, which dimming does not change."""
    return np.asarray(
        HUE_WEIGHT * (stroke @ TO_LIGHT_AND_COLOUR)[1:] / (np.linalg.norm(stroke) + NOISE)
    )


def _hue(tint: Tint) -> Values:
    return hue_of(tint.wash)


def _hue_and_depth(tint: Tint) -> Values:
    return np.append(_hue(tint), 0.3 * (tint.stroke @ TO_LIGHT_AND_COLOUR)[0])


class Look(NamedTuple):
    """A Look is one way in which numbers may show their inks: in boxes, or as coloured digits."""

    place_of: Callable[[Tint], Values]
    is_boxed: bool


BY_HUE = Look(_hue, False)
LOOKS = (Look(_ground, True), Look(_hue_and_depth, False), BY_HUE)


class Grouping(NamedTuple):
    """A Grouping gives the group of each number, and the centre of each group.

    `excess` is each group's total in the rows, less its total in the columns.
    """

    groups: Values
    centres: Values
    excess: Values

    @staticmethod
    def of(places: Values, groups: Values, amounts: Values) -> "Grouping":
        groups = np.unique(groups, return_inverse=True)[1]
        sums = np.stack([np.bincount(groups, part) for part in places.T], axis=1)
        return Grouping(groups, sums / np.bincount(groups)[:, None], np.bincount(groups, amounts))

    def distances(self) -> Values:
        """Return the distance between each two groups, which is infinite from one to itself."""
        distances = np.linalg.norm(self.centres[:, None] - self.centres, axis=2)
        np.fill_diagonal(distances, np.inf)
        return np.asarray(distances)


def groupings(places: Values, amounts: Values, *, by_totals: bool) -> Iterator[Grouping]:
    """Yield ever coarser groupings of some numbers, each with from two to MOST_INKS groups.

    `places` says how each number looks. `amounts` holds its value, which is negative in a column.
    With `by_totals`, two groups whose totals both balance stay apart for as long as any do not.
    """
    grouping = Grouping.of(places, _fine_groups(places), amounts)
    while len(grouping.centres) > 1:
        if len(grouping.centres) <= MOST_INKS:
            yield grouping
            # A number that lay between two small groups may be nearer to another large one.
            nearest = _nearest(places, grouping.centres)
            if (nearest != grouping.groups).any():
                yield Grouping.of(places, nearest, amounts)
        distances = grouping.distances()
        if by_totals and grouping.excess.any():
            distances[grouping.excess == 0] = np.inf
        one, other = np.unravel_index(distances.argmin(), distances.shape)
        joined = np.where(grouping.groups == one, other, grouping.groups)
        grouping = Grouping.of(places, joined, amounts)


def _fine_groups(places: Values) -> Values:
    """Cut the numbers into small groups by k-means, from centres that lie far apart."""
    centres = [np.median(places, axis=0)]
    gaps = np.linalg.norm(places - centres[0], axis=1)
    while len(centres) < MOST_GROUPS and gaps.max() > FINEST:
        centres.append(places[gaps.argmax()])
        gaps = np.minimum(gaps, np.linalg.norm(places - centres[-1], axis=1))
    groups = _nearest(places, np.array(centres))
    for _ in range(ROUNDS):
        groups = _nearest(places, Grouping.of(places, groups, np.zeros(len(places))).centres)
    return groups


def _nearest(places: Values, centres: Values) -> Values:
    return np.asarray(((places[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1))
