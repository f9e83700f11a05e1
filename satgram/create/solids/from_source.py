"""This module turns whatever `make` is given into a solid.

A model or a 3D goal is taken as it is, and a flat picture is given a rounded depth.
"""

import numpy as np
from PIL import ImageChops
from PIL.Image import Image, fromarray

from satgram.create.request import Request
from satgram.create.solids.solid import Solid, fitted, layer_of
from satgram.create.sources.loading import Content, image_of_goal
from satgram.create.tracing.colours import nearest_inks
from satgram.create.tracing.cutout import cutout_of
from satgram.formats.pictures.pixel_art import LOSSY_FORMATS, pixel_art, size_in_cells
from satgram.formats.vox.voxels import Voxels
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_INKS, check_model_shape
from satgram.model.picture import UNDECIDED, Picture, Shape
from satgram.model.pixels import flattened
from satgram.model.puzzle import Puzzle

USUAL_SIDE = 12
LONGEST_OWN_SIDE = 32  # A flat picture with no longer side is taken cell for cell.
ADVICE = "; a `size` such as 20 shrinks it"


def coloured_solid(
    source: Content, box: Shape | None, request: Request
) -> tuple[Picture, tuple[str, ...]]:
    """Return a source as a 3D picture that fits the box, with any warnings about it.

    The picture has no more colours than the request allows.
    """
    warnings = source.warnings if isinstance(source, Voxels) else ()
    if isinstance(source, Voxels) or (isinstance(source, Puzzle) and len(source.shape) > 2):
        if request.invert or request.threshold is not None:
            raise SatgramError("`invert` and `threshold` are for flat pictures")
        whole = Solid(source.cells, source.colours) if isinstance(source, Voxels) else _goal(source)
        solid = _with_a_cube(whole).within(box) if box else _with_a_cube(whole)
    else:
        face = _face(source, box, request).cropped()
        solid = face.rounded(box[2] if box else min(face.shape[:2])).cropped()
    check_model_shape(solid.shape, ADVICE)
    if request.allowed and solid.colours:
        solid = solid._replace(colours=tuple(nearest_inks(solid.colours, request.allowed)))
    picture = solid.picture(request.colors or MAX_INKS)
    own = len({solid.colours[colour - 1] for colour in solid.used_colours()})
    if own > (kept := len(picture.palette) - 1):
        warnings += (f"its {own} colours were merged into {kept}",)
    return picture, warnings


def _goal(puzzle: Puzzle) -> Solid:
    """Return a 3D puzzle's goal as a solid, in the colours of its reveal if it has one."""
    assert puzzle.goal
    goal = Solid.of(puzzle.goal)
    if puzzle.reveal is None:
        return goal
    cells, colours = Solid.of(puzzle.reveal)
    is_painted = (goal.cells != BLANK) & (cells != BLANK) & (cells != UNDECIDED)
    painted = np.where(is_painted, cells + len(goal.colours), goal.cells)
    return Solid(painted, goal.colours + colours)


def _with_a_cube(solid: Solid) -> Solid:
    """Return the solid unchanged, but refuse one that is empty."""
    if not solid.cells.any():
        raise SatgramError("the picture is empty")
    return solid


def _face(source: Puzzle | Image, box: Shape | None, request: Request) -> Solid:
    """Return a flat source as a solid of one layer, cell for cell if the source has few cells."""
    if isinstance(source, Puzzle):
        image = image_of_goal(source, purpose="made of cubes")
        assert source.goal
        art: Picture | None = source.goal
        mask = _mask_of(source.goal)
    else:
        image, opacity = flattened(source)
        own_size = size_in_cells(image, opacity)
        is_small = max(own_size) <= LONGEST_OWN_SIDE and source.format not in LOSSY_FORMATS
        art = pixel_art(image, opacity, own_size) if is_small else None
        if art:
            image, mask = art.to_image(), _mask_of(art)
        else:
            image, mask = _outlined(image, opacity, request.threshold)
    if request.threshold is not None:
        mask = _darker(image, request.threshold)
    if request.invert:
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
    """Return an image with the mask of its subject. Refuse one that gives no way to find it."""
    image, mask = cutout_of(image, opacity, crop=False)
    if mask is None and threshold is None:
        raise SatgramError(
            "a solid needs a subject on a clear or plain background, or else a `threshold`"
        )
    return image, mask or _darker(image, threshold or 0)


def _darker(image: Image, threshold: float) -> Image:
    """Return a mask that is 255 wherever the image is darker than the threshold."""
    return image.convert("L").point(lambda level: 255 * (level < threshold))
