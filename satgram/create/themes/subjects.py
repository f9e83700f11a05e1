"""This module lists the themes, and the subjects that each of them can show."""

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
    cubes: Picture | None = None  # A small object has these in place of artwork.

    def smallest_side(self, shape: Shape, inks: int) -> int | None:
        if len(shape) > 2:
            return self.smallest_as_a_solid
        return self.smallest_in_one_ink if inks == 1 else self.smallest_in_colour


@cache
def all_subjects() -> list[Subject]:
    lines = Path(__file__).with_name("subjects.tsv").read_text("utf-8").splitlines()
    return [_subject(*line.split("\t")) for line in lines if not line.startswith("#")]


def _subject(themes: str, code_point: str, titles: str, setting: str, *sides: str) -> Subject:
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
    found = []
    is_a_small_block = len(shape) > 2 and detail_of(shape) < SIDES[0]
    for subject in _small_objects_within(shape) if is_a_small_block else all_subjects():
        smallest = subject.smallest_side(shape, inks)
        if theme in ("any", *subject.themes) and smallest and smallest <= detail_of(shape):
            found.append(subject)
    Random(seed).shuffle(found)
    return found
