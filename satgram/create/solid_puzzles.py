"""This module makes a model, a 3D goal or a flat picture into a puzzle with count clues."""

from functools import partial
from random import Random

from satgram.create.clues.count_hiding import count_puzzle, with_counts_hidden
from satgram.create.clues.hiding import is_harder
from satgram.create.inheriting import given_cells
from satgram.create.made import FEWEST_CELLS_JUDGED, MANY_CHANGES, Made
from satgram.create.methods import METHODS
from satgram.create.repair.given_cells import with_cubes_given, with_goal_cells_given
from satgram.create.repair.suggesting import suggestions
from satgram.create.request import Request
from satgram.create.sketch import Sketch
from satgram.create.sources.loading import Content
from satgram.create.timing import finished_in_time
from satgram.model.counts import COUNTS
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


def solid_puzzle(content: Content, request: Request, settings: Settings) -> Made:
    """Make a puzzle with count clues from a model, a 3D goal or a flat picture.

    A solid is never changed. Where all its clues together are too few, some cubes are given.
    """
    from satgram.create.solids.from_source import coloured_solid

    wanted, deadline = request.difficulty, settings.deadline
    box = METHODS[COUNTS.kind].shape_for(request.shape)
    solid, warnings = finished_in_time(partial(coloured_solid, content, box, request), deadline)
    whole = count_puzzle(solid, deadline)
    if isinstance(content, Puzzle) and content.shape == whole.shape:
        whole = with_goal_cells_given(whole, given_cells(content))
    solvable, rng = with_cubes_given(whole, deadline), Random(settings.seed)
    puzzle, reached = with_counts_hidden(solvable, wanted, rng, settings, persists=True)
    if wanted and wanted != reached:
        if is_harder(reached, wanted):
            cause = f"this model is {reached} even with every clue; a smaller `size` may be easier"
        else:
            cause = f"hiding clues makes this model only {reached}; try another `size` or `seed`"
        raise SatgramError(f"found no {wanted} puzzle: {cause}")
    if len(given_cells(puzzle)) > MANY_CHANGES * max(FEWEST_CELLS_JUDGED, puzzle.cell_count):
        warnings += ("many cubes are given; a smoother model needs fewer",)
    if not request.suggest:
        return Made(puzzle, (), warnings)
    assert puzzle.goal
    retoucher = request.rules.retoucher(Sketch(puzzle.goal, clue_kind=COUNTS), settings)
    return Made(puzzle, (), warnings, suggestions=suggestions(retoucher, request.suggest))
