"""This module defines one link in a hint's chain of reasoning from a supposition."""

from dataclasses import dataclass

# Each marked cell is (row, column, symbol), counted from 1, with the layer in front in 3D.
Marked = tuple[tuple[int | str, ...], ...]


@dataclass(frozen=True)
class Link:
    """A Link says that line `index` (from 1) of `axis` forces `cells`, and gives the `reason`.

    A link that only states a supposition has no line. The last link of a trial, or of edge logic,
    names the line that can no longer be met.
    """

    axis: str | None
    index: int | None
    cells: Marked
    reason: str
