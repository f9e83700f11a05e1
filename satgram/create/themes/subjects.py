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
JUDGED_SIDES = {15: range(15, 20), 20: range(20, SMALLEST_SCENE), 30: range(SMALLEST_SCENE, 40)}
LEAST_SOLID_SIDE = 5  # A block whose front is too small for the artwork shows a small object.
# A subject can fill only this share of the lines of such a grid. It can fill all of a rectangle's.
SHARES_FILLED: dict[Kind | None, float] = {Kind.TRIDDLER: 0.85}


class Staging(NamedTuple):
    """A Staging names a subject's `setting`, and the `share` of each side that it may take there.

    In one ink, the subject is first traced in this `weight`.
    """

    setting: str
    share: float
    weight: str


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
    staging: Staging | None = None  # This is None if the artwork is a scene already.
    # In one ink, it is not offered at the poor sides, and is offered last at the fair ones.
    poor_sides: tuple[int, ...] = ()
    fair_sides: tuple[int, ...] = ()
    cubes: Picture | None = None  # A small object has these in place of artwork.

    def smallest_side(self, shape: Shape, inks: int) -> int | None:
        if len(shape) > 2:
            return self.smallest_as_a_solid
        return self.smallest_in_one_ink if inks == 1 else self.smallest_in_colour

    def suits(self, shape: Shape, inks: int) -> bool:
        """Say whether the subject can be recognised in this shape, and is more than a blob."""
        smallest = self.smallest_side(shape, inks)
        is_large_enough = smallest is not None and smallest <= detail_of(shape)
        return is_large_enough and _judged_side(shape, inks) not in self.poor_sides

    def is_only_fair(self, shape: Shape, inks: int) -> bool:
        return _judged_side(shape, inks) in self.fair_sides


def _judged_side(shape: Shape, inks: int) -> int | None:
    """Return the side whose judgements hold for this request, if any do."""
    if inks > 1 or len(shape) > 2:
        return None
    side = detail_of(shape)
    return next((judged for judged, near in JUDGED_SIDES.items() if side in near), None)


@cache
def all_subjects() -> list[Subject]:
    lines = Path(__file__).with_name("subjects.tsv").read_text("utf-8").splitlines()
    return [_subject(*line.split("\t")) for line in lines if not line.startswith("#")]


def _subject(themes: str, code_point: str, titles: str, staging: str, *columns: str) -> Subject:
    one_ink, colour, solid = (None if side == "-" else int(side) for side in columns[:3])
    poor, fair = (tuple(map(int, re.findall("[0-9]+", sides))) for sides in columns[3:])
    title, names = titles.split("/")[0], set(titles.casefold().split("/"))
    smallest = one_ink, colour, solid
    return Subject(
        themes.split(), code_point, title, names, *smallest, _staging(staging), poor, fair
    )


def _staging(text: str) -> Staging | None:
    if text == "-":
        return None
    setting, percent, weight = text.split()
    return Staging(setting, int(percent) / 100, weight)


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
    """Return a theme's subjects that can be recognised at this size, shuffled by the seed.

    Those that are only fair at this size come last.
    """
    is_a_small_block = len(shape) > 2 and detail_of(shape) < SIDES[0]
    subjects = _small_objects_within(shape) if is_a_small_block else all_subjects()
    found = [one for one in subjects if theme in ("any", *one.themes) and one.suits(shape, inks)]
    Random(seed).shuffle(found)
    return sorted(found, key=lambda one: one.is_only_fair(shape, inks))
