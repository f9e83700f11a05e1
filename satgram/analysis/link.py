"""One step of a trial."""

from dataclasses import dataclass

Marked = tuple[tuple[int | str, ...], ...]  # (row, column, symbol), with the layer in front in 3D


@dataclass(frozen=True)
class Link:
    """Line `index` (from 1) of `axis` then forces `cells`.

    A trial's first link is the supposition, which has no line. Its last is the line that fails.
    """

    axis: str | None
    index: int | None
    cells: Marked
    reason: str
