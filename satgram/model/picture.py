"""This module defines pictures, finished or not, and reads and writes them as rows of text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, product
from math import prod
from operator import index
from typing import TYPE_CHECKING, Any

from satgram.model import hooks
from satgram.model.arrays import nested
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import MAX_INKS, check_shape
from satgram.model.palette import BLACK_AND_WHITE, Palette, channels, default_palette

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

UNDECIDED = 255

Shape = tuple[int, ...]
Rows = Sequence[str] | Sequence[Sequence[str]]  # These are row strings, or layers of them.


@dataclass(frozen=True)
class Picture:
    """A picture has one colour for each cell, row after row.

    Marks and given cells may leave a cell UNDECIDED. Indexing or iterating gives the row strings,
    or in 3D the layers of them, so `picture[0][2]` is the symbol in row 1, column 3.
    """

    shape: Shape
    cells: bytes
    palette: Palette = BLACK_AND_WHITE

    def layers(self) -> list[list[str]]:
        """Return the row strings of each layer of the picture. A flat picture has one layer."""
        symbols = "".join(symbol for symbol, _ in self.palette).ljust(256, "?")
        text = self.cells.translate(symbols.encode()).decode()
        width, height = self.shape[:2]
        rows = [text[start : start + width] for start in range(0, len(text), width)]
        return [rows[start : start + height] for start in range(0, len(rows), height)]

    def rows(self) -> list[str] | list[list[str]]:
        """Return the picture as JSON holds it: row strings, or in 3D a list of layers of them."""
        return self.layers() if len(self.shape) == 3 else self.layers()[0]

    def __len__(self) -> int:
        return self.shape[-1]

    def __iter__(self) -> Iterator[str | list[str]]:
        return iter(self._rows)

    def __getitem__(self, row: int | slice) -> str | list[str] | list[list[str]]:
        return self._rows[row]

    @cached_property
    def _rows(self) -> list[str] | list[list[str]]:
        return self.rows()

    @property
    def is_all_undecided(self) -> bool:
        """Say whether the picture leaves every cell undecided, as marks do before any is made."""
        return set(self.cells) == {UNDECIDED}

    def with_cells(self, cells: bytes | bytearray) -> "Picture":
        """Return a picture of the same shape and palette with other cells."""
        return Picture(self.shape, bytes(cells), self.palette)

    def __str__(self) -> str:
        return "\n\n".join("\n".join(layer) for layer in self.layers())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[np.uint8]":
        """Return the colours as a NumPy array by [row, column], or by [layer, row, column].

        Blank is 0, and undecided is 255.
        """
        import numpy as np

        return np.array(np.frombuffer(self.cells, np.uint8).reshape(self.shape[::-1]), dtype)

    def to_image(self, scale: int = 1) -> "Image":
        """Draw the picture as an RGB image with `scale` pixels to a cell's side. Open cells are
        grey.
        """
        from PIL import Image

        if len(self.shape) != 2 or scale < 1:
            raise SatgramError("an image needs a flat picture and a `scale` of at least 1")
        if isinstance(self.shape, Hexagon) or any(swatch.halves for swatch in self.palette):
            raise SatgramError("an image of square pixels cannot show triangles; `render` can")
        width, height = self.shape
        image = Image.frombytes("P", (width, height), self.cells)
        levels = b"".join(bytes(channels(rgb)) for _, rgb in self.palette)
        image.putpalette(levels.ljust(3 * 256, b"\x80"))
        size = (width * scale, height * scale)
        return image.resize(size, Image.Resampling.NEAREST).convert("RGB")

    def _repr_svg_(self) -> str | None:
        return hooks.svg_of(self)


def size_text(shape: Shape) -> str:
    if isinstance(shape, Hexagon):
        sides = shape.sides[:3] if shape.sides[:3] == shape.sides[3:] else shape.sides
        return f"{size_text(sides)} triddler"
    return "x".join(map(str, shape))


def shape_of(size: Any) -> Shape:
    """Turn a caller's size, one whole number or several, into a tuple of Python's integers."""
    sides = nested(size)
    try:
        return tuple(map(index, sides if isinstance(sides, list) else [sides]))
    except TypeError:
        raise WrongTypeError("`size`", "one whole number or several", size) from None


def shapes_of(size: Any) -> list[Shape]:
    """Turn a caller's size, or a list of sizes that are each a tuple, into a list of shapes."""
    sizes = nested(size)
    is_several = isinstance(sizes, list) and sizes and all(isinstance(one, list) for one in sizes)
    return list(map(shape_of, sizes if is_several else [size]))


