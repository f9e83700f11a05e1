"""This module compares colours as the eye does, in CIELAB."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from satgram.model.palette import channels

FloatArray = NDArray[np.floating]
IntArray = NDArray[np.intp]

PAPER = np.array([100, 0, 0], np.float32)
SAME_COLOUR = 13  # Two colours that are nearer than this are shades of one.
LEAST_INK_DISTANCE = 20  # Any two inks, and each ink and the paper, are this far apart.
PRINT_CHROMA = 0.7  # Print dulls hue more than lightness.
DARKEST_IN_PRINT = 12  # In print, every colour below this lightness looks as dark as black.
# A pencil can be pressed lightly or hard, so a match weighs its lightness only this much.
MATCHED_LIGHTNESS = 0.8
# These chromas look this strong. The step from a grey to a colour is the largest.
STRENGTHS = (0, 10, 20, 130), (0, 2, 32, 110)

_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
_KNEE = 6 / 29  # Below this value, CIELAB's cube root gives way to a straight line.


def lab_of(rgb: NDArray[np.uint8]) -> FloatArray:
    """Convert an array of sRGB colours to CIELAB."""
    xyz = (_LINEAR[rgb] @ _TO_XYZ.T).astype(np.float32)
    roots = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    x, y, z = np.moveaxis(roots, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -1)


def labs_of(rgbs: Sequence[str]) -> FloatArray:
    """Convert colours of the form #rrggbb to CIELAB."""
    return lab_of(np.array(list(map(channels, rgbs)), np.uint8).reshape(-1, 3))


def hex_of(lab: FloatArray) -> str:
    """Convert one CIELAB colour to a string of the form #rrggbb."""
    y = (lab[0] + 16) / 116
    roots = np.array([y + lab[1] / 500, y, y - lab[2] / 200])
    xyz = np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29))
    linear = np.linalg.solve(_TO_XYZ, xyz)
    return "#" + bytes(np.abs(_LINEAR - linear[:, None]).argmin(1).tolist()).hex()


def distance(one: FloatArray, other: FloatArray) -> FloatArray:
    """Return how different CIELAB colours look in print."""
    difference = (one - other) * np.array([1, PRINT_CHROMA, PRINT_CHROMA], np.float32)
    result: FloatArray = np.sqrt(np.einsum("...i,...i", difference, difference))
    return result


def ink_distance(one: FloatArray, other: FloatArray) -> FloatArray:
    """Return how different two inks look in a key, where all very dark colours look alike."""
    least = np.array([DARKEST_IN_PRINT, -np.inf, -np.inf], np.float32)
    return distance(np.maximum(one, least), np.maximum(other, least))


def mismatch(colour: FloatArray, ink: FloatArray) -> FloatArray:
    """Return how badly an ink stands in for a colour. A wrong hue is worse than a stronger one."""
    chroma, ink_chroma = (np.hypot(lab[..., 1], lab[..., 2]) for lab in (colour, ink))
    apart = (colour - ink) ** 2
    hue = np.maximum(apart[..., 1] + apart[..., 2] - (chroma - ink_chroma) ** 2, 0)
    strength = np.interp(chroma, *STRENGTHS) - np.interp(ink_chroma, *STRENGTHS)
    result: FloatArray = np.sqrt(MATCHED_LIGHTNESS**2 * apart[..., 0] + strength**2 + hue)
    return result


def nearest_inks(rgbs: Sequence[str], inks: Sequence[str]) -> list[str]:
    """Return, for each colour, the one of the inks that stands in for it best."""
    best = mismatch(labs_of(rgbs)[:, None], labs_of(inks)).argmin(1)
    return [inks[ink] for ink in best]


def nearest(colours: FloatArray, choices: FloatArray) -> IntArray:
    """Return, for each of the colours, the index of the choice that is nearest to it."""
    indices: IntArray = np.stack([distance(colours, choice) for choice in choices]).argmin(0)
    return indices


def common_colours(pixels: FloatArray, least_count: float, most: int = 20) -> FloatArray:
    """Return the colours that many of these pixels have, commonest first, with no two alike."""
    steps = np.rint(pixels / 5).astype(np.intp) + 32
    _, firsts, counts = np.unique(steps @ [4096, 64, 1], return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    shades, counts = pixels[firsts[order]], counts[order]
    found: list[FloatArray] = []
    while len(shades) and len(found) < most:
        alike = distance(shades, shades[0]) < SAME_COLOUR
        if not found or counts[alike].sum() >= least_count:
            found.append(shades[0])
        shades, counts = shades[~alike], counts[~alike]
    return np.array(found)


def darkened(colour: FloatArray) -> FloatArray:
    """Return a colour darkened just enough to be told from the paper."""
    ink = colour.copy()
    while distance(ink, PAPER) < LEAST_INK_DISTANCE:
        ink[0] -= 1
    return ink
