"""MagicaVoxel files are read as their scenes show them, and damaged ones are refused."""

from contextlib import suppress
from itertools import permutations, product
from random import Random

import numpy as np
import pytest
from samples import CASES
from vox_files import attributes, chunk, group, layer, model, palette, shape, transform, vox

from satgram import LimitError, SatgramError, parse
from satgram.formats.vox.format import read_voxels
from satgram.model.limits import MAX_MODEL_CHUNKS

DOT = model((1, 1, 1), [(0, 0, 0, 1)])
# From a corner, 2 lies to the right, 3 away from the viewer, and 4 above.
CORNER = [(0, 0, 0, 1), (1, 0, 0, 2), (0, 1, 0, 3), (0, 0, 1, 4)]
TURNS = list(product(permutations(range(3)), product((1, -1), repeat=3)))


def two_dots(*nodes):
    other = model((1, 1, 1), [(0, 0, 0, 2)])
    scene = transform(0, 1), group(1, 2, 4), transform(2, 3), shape(3, 0), shape(5, 1)
    return vox(DOT, other, *scene, *nodes, version=200)


def test_a_model_stands_upright_unmirrored_and_cropped():
    moved = [(x + 3, y + 1, z + 2, colour) for x, y, z, colour in CORNER]
    front, back = read_voxels(vox(model((9, 9, 9), moved))).cells.tolist()
    assert (front, back) == ([[4, 0], [1, 2]], [[0, 0], [3, 0]])


def test_the_colours_are_the_files_or_the_default_ones():
    assert read_voxels(vox(DOT, palette("#123456", "#abcdef"))).colours[:2] == (
        "#123456",
        "#abcdef",
    )
    default = dict(enumerate(read_voxels(vox(DOT)).colours, 1))
    assert [default[n] for n in (1, 2, 7, 37, 215, 216, 226, 236, 255)] == [
        "#ffffff", "#ffffcc", "#ffccff", "#ccffff", "#000033", "#ee0000", "#00ee00", "#0000ee",
        "#111111",
    ]  # fmt: skip


def test_a_scene_places_its_models_among_other_chunks():
    material = chunk("MATL", b"\1\0\0\0" + attributes(_type="_glass"))
    read = read_voxels(two_dots(transform(4, 5, _t="-2 0 0"), layer(0), material, chunk("NOTE")))
    assert (read.cells.tolist(), read.warnings) == ([[[2, 0, 1]]], ())


def test_nested_turns_agree_with_matrices():
    rng = Random(1)

    def random_transform(node, child):
        axes, signs = rng.choice(TURNS)
        bits = axes[0] | axes[1] << 2 | sum(16 << row for row in range(3) if signs[row] < 0)
        shift = [rng.randint(-4, 4) for _ in "xyz"]
        matrix = np.eye(3)[list(axes)] * np.array(signs)[:, None]
        written = transform(node, child, _r=str(bits), _t=" ".join(map(str, shift)))
        return written, lambda point: matrix @ point + shift

    for _ in range(100):
        size = [rng.randint(2, 5) for _ in "xyz"]
        (outer, by_outer), (inner, by_inner) = random_transform(2, 3), random_transform(4, 5)
        nodes = transform(0, 1), group(1, 6, 2), outer, group(3, 4), inner, shape(5, 0), shape(6, 1)
        cubes = {(0, 0, 0): 1}
        for *place, colour in CORNER:
            centre = by_outer(by_inner(np.array(place) + 0.5 - np.array(size) // 2))
            cubes[tuple(np.floor(centre).astype(int).tolist())] = colour
        flat = model((99,) * 3, [(x + 50, y + 50, z + 50, c) for (x, y, z), c in cubes.items()])
        found = read_voxels(vox(model(size, CORNER), DOT, *nodes))
        assert found.cells.tolist() == read_voxels(vox(flat)).cells.tolist()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (two_dots(transform(4, 5, hidden="1")), "hides"),
        (two_dots(transform(4, 5, layer=3), layer(3, hidden="1")), "hides"),
        (vox(DOT, DOT, transform(0, 1), shape(1, 0)), "does not show"),
        (vox(DOT, DOT, transform(0, 1), shape(1, 0, 1)), "does not show"),
    ],
)
def test_no_model_is_left_out_in_silence(data, why):
    read = read_voxels(data)
    assert read.cells.tolist() == [[[1]]]
    assert read.warnings == (f"left out 1 model that the scene {why}",)


