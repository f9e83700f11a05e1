"""This module defines one link in a hint's chain of reasoning."""

from dataclasses import dataclass

# Each marked cell is (row, column, symbol), counted from 1, with the layer in front in 3D.
Marked = tuple[tuple[int | str, ...], ...]


@dataclass(frozen=True)
class Link:
    """A Link says that line `index` (from 1) of `axis` forces `cells`, and gives the `reason`.

    `cannot` lists the colours that the line rules out of cells that stay open. A line that `breaks`
    can no longer be met. A link that only states a supposition has no line, and begins a new case.
    The links before the first case hold in every case.
    """

    axis: str | None
    index: int | None
    cells: Marked
    reason: str
    cannot: Marked = ()
    breaks: bool = False
