"""Whatever `make` is given, as a solid: a model or a 3D goal as it is, a flat picture rounded."""

from typing import NamedTuple

import numpy as np
from PIL import ImageChops
from PIL.Image import Image, fromarray

from satgram.create.solids.solid import Solid, fitted, layer_of
from satgram.create.tracing.cutout import subject_of
from satgram.formats.pictures.pixel_art import LOSSY_FORMATS, pixel_art, size_in_cells
from satgram.formats.vox.voxels import Voxels
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_INKS, check_model_shape
from satgram.model.picture import UNDECIDED, Picture, Shape
from satgram.model.pixels import flattened
from satgram.model.puzzle import Puzzle

USUAL_SIDE = 12
LONGEST_OWN_SIDE = 32  # a flat picture of no more cells keeps them
ADVICE = "; a `size` such as 20 shrinks it"


class Outline(NamedTuple):
    """How an image's subject is told from its background."""

    threshold: float | None
    invert: bool


def coloured_solid(
    source: Voxels | Puzzle | Image, box: Shape | None, colors: int | None, outline: Outline
) -> tuple[Picture, tuple[str, ...]]:
    """With warnings. It fits the `box`, and has up to this many `colors`."""
    warnings = source.warnings if isinstance(source, Voxels) else ()
    if isinstance(source, Voxels) or (isinstance(source, Puzzle) and len(source.shape) > 2):
        if outline != Outline(None, False):
            raise SatgramError("`invert` and `threshold` are for flat pictures")
        whole = Solid(source.cells, source.colours) if isinstance(source, Voxels) else _goal(source)
        solid = _with_a_cube(whole).within(box) if box else _with_a_cube(whole)
    else:
        face = _face(source, box, outline).cropped()
        solid = face.rounded(box[2] if box else min(face.shape[:2])).cropped()
    check_model_shape(solid.shape, ADVICE)
    picture = solid.picture(colors or MAX_INKS)
    own = len({solid.colours[colour - 1] for colour in solid.used_colours()})
    if own > (kept := len(picture.palette) - 1):
        warnings += (f"its {own} colours were merged into {kept}",)
    return picture, warnings


def _goal(puzzle: Puzzle) -> Solid:
    """In the colours of any reveal."""
    assert puzzle.goal
    goal = Solid.of(puzzle.goal)
    if puzzle.reveal is None:
        return goal
    cells, colours = Solid.of(puzzle.reveal)
    is_painted = (goal.cells != BLANK) & (cells != BLANK) & (cells != UNDECIDED)
    painted = np.where(is_painted, cells + len(goal.colours), goal.cells)
    return Solid(painted, goal.colours + colours)


def _with_a_cube(solid: Solid) -> Solid:
    if not solid.cells.any():
        raise SatgramError("the picture is empty")
    return solid


def _face(source: Puzzle | Image, box: Shape | None, outline: Outline) -> Solid:
    """One layer, cell for cell if the source has few."""
    if isinstance(source, Puzzle):
        if source.has_triangles or not source.geometry.is_box:
            raise SatgramError("a picture with triangles cannot be made of cubes")
        assert source.goal
        art: Picture | None = source.goal
        image, mask = source.goal.to_image(), _mask_of(source.goal)
    else:
        image, opacity = flattened(source)
        own_size = size_in_cells(image, opacity)
        is_small = max(own_size) <= LONGEST_OWN_SIDE and source.format not in LOSSY_FORMATS
        art = pixel_art(image, opacity, own_size) if is_small else None
        if art:
            image, mask = art.to_image(), _mask_of(art)
        else:
            image, mask = _outlined(image, opacity, outline.threshold)
    if outline.threshold is not None:
        mask = _darker(image, outline.threshold)
    if outline.invert:
        image, mask = ImageChops.invert(image), ImageChops.invert(mask)
    if not (bounds := mask.getbbox()):
        raise SatgramError("the picture is empty")
    image, mask = image.crop(bounds), mask.crop(bounds)
    keeps_its_cells = art and max(image.size) <= LONGEST_OWN_SIDE
    room = box or (image.size if keeps_its_cells else (USUAL_SIDE, USUAL_SIDE))
    width, height = fitted(image.size, room)
    return layer_of(image, mask, (width, height))


def _mask_of(art: Picture) -> Image:
    return fromarray(np.asarray(art) != BLANK).convert("L")


def _outlined(image: Image, opacity: Image | None, threshold: float | None) -> tuple[Image, Image]:
    image, mask = subject_of(image, opacity, crop=False)
    if mask is None and threshold is None:
        raise SatgramError(
            "a solid needs a subject on a clear or plain background, or else a `threshold`"
        )
    return image, mask or _darker(image, threshold or 0)


def _darker(image: Image, threshold: float) -> Image:
    return image.convert("L").point(lambda level: 255 * (level < threshold))
