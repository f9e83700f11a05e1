"""This module makes the shapes of digits, from smooth or bitmap fonts and from straight strokes."""

import csv
import subprocess
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

HEIGHT = 48  # A digit is this high in its mask, which has half as much again above and below.
DIGITS = "0123456789"
LETTERS = "ACEFHKMNPRUVWXYacdefhkmnprtuvwxy#%&?*+="  # None of these can pass for a digit.
SKIPPED_STYLES = ("hairline", "thin", "outline", "initial", "_i.", "_k.", "symbol", "ding", "marl")

# These paths draw square digits, as on consoles and segment displays. They join points of this pad:
#   a b c
#   d e f
#   g h i
STROKES = {
    "0": ["aciga"],
    "1": ["bh", "bh", "abh", "abh gi"],
    "2": ["acfdgi", "acfdgi", "acfgi"],
    "3": ["acig df", "acig ef", "acefig"],
    "4": ["adf ci", "adf ci", "adf bh", "icdf"],
    "5": ["cadfig"],
    "6": ["cagifd", "agifd", "bagifd", "bdgifd"],
    "7": ["aci", "ach", "daci", "aceh", "acg"],
    "8": ["aciga df"],
    "9": ["gicadf", "icadf", "hicadf", "hfcadf"],
}


class Glyph(NamedTuple):
    """A Glyph holds one character's `mask`, which is as wide as its ink.

    `before` and `after` are the font's gaps on either side.
    """

    mask: np.ndarray
    before: float
    after: float


Face = dict[str, Glyph]


def font_families(folder: Path) -> list[list[Path]]:
    """Return the usable font files of each package in fonts.tsv.

    A package that is missing is downloaded and unpacked into `folder`.
    """
    with open(Path(__file__).with_name("fonts.tsv")) as table:
        packages = [row["package"] for row in csv.DictReader(table, delimiter="\t")]
    families = []
    for package in packages:
        if not (folder / package).exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
            archive = next(folder.glob(f"{package}_*.deb"))
            subprocess.run(["dpkg", "-x", archive, folder / package], check=True)
        files = sorted((folder / package).rglob("*.[ot]tf"))
        families.append([file for file in files if _is_usable(file)])
    return [family for family in families if family]


def _is_usable(file: Path) -> bool:
    if file.is_symlink() or any(style in file.name.lower() for style in SKIPPED_STYLES):
        return False
    try:
        return all(digit in face_of(file) for digit in DIGITS)
    except OSError:  # The font holds only bitmaps.
        return False


def random_face(random: Random, families: list[list[Path]]) -> Face:
    family = random.choice(families)
    file = random.choice(family)
    if any(word in file.name.lower() for word in ("ital", "obli")):
        file = random.choice(family)  # Choosing again makes slanted styles rarer.
    roll = random.random()
    if roll < 0.1:
        return face_of(file) | _square_digits(random)
    if roll < 0.2:
        return face_of(file) | face_of(file, random.choice((11, 12, 13, 14, 16)))
    return face_of(file)


@cache
def face_of(file: Path, bitmap_size: int = 0) -> Face:
    """Return the glyphs of a font file, drawn smoothly, or as bitmaps if a size is given."""
    font = ImageFont.truetype(file, bitmap_size or 64)
    _, top, _, bottom = font.getbbox("8", anchor="ls")
    height = bottom - top
    face = {}
    for character in DIGITS + LETTERS + "," if height > 0 else "":
        image = Image.new("L", (4 * height, 2 * height))
        pen = ImageDraw.Draw(image)
        pen.fontmode = "1" if bitmap_size else "L"
        pen.text((height, height // 2 - top), character, fill=255, font=font, anchor="ls")
        if ink := image.getbbox():
            scale = HEIGHT / height
            left, right = ink[0], ink[2]
            size = (max(1, round((right - left) * scale)), 2 * HEIGHT)
            resampling = Image.Resampling.NEAREST if bitmap_size else Image.Resampling.BILINEAR
            mask = image.crop((left, 0, right, 2 * height)).resize(size, resampling)
            after = height + font.getlength(character) - right
            face[character] = Glyph(np.asarray(mask), (left - height) * scale, after * scale)
    return face


def _square_digits(random: Random) -> Face:
    """Return glyphs of the ten digits, drawn with straight strokes in a random style."""
    width = round(HEIGHT * random.uniform(0.5, 1.0))
    pen_height = random.randint(4, 11)
    pen_width = min(width // 3, round(pen_height * random.uniform(0.9, 1.7)))
    middle, gap = random.uniform(0.38, 0.58), random.uniform(2, 7)
    is_monospaced, rounding = random.random() < 0.5, random.uniform(0.3, 3)
    face = {}
    for digit, variants in STROKES.items():
        xs = np.array([0, 0.5, 1]) * (width - pen_width) + pen_width / 2
        ys = np.array([0, middle, 1]) * (HEIGHT - pen_height) + (HEIGHT + pen_height) / 2
        points = np.array([(x, y) for y in ys for x in xs])
        if digit == "1":
            points[0, 0] = xs[1] / 2
        if digit in "238" and random.random() < 0.3:  # The upper half becomes narrower.
            points[[0, 2], 0] += np.array([1, -1]) * width * random.uniform(0.05, 0.2)
        mask = np.zeros((2 * HEIGHT, width), np.uint8)
        for path in random.choice(variants).split():
            corners = points[[ord(name) - ord("a") for name in path]]
            cv2.polylines(mask, [corners.astype(np.int32)], False, 255)
        mask = cv2.dilate(mask, np.ones((pen_height, pen_width), np.uint8))
        mask = np.where(cv2.GaussianBlur(mask, (0, 0), rounding) > 120, 255, 0).astype(np.uint8)
        left, _, inked, _ = cv2.boundingRect(mask)
        side = gap + is_monospaced * (width - inked) / 2
        face[digit] = Glyph(mask[:, left : left + inked], side, side)
    return face
