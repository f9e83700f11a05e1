"""This module paints scenery on a sketch, within the inks that the puzzle may have."""

from collections import Counter

import numpy as np

from satgram.create.sketch import Sketch
from satgram.create.themes.scenery import EMPTY, Letters
from satgram.create.tracing.colours import nearest_inks
from satgram.model.clue import BLANK
from satgram.model.palette import Palette, lightness, palette_of
from satgram.model.pencils import LETTERS, Inks
from satgram.model.picture import Picture

SCENERY_DISTANCE = 0.4  # A repair takes a change of scenery to be this visible, from 0 to 1.


def painted(sketch: Sketch, letters: Letters, inks: int, allowed: Inks) -> Sketch:
    """Return the sketch with these letters painted on its paper, in up to `inks` inks."""
    assert sketch.distances is not None
    cells = np.array(sketch.picture)
    is_paper = cells == BLANK
    colours, palette = _colours_for(letters, sketch, inks, allowed)
    for letter, colour in colours.items():
        cells[(letters == letter) & is_paper] = colour
    added_inks = len(palette) - len(sketch.picture.palette)
    distances = np.pad(sketch.distances, ((0, 0), (0, added_inks)), constant_values=1)
    scenery = np.flatnonzero(is_paper & (cells != BLANK))
    distances[scenery] = SCENERY_DISTANCE
    distances[scenery, cells.ravel()[scenery]] = 0
    picture = Picture(sketch.picture.shape, cells.tobytes(), palette)
    return sketch._replace(picture=picture, distances=distances)


def _colours_for(
    letters: Letters, sketch: Sketch, inks: int, allowed: Inks
) -> tuple[dict[str, int], Palette]:
    """Return the colour that each letter gets, and the palette with any inks that it gains.

    A capital whose ink cannot be added takes the darkest ink, and a small letter stays blank.
    """
    palette = sketch.picture.palette
    counts = Counter(letters[letters != EMPTY].tolist())
    capitals = [letter for letter, _ in counts.most_common() if letter.isupper()]
    if inks == 1:
        return dict.fromkeys(capitals, 1), palette
    own = [palette[colour].rgb for colour in sketch.whole_colours[1:]]
    pencils = [LETTERS[letter.lower()] for letter in counts]
    ink_of = dict(zip(counts, nearest_inks(pencils, allowed), strict=True))
    if len(own) + 1 == len(palette):  # No ink can be added after a triangle.
        own = list(dict.fromkeys([*own, *map(ink_of.__getitem__, capitals)]))[:inks]
        palette = palette_of(own)
    darkest = min(own, key=lightness)
    chosen = {one: ink_of[one] if ink_of[one] in own else darkest for one in capitals}
    spare = set(own) - set(chosen.values())
    chosen |= {one: ink for one, ink in ink_of.items() if one.islower() and ink in spare}
    return {letter: 1 + own.index(ink) for letter, ink in chosen.items()}, palette
