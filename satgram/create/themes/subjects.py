"""This module lists the themes, and the subjects that each of them can show."""

import re
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, get_args

from satgram.create.themes.small_objects import small_objects
from satgram.model.kinds import Kind
from satgram.model.picture import Picture, Shape
from satgram.model.shapes import geometry_of

Theme = Literal[
    "any", "animals", "clothes", "food", "music", "nature", "objects", "people", "play", "travel",
    "christmas", "easter", "halloween", "summer", "valentine", "winter",
]  # fmt: skip
THEMES: tuple[Theme, ...] = get_args(Theme)
SIDES = range(10, 101)
SMALLEST_SCENE = 25
# Subjects were judged at these sides, and each judgement is taken to hold for a range of sides.
JUDGED_SIDES = {20: range(20, SMALLEST_SCENE), 30: range(SMALLEST_SCENE, 40)}
LEAST_SOLID_SIDE = 5  # A block whose front is too small for the artwork shows a small object.
# A subject can fill only this share of the lines of such a grid. It can fill all of a rectangle's.
SHARES_FILLED: dict[Kind | None, float] = {Kind.TRIDDLER: 0.85}


class Subject(NamedTuple):
    """A Subject is a thing that a themed puzzle can show, with its artwork's code point.

    Each smallest side is that of the smallest grid in which the subject can be recognised. It is
    None if no size is enough.
    """

    themes: list[str]
    code_point: str
    title: str
    names: set[str]  # These are its title and any that earlier volumes used, in lower case.
    smallest_in_one_ink: int | None
    smallest_in_colour: int | None
    smallest_as_a_solid: int | None
    setting: str = ""  # This is empty if the artwork is a scene already.
    poor_sides: tuple[int, ...] = ()  # In one ink, it is not offered at these judged sides.
    cubes: Picture | None = None  # A small object has these in place of artwork.

    def smallest_side(self, shape: Shape, inks: int) -> int | None:
        if len(shape) > 2:
            return self.smallest_as_a_solid
        return self.smallest_in_one_ink if inks == 1 else self.smallest_in_colour

    def suits(self, shape: Shape, inks: int) -> bool:
        """Say whether the subject can be recognised in this shape, and is more than a blob."""
        smallest, side = self.smallest_side(shape, inks), detail_of(shape)
        is_flat_in_one_ink = inks == 1 and len(shape) == 2
        is_poor = is_flat_in_one_ink and any(side in JUDGED_SIDES[one] for one in self.poor_sides)
        return smallest is not None and smallest <= side and not is_poor


@cache
def all_subjects() -> list[Subject]:
    lines = Path(__file__).with_name("subjects.tsv").read_text("utf-8").splitlines()
    return [_subject(*line.split("\t")) for line in lines if not line.startswith("#")]


def _subject(themes: str, code_point: str, titles: str, setting: str, *columns: str) -> Subject:
    *sides, poor = columns
    poor_sides = tuple(map(int, re.findall("[0-9]+", poor)))
    one_ink, colour, solid = (None if side == "-" else int(side) for side in sides)
    names = set(titles.casefold().split("/"))
    return Subject(
        themes.split(),
        code_point,
        titles.split("/")[0],
        names,
        one_ink,
        colour,
        solid,
        setting.strip("-"),
        poor_sides,
    )


def _small_objects_within(shape: Shape) -> list[Subject]:
    return [
        Subject(themes, "", title, {title.casefold()}, None, None, LEAST_SOLID_SIDE, cubes=cubes)
        for title, themes, cubes in small_objects()
        if all(own <= side for own, side in zip(cubes.shape, shape, strict=True))
    ]


def detail_of(shape: Shape) -> int:
    """Return the side of the square grid that shows a subject as clearly as this shape does."""
    front = geometry_of(shape[:2] if len(shape) > 2 else shape)
    return round(SHARES_FILLED.get(front.kind, 1) * min(front.line_counts))


def has_room_for_a_scene(shape: Shape) -> bool:
    return len(shape) == 2 and geometry_of(shape).is_box and min(shape) >= SMALLEST_SCENE


def subjects_for(theme: str, shape: Shape, inks: int, seed: int) -> list[Subject]:
    """Return a theme's subjects that can be recognised at this size, shuffled by the seed."""
    is_a_small_block = len(shape) > 2 and detail_of(shape) < SIDES[0]
    subjects = _small_objects_within(shape) if is_a_small_block else all_subjects()
    found = [one for one in subjects if theme in ("any", *one.themes) and one.suits(shape, inks)]
    Random(seed).shuffle(found)
    return found
