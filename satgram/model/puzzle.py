"""This module defines the puzzle, which is the one value that every command reads and writes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import TYPE_CHECKING, Any, cast

from satgram.model import hooks
from satgram.model.arrays import is_image
from satgram.model.clue import BLANK, Clue
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import LayoutError, SatgramError, WrongTypeError
from satgram.model.geometry import Cells, Geometry, Line, along
from satgram.model.kinds import Kind
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK_AND_WHITE, Palette, palette_from_map
from satgram.model.picture import (
    UNDECIDED,
    Picture,
    Rows,
    Shape,
    coordinates,
    picture_from,
    size_text,
)
from satgram.model.shapes import geometry_of
from satgram.model.text import plural, printable

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from PIL.Image import Image


@dataclass(frozen=True)
class Puzzle:
    """A Puzzle is a shape, a clue for each line, and what its author said about it.

    Build one with `from_clues` or `from_picture`, or read one from a file.

    `clues[axis]` holds the rows, the columns or the pillars, or a triddler's three families of
    lines. `given` cells are part of the puzzle; `goal` is only what the author drew, and counts as
    a solution once checked. A 3D puzzle may have a `reveal`: its goal in colours, which are no
    part of the clues and are shown once it is solved.

    If a file left its layout open, `layout` says how it was read, and `rival` how else it
    could be. `layout_doubt` says why that layout is uncertain, and how to make it certain; such a
    puzzle is never said to have no solution. `warning` says what in the file was doubtful. If the
    clues came from an image, `reading` says how sure they are, and `marks` what the player had
    marked. None of these is part of the puzzle.
    """

    shape: Shape
    clues: tuple[tuple[Clue | None, ...], ...]
    palette: Palette = BLACK_AND_WHITE
    title: str = ""
    author: str = ""
    copyright: str = ""
    goal: Picture | None = None
    given: Picture | None = None
    layout: str = field(default="", compare=False, repr=False)
    warning: str = field(default="", compare=False, repr=False)
    reading: str = field(default="", compare=False, repr=False)
    rival: str = field(default="", compare=False, repr=False)
    marks: Picture | None = field(default=None, compare=False, repr=False)
    clue_kind: ClueKind = PLAIN
    reveal: Picture | None = None
    layout_doubt: str = field(default="", compare=False, repr=False)
    # A doubtful reading has this if its doubt touches no clue, as when empty lines may be missing.
    has_trusted_clues: bool = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        try:
            check_shape(self.shape)
        except TypeError:
            raise WrongTypeError("build a puzzle with Puzzle.from_clues(rows, columns)") from None
        geometry = self.geometry
        axes = zip(geometry.axis_names, geometry.line_counts, self.clues, strict=False)
        for name, needed, clues in axes:
            if len(clues) != needed:
                raise SatgramError(
                    f"a {size_text(self.shape)} puzzle needs {needed} {name} clues, "
                    f"but there are {len(clues)}"
                )
        if not geometry.is_box:
            for name in "goal", "given":
                object.__setattr__(self, name, _within(geometry, getattr(self, name), name))
        self.clue_kind.check(self.shape, self.palette)
        if len(self.clues) > 2 and self.has_triangles:
            raise SatgramError("triangles need a flat grid of squares")
        if self.reveal and (len(self.shape) != 3 or self.reveal.shape != self.shape):
            raise SatgramError("a reveal needs a 3D puzzle of its own size")
        for name, picture in (("goal", self.goal), ("given picture", self.given)):
            if picture and picture.shape != self.shape:
                raise SatgramError(
                    f"the {name} is {size_text(picture.shape)}, "
                    f"but the puzzle is {size_text(self.shape)}"
                )
            if picture and picture.palette != self.palette:
                raise SatgramError(f"the {name} and the puzzle have different palettes")

    @staticmethod
    def from_clues(
        rows: Sequence[Any] | NDArray[Any],
        columns: Sequence[Any] | NDArray[Any],
        pillars: Sequence[Any] | NDArray[Any] | None = None,
        *,
        palette: Mapping[str, str] | None = None,
        title: str = "",
    ) -> Puzzle:
        """Build a puzzle from lists of clues, such as [2, 1], [(2, "a"), (1, "b")], or None if
        hidden.

        The length of a blot is "?". With `pillars` the puzzle is 3D: rows[z][y], columns[z][x]
        and pillars[y][x].
        """
        swatches = palette_from_map(palette or {})
        axes = (rows, columns) if pillars is None else (rows, columns, pillars)
        shape, clues, kind = hooks.clues_from_json(axes, swatches)
        return Puzzle(shape, clues, swatches, title, clue_kind=kind)

    @staticmethod
    def from_picture(
        picture: Picture | Rows | ArrayLike | Image,
        *,
        palette: Mapping[str, str] | None = None,
        title: str = "",
    ) -> Puzzle:
        """Build the puzzle whose clues describe a picture, with that picture as its goal.

        The picture is row strings, rows of numbers (0 blank, 1 the first ink), or an image of a
        pixel to a cell, in which what is transparent is blank, or else the lightest colour.
        """
        if is_image(picture):
            from satgram.model.pixels import picture_of

            picture = picture_of(cast("Image", picture).copy())
        elif not isinstance(picture, Picture):
            picture = picture_from(picture, palette_from_map(palette) if palette else None)
        return puzzle_of(picture, NEVER, title)

    def with_given(self, marks: Picture | Rows | ArrayLike) -> Puzzle:
        """Return this puzzle with the marked cells given too. They may not contradict its own."""
        if not isinstance(marks, Picture):
            marks = picture_from(marks, self.palette)
        marked = replace(self, given=marks)
        if self.given is None:
            return marked
        pairs = list(zip(self.given.cells, marks.cells, strict=True))
        if any(old != new and UNDECIDED not in (old, new) for old, new in pairs):
            raise SatgramError("the marks contradict the puzzle's own given cells")
        return replace(self, given=self.picture(bytes(map(min, pairs))))

    def __str__(self) -> str:
        """Describe the puzzle with a heading, and list its clues as people read them."""
        inks = f", {self.inks} inks" if self.inks > 1 else ""
        text = [f"{printable(self.title) or 'Nonogram'} ({size_text(self.shape)}{inks})"]
        for name, clues in zip(self.geometry.axis_names, self.clues, strict=False):
            text.append(f"{name.capitalize()}s:")
            text += [f"  {self.clue_text(clue)}" for clue in clues]
        return "\n".join(text)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<Puzzle{title} {size_text(self.shape)}, {plural(self.inks, 'ink')}>"

    def _repr_svg_(self) -> str | None:
        return hooks.svg_of(self)

    @property
    def rows(self) -> list[Any]:
        """Return the row clues as plain lists, in the form that `from_clues` takes."""
        return self._plain_clues(0)

    @property
    def columns(self) -> list[Any]:
        if not self.geometry.is_box:
            raise SatgramError("a triddler has no columns")
        return self._plain_clues(1)

    @property
    def pillars(self) -> list[Any] | None:
        return self._plain_clues(2) if len(self.shape) == 3 else None

    def _plain_clues(self, axis: int) -> list[Any]:
        clues = list(map(self.clue_json, self.clues[axis]))
        if len(self.shape) == 2:
            return clues
        size = self.width if axis else self.height
        return [clues[start : start + size] for start in range(0, len(clues), size)]

    def clue_json(self, clue: Clue | None) -> list[Any] | None:
        return None if clue is None else self.clue_kind.to_json(clue, self.palette)

    def clue_text(self, clue: Clue | None) -> str:
        return " ".join(self.clue_kind.labels(clue, self.palette))

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.shape)

    @property
    def is_ordinary(self) -> bool:
        """Say whether the puzzle has plain blocks on a grid of squares, for which every shortcut
        holds.
        """
        return self.clue_kind.has_plain_blocks and self.geometry.is_box

    @property
    def width(self) -> int:
        return self.shape[0]

    @property
    def height(self) -> int:
        return self.shape[1]

    @property
    def cell_count(self) -> int:
        return prod(self.shape)

    @property
    def inks(self) -> int:
        return len(self.palette) - 1

    @property
    def has_triangles(self) -> bool:
        return any(swatch.halves for swatch in self.palette)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """List the kinds that set the puzzle apart from an ordinary nonogram, which has none."""
        has_split_inks = self.has_triangles and not self.clue_kind.has_caps
        of_inks = Kind.TRIANGLES if has_split_inks else None
        return tuple(filter(None, (self.clue_kind.kind, of_inks, self.geometry.kind)))

    @property
    def has_hidden_clues(self) -> bool:
        return any(None in clues for clues in self.clues)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """List all the lines of the puzzle: the rows, then the columns, then any pillars."""
        return tuple(
            Line(axis, number, self.clues[axis][number], cells)
            for axis, ranges in enumerate(self.geometry.line_cells)
            for number, cells in enumerate(ranges)
        )

    def picture(self, cells: bytes | bytearray) -> Picture:
        return Picture(self.shape, bytes(cells), self.palette)

    def with_clues(self, changes: Mapping[Line, Clue | None]) -> Puzzle:
        """Return this puzzle with other clues, or hidden ones, on some of its lines."""
        firsts = self.geometry.first_lines
        places = [firsts[line.axis] + line.number for line in changes]
        return self.with_clues_at(dict(zip(places, changes.values(), strict=True)))

    def with_clues_at(self, changes: Mapping[int, Clue | None]) -> Puzzle:
        """Return this puzzle with other clues on some lines, each named by its place in `lines`."""
        clues = [clue for axis in self.clues for clue in axis]
        for place, clue in changes.items():
            clues[place] = clue
        axes = pairwise(self.geometry.first_lines)
        return replace(self, clues=tuple(tuple(clues[first:end]) for first, end in axes))


def puzzle_of(
    picture: Picture, deadline: Deadline, title: str = "", kind: ClueKind = PLAIN
) -> Puzzle:
    """Build the puzzle whose clues describe a picture, within a deadline.

    The largest pictures take seconds.
    """
    if UNDECIDED in picture.cells:
        raise SatgramError("a picture with undecided cells (? or 255) has no clues")
    check_shape(picture.shape)

    def clue_along(axis: int, cells: Cells) -> Clue:
        deadline.check()
        return kind.clue_of(along(picture.cells, cells), axis, picture.palette)

    axes = enumerate(geometry_of(picture.shape).line_cells)
    clues = tuple(tuple(clue_along(axis, cells) for cells in lines) for axis, lines in axes)
    return Puzzle(picture.shape, clues, picture.palette, title, goal=picture, clue_kind=kind)


def _within(geometry: Geometry, picture: Picture | None, name: str) -> Picture | None:
    """Give a rectangular picture the shape of a triddler's grid, and refuse ink outside that grid.

    Rows of cells name no geometry, so a file's picture is always of the box around the grid.
    """
    if picture is None or picture.shape not in (geometry.shape, tuple(geometry.shape)):
        return picture
    cells = bytearray(picture.cells)
    for cell in sorted(geometry.outside):
        if cells[cell] not in (BLANK, UNDECIDED):
            row, column = coordinates(geometry.shape, cell)
            raise SatgramError(
                f"the {name} has ink outside the grid, at row {row}, column {column}"
            )
        cells[cell] = BLANK
    return Picture(geometry.shape, bytes(cells), picture.palette)


def require_certain_layout(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose file's layout was only guessed, since a copy would forget that."""
    if puzzle.layout_doubt:
        raise LayoutError(f"this was read {puzzle.layout}, but {puzzle.layout_doubt}")


def require_puzzle(value: object) -> None:
    if not isinstance(value, Puzzle):
        raise WrongTypeError("the puzzle", "a Puzzle (`read` gives a list of them)", value)
