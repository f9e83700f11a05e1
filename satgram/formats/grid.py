"""Text grids: a picture, or a player's marks, as one row a line."""

from satgram.formats.lines import quoted, split_lines
from satgram.formats.source import decode_text
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK_AND_WHITE, Palette
from satgram.model.picture import Picture, picture_from_rows
from satgram.model.text import plural


def parse_grid(
    data: bytes, palette: Palette = BLACK_AND_WHITE, source: str | None = None
) -> Picture:
    """Read row strings: "." or "x" is blank, "?" undecided. Blank lines divide 3D layers."""
    try:
        layers = _layers(split_lines(decode_text(data)), palette)
        return picture_from_rows(layers if len(layers) > 1 else layers[0], palette)
    except SatgramError as error:
        error.source = source
        raise


def _layers(lines: list[str], palette: Palette) -> list[list[str]]:
    symbols = "".join(symbol for symbol, _ in palette) + "?xX"
    layers: list[list[str]] = []
    starts = []
    previous = ""
    for number, row in enumerate(map(str.rstrip, lines), 1):
        if row and not previous:
            layers.append([])
            starts.append(number)
        previous = row
        if not row:
            continue
        if strange := row.lstrip(symbols):
            choices = " ".join(dict.fromkeys(symbols[:-1]))
            raise SatgramError(f"{quoted(strange[0])} is not a cell: use {choices}", number)
        layers[-1].append(row)
        if len(row) != (width := len(layers[0][0])):
            cause = f"this row has {plural(len(row), 'cell')}, but the first has {width}"
            raise SatgramError(cause, number)
    if not layers:
        raise SatgramError("the grid is empty")
    for number, layer in zip(starts, layers, strict=True):
        if len(layer) != len(layers[0]):
            cause = (
                f"a blank line starts a new layer, and this one has {plural(len(layer), 'row')} "
                f"where the first has {len(layers[0])}"
            )
            raise SatgramError(cause, number)
    return layers