REFUSED = {
    "2 models, and no scene": vox(DOT, DOT),
    "version 7": vox(DOT, version=7),
    "no visible cubes": vox(model((1, 1, 1), [])),
    "outside its model": vox(model((1, 1, 1), CORNER)),
    "cut short": vox(DOT)[:-1],
    "more after": vox(DOT) + DOT,
    "within itself": vox(DOT, transform(0, 1), transform(1, 0)),
    "is missing": vox(DOT, transform(0, 1)),
    "a model that it does not have": vox(DOT, transform(0, 1), shape(1, 1)),
    "not a turn": two_dots(transform(4, 5, _r="0")),
    "not made of numbers": two_dots(transform(4, 5, _t="1 2")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_by_name(cause):
    with pytest.raises(SatgramError, match=cause):
        read_voxels(REFUSED[cause])


def test_the_limits():
    for data in (
        vox(model((2**31 - 1, 1, 1), [(0, 0, 0, 1)])),
        two_dots(transform(4, 5, _t="999999999 0 0")),
        vox(DOT, chunk("NOTE") * MAX_MODEL_CHUNKS),
    ):
        with pytest.raises(LimitError):
            read_voxels(data)


@pytest.mark.parametrize(("name", "winner"), [("overlap200.vox", 0), ("overlap150.vox", 2)])
def test_the_version_says_which_of_two_overlapping_models_wins(name, winner):
    """The winner is the channel, red or blue, that is the strongest in most cubes."""
    found = read_voxels((CASES / name).read_bytes())
    commonest = np.bincount(found.cells[found.cells > 0]).argmax()
    assert np.argmax(list(bytes.fromhex(found.colours[commonest - 1][1:]))) == winner


def test_transforms_may_share_a_shape():
    found = read_voxels((CASES / "vox-shared-shape.vox").read_bytes())
    assert found.cells.tolist() == [[[1, 0, 0, 1, 0, 0], [1, 0, 0, 1, 0, 0], [1] * 6]]


def test_sharing_cannot_multiply_a_scene_past_the_limit():
    doublings = [group(node, node + 1, node + 1) for node in range(60)]
    with pytest.raises(LimitError, match="each use of a shared one"):
        read_voxels(vox(DOT, *doublings, shape(60, 0)))


@pytest.mark.slow
def test_no_damage_crashes_the_reader():
    whole = two_dots(transform(4, 5, _t="3 0 1", _r="17"), layer(0), palette("#123456"))
    for length in range(len(whole)):
        with pytest.raises(SatgramError):
            read_voxels(whole[:length])
    rng = Random(1)
    for _ in range(3000):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data) - 1020)] = rng.choice([0, 1, 2, 255, rng.randrange(256)])
        with suppress(SatgramError):
            assert read_voxels(bytes(data)).cells.any()


def test_a_model_is_no_puzzle():
    with pytest.raises(SatgramError, match="`make` turns it"):
        parse(vox(DOT))
    assert parse("VOX populi\n[[1]]\n[[1]]")[0].title == "VOX populi"


def test_an_old_animation_gives_its_first_frame():
    later = model((2, 1, 1), [(0, 0, 0, 1), (1, 0, 0, 1)])
    found = read_voxels(vox(chunk("PACK", b"\2\0\0\0"), DOT, later))
    assert found.cells.shape == (1, 1, 1)
    assert found.warnings == ("left out 1 model after the first frame of its animation",)
