"""Pictures, finished or not, and their text form."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK_AND_WHITE, Palette

UNDECIDED = 255

Shape = tuple[int, ...]
Rows = Sequence[str] | Sequence[Sequence[str]]  # row strings, or layers of them


class Picture(NamedTuple):
    """One colour per cell, row after row. Marks and given cells may be UNDECIDED."""

    shape: Shape
    cells: bytes
    palette: Palette = BLACK_AND_WHITE

    def layers(self) -> list[list[str]]:
        """Row strings, layer by layer. A flat picture has one layer."""
        symbols = "".join(symbol for symbol, _ in self.palette).ljust(256, "?")
        text = self.cells.translate(symbols.encode()).decode()
        width, height = self.shape[:2]
        rows = [text[start : start + width] for start in range(0, len(text), width)]
        return [rows[start : start + height] for start in range(0, len(rows), height)]

    def rows(self) -> list[str] | list[list[str]]:
        """The picture as JSON holds it: row strings, or in 3D a list of layers of them."""
        return self.layers() if len(self.shape) == 3 else self.layers()[0]

    def __str__(self) -> str:
        return "\n\n".join("\n".join(layer) for layer in self.layers())


def size_text(shape: Shape) -> str:
    return "x".join(map(str, shape))


def coordinates(shape: Shape, cell: int) -> tuple[int, ...]:
    """(row, column) of a cell, or (layer, row, column) in 3D, counted from 1."""
    found = []
    for side in shape:
        cell, position = divmod(cell, side)
        found.append(position + 1)
    return tuple(reversed(found))


def places_of(shape: Shape, cells: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    """The coordinates of some cells, in reading order."""
    return tuple([coordinates(shape, cell) for cell in sorted(cells)])


def cell_at(shape: Shape, place: Sequence[int]) -> int:
    """The inverse of `coordinates`."""
    cell = 0
    for side, position in zip(reversed(shape), place, strict=True):
        cell = cell * side + position - 1
    return cell


def picture_from_rows(rows: Rows, palette: Palette = BLACK_AND_WHITE) -> Picture:
    """Read row strings, or layers of them. "?" is undecided; "x" is blank unless it is an ink."""
    if not _is_list(rows):
        raise SatgramError("a picture is a list of row strings")
    flat = isinstance(rows[0], str)
    layers = [rows] if flat else rows
    colours = {"x": BLANK, "X": BLANK, "?": UNDECIDED}
    colours.update((symbol, colour) for colour, (symbol, _) in enumerate(palette))
    cells = bytearray()
    for layer in layers:
        if not _is_list(layer) or len(layer) != len(layers[0]):
            raise SatgramError("the layers of a picture are lists with equally many rows")
        for number, row in enumerate(layer, 1):
            if not isinstance(row, str):
                raise SatgramError(f"row {number} of the picture is not a string")
            if len(row) != len(layers[0][0]):
                raise SatgramError(
                    f"row {number} of the picture has {len(row)} cells, "
                    f"but row 1 has {len(layers[0][0])}"
                )
            try:
                cells.extend(map(colours.__getitem__, row))
            except KeyError as error:
                raise SatgramError(
                    f"row {number} of the picture holds {error}, "
                    f"which is none of {' '.join(sorted(colours))}"
                ) from None
    shape = (len(layers[0][0]), len(layers[0]), *([] if flat else [len(layers)]))
    check_shape(shape)
    return Picture(shape, bytes(cells), palette)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0