def coordinates(shape: Shape, cell: int) -> tuple[int, ...]:
    """Turn a cell's index into (row, column), or in 3D (layer, row, column), counted from 1."""
    found = []
    for side in shape:
        cell, position = divmod(cell, side)
        found.append(position + 1)
    return tuple(reversed(found))


def places_of(shape: Shape, cells: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    """Return the coordinates of some cells, in reading order. It stays quick for millions."""
    is_named = bytearray(prod(shape))
    for cell in cells:
        is_named[cell] = True
    every_place = product(*(range(1, side + 1) for side in reversed(shape)))
    return tuple(compress(every_place, is_named))


def cell_at(shape: Shape, place: Sequence[int]) -> int:
    """Turn (row, column), or (layer, row, column), counted from 1, into a cell's index."""
    cell = 0
    for side, position in zip(reversed(shape), place, strict=True):
        cell = cell * side + position - 1
    return cell


def picture_from_rows(rows: Rows, palette: Palette = BLACK_AND_WHITE) -> Picture:
    """Read a picture from row strings, or from layers of them.

    A "?" is undecided, and an "x" is blank unless it is an ink.
    """
    if not _is_list(rows):
        raise SatgramError("a picture is a list of row strings")
    flat = isinstance(rows[0], str)
    layers: Sequence[Any] = [rows] if flat else rows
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
    shape = (len(layers[0][0]), len(layers[0]), *([] if flat else [len(layers)]))
    cells = _cells_spelt("".join(map("".join, layers)), shape, palette)
    check_shape(shape)
    return Picture(shape, cells, palette)


def _cells_spelt(text: str, shape: Shape, palette: Palette) -> bytes:
    """Turn the symbols of all a picture's cells into colours, and refuse an unknown symbol."""
    colours = {"x": BLANK, "X": BLANK, "?": UNDECIDED}
    colours.update((symbol, colour) for colour, (symbol, _) in enumerate(palette))
    symbols = "".join(colours).encode()
    # Symbols are ASCII, so any other character leaves some byte behind when they are deleted.
    spelt = text.encode(errors="surrogatepass")
    if spelt.translate(None, delete=symbols):
        cell = next(cell for cell, symbol in enumerate(text) if symbol not in colours)
        raise SatgramError(
            f"row {coordinates(shape, cell)[-2]} of the picture holds {text[cell]!r}, "
            f"which is none of {' '.join(sorted(colours))}"
        )
    return spelt.translate(bytes.maketrans(symbols, bytes(colours.values())))


def picture_from(source: object, palette: Palette | None = None) -> Picture:
    """Read a picture from a caller's row strings or rows of colour numbers, or layers of either."""
    rows = nested(source)
    if not _is_list(rows):
        raise WrongTypeError("a picture", "an image, or a list or array of rows", source)
    flat = isinstance(rows[0], str) or not (_is_list(rows[0]) and _is_row(rows[0][0]))
    layers = [rows] if flat else rows
    if not all(_is_list(layer) and all(map(_is_row, layer)) for layer in layers):
        raise SatgramError("each row of a picture is a string, or a list of colour numbers")
    numbers = [cell for layer in layers for row in layer if isinstance(row, list) for cell in row]
    if not numbers:
        return picture_from_rows(rows, palette or BLACK_AND_WHITE)
    colours = range(len(palette) if palette else MAX_INKS + 1)
    for number in numbers:
        if number not in colours and number != UNDECIDED:
            raise SatgramError(
                f"a cell is 0 for blank or an ink from 1 to {colours[-1]}, not {number!r:.20}; "
                "`make` turns grey levels and colours into a puzzle"
            )
    palette = palette or default_palette(int(max({1, *numbers} - {UNDECIDED})))
    symbols = "".join(symbol for symbol, _ in palette).ljust(256, "?")
    spelt = [[_spelt(row, symbols) for row in layer] for layer in layers]
    return picture_from_rows(spelt[0] if flat else spelt, palette)


def _spelt(row: str | list[int], symbols: str) -> str:
    return row if isinstance(row, str) else "".join([symbols[int(cell)] for cell in row])


def _is_row(value: object) -> bool:
    return isinstance(value, str | list)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0
