from random import Random

import numpy as np
import pytest

from satgram.create.sketch import Sketch
from satgram.create.themes.scenes import Scene
from satgram.create.themes.shading import shaded
from satgram.create.themes.subjects import all_subjects
from satgram.create.tracing.masks import grown
from satgram.model.pencils import BOX
from satgram.model.picture import Picture

SETTINGS = sorted({subject.staging.setting for subject in all_subjects() if subject.staging})


def sketch_of(ink):
    distances = np.stack([ink, ~ink], -1).reshape(-1, 2) * 1.0
    return Sketch(Picture(ink.shape[::-1], ink.tobytes()), distances)


def disc(side):
    rows, columns = np.indices((side, side)) - (side - 1) / 2
    return np.hypot(rows, columns) <= side / 2


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(25, 25), (30, 45), (60, 60)])
def test_every_setting_adds_scenery_and_leaves_paper_beside_the_subject(shape):
    for name in SETTINGS:
        scene = Scene.of(name, shape, 1, BOX)
        subject = sketch_of(disc(min(scene.room(0.78))))
        top, left = scene.place_for(subject.picture, Random(1))
        alone = subject.placed(shape, top, left)
        whole = scene.with_extras(scene.with_edges(alone), lambda _: True, rng=Random(1))
        before, after = (np.asarray(one.picture) > 0 for one in (alone, whole))
        beside = np.s_[top : top + subject.picture.shape[1]]
        assert after.sum() > before.sum(), name
        assert (after & grown(before) == before)[beside][1:].all(), name


def test_a_drawing_that_does_not_suit_is_left_out():
    scene = Scene.of("meadow", (30, 30), 1, BOX)
    sketch = scene.with_edges(sketch_of(disc(14)).placed((30, 30), 14, 8))
    assert scene.with_extras(sketch, lambda _: False, rng=Random(1)) is sketch


@pytest.mark.parametrize(("lightness", "is_shaded"), [(60, True), (10, False)])
def test_a_broad_mid_tone_gets_a_checker_within_its_outline(lightness, is_shaded):
    ink = disc(26)
    result = shaded(sketch_of(ink), lambda _: True, lightness=np.where(ink, lightness, np.nan))
    cells = np.asarray(result.picture) > 0
    assert (cells[10, 10] != cells[10, 11]) == is_shaded
    assert cells[ink & grown(~ink)].all()
    assert not cells[~ink].any()
