"""One step of an argument that supposes something."""

from dataclasses import dataclass

Marked = tuple[tuple[int | str, ...], ...]  # (row, column, symbol), with the layer in front in 3D


@dataclass(frozen=True)
class Link:
    """Line `index` (from 1) of `axis` then forces `cells`.

    A supposition has no line. The last link of a trial, or of edge logic, is the line that fails.
    """

    axis: str | None
    index: int | None
    cells: Marked
    reason: str
