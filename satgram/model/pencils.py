"""This module lists the colours of a small box of pencils, and reads a caller's choice of inks."""

import re
from collections.abc import Sequence

from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.limits import check_inks
from satgram.model.palette import WHITE

# Any two of these differ plainly in print. The first few differ most, and are used first.
PENCILS = {
    "black": "#000000",
    "red": "#d22222",
    "blue": "#2356b8",
    "yellow": "#fbd51e",
    "green": "#1f7f3a",
    "orange": "#f58a1f",
    "purple": "#9a45b0",
    "brown": "#8f5730",
    "pink": "#f79ab8",
    "light blue": "#74c2f0",
    "light green": "#8ccb4a",
    "grey": "#969696",
    "tan": "#e3bd8a",
}
# In a drawing that the package holds, each of these letters stands for a pencil.
# They are the initials, except k for black, n for brown, i for pink, c for light blue, l for light
# green and s for grey.
LETTERS = dict(zip("krbygopniclst", PENCILS.values(), strict=True))
USUAL_PENCILS = 4  # A picture takes this many from the box, unless the caller says how many.

Inks = tuple[str, ...]  # Each ink is written as lower-case #rrggbb.
BOX: Inks = tuple(PENCILS.values())


def inks_of(palette: str | Sequence[str] | None) -> Inks:
    """Return the inks that the argument `palette` allows, or none if any ink will do.

    It is the word "pencils", or it lists colours, each as #rrggbb or by the name of a pencil.
    """
    if palette is None:
        return ()
    names = palette.split(",") if isinstance(palette, str) else palette
    if not isinstance(names, Sequence) or not all(isinstance(name, str) for name in names):
        raise WrongTypeError("the `palette`", "a text or a list of texts", palette)
    names = [name.strip().lower() for name in names if name.strip()]
    if names == ["pencils"]:
        return BOX
    inks = tuple(dict.fromkeys(map(_ink_of, names)))
    if WHITE in inks:
        raise SatgramError("white is the paper; leave it out of the `palette`")
    if len(inks) < 2:
        raise SatgramError("a `palette` is the word pencils, or lists at least two colours")
    check_inks(len(inks))
    return inks


def _ink_of(name: str) -> str:
    if pencil := PENCILS.get(name.replace("gray", "grey")):
        return pencil
    if not re.fullmatch("#?[0-9a-f]{6}", name):
        raise SatgramError(f"the `palette` has {name[:30]!r}, which is not #rrggbb or a pencil")
    return "#" + name[-6:]


def count_of_inks(colors: int | None, inks: Inks) -> int | None:
    """Return how many inks a picture may use, given the arguments `colors` and `palette`."""
    if not inks:
        return colors
    if colors is None:
        return USUAL_PENCILS if inks == BOX else len(inks)
    if not 2 <= colors <= len(inks):
        raise SatgramError(f"with this `palette`, `colors` is from 2 to {len(inks)}")
    return colors
