"""This module makes a picture into a solvable puzzle, by changing or revealing a few cells."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, starmap
from random import Random

from satgram.create.made import Made, warnings_about
from satgram.create.methods import method_of_clues
from satgram.create.repair.given_cells import with_cells_revealed
from satgram.create.repair.retouching import CellChanges, Retoucher
from satgram.create.repair.suggesting import suggestions
from satgram.create.request import Request
from satgram.create.sketch import Sketch
from satgram.create.sources.loading import Content, lost_colours, sketches_of
from satgram.formats.vox.voxels import Voxels
from satgram.model.errors import SatgramError
from satgram.model.picture import places_of
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


def picture_puzzle(content: Content, request: Request, settings: Settings) -> Made:
    """Make a puzzle from a picture by changing a few cells, or with `keep` by revealing some."""
    method, rules, difficulty = request.method, request.rules, request.difficulty
    if isinstance(content, Voxels):
        assert method.kind
        raise SatgramError(f"a model takes the `kind` counts, not {method.kind.option}")
    sketches, image, drawn = sketches_of(content, request, settings.deadline)
    if request.invert:
        sketches = map(Sketch.inverted, sketches)
    if isinstance(content, Puzzle):
        sketches = (sketch.with_choices_of(content) for sketch in sketches)
        # A source that hid parts of its clues, as blots do, has them hidden afresh.
        method = method._replace(hide=method.hide or method_of_clues(content).hide)
    sketch = next(sketches)
    # Suggestions and locks name cells, so they hold for one sketch only.
    names_cells = request.suggest or rules.lock is not None
    sketches = iter([sketch]) if names_cells else chain([sketch], sketches)
    advice = None
    if request.suggest:
        advice = suggestions(rules.retoucher(sketch, settings), request.suggest)
    if request.keep:
        solvable = with_cells_revealed(sketch, Random(settings.seed), settings.deadline)
        puzzle = method.with_hidden(solvable, None, settings)
        made = Made(puzzle, (), warnings_about(sketch, changes=0)) if puzzle else None
    else:
        made = _retouched(sketches, request._replace(method=method), settings)
    if made is None and not difficulty:
        raise SatgramError("no length of this picture can be hidden; try a larger `size`")
    if made is None:
        cause = "blots and a few changes" if method.hide else "a few changes"
        raise SatgramError(
            f"{cause} do not make this picture {difficulty}; try another `size` or `seed`"
        )
    lost = lost_colours(drawn, made.puzzle.goal) if drawn and made.puzzle.goal else ()
    return replace(made, source=image, suggestions=advice, lost_colors=lost)


def _retouched(sketches: Iterable[Sketch], request: Request, settings: Settings) -> Made | None:
    """Make a puzzle from the first sketch that needs few changes, or else the nearest to solvable.

    A sketch whose changes would leave a speck or a spike is used only if every sketch's would.
    Return None if no sketch can be brought to the difficulty and the kind that were asked for.
    """
    method, difficulty = request.method, request.difficulty

    def made(retoucher: Retoucher, repair: CellChanges) -> Made | None:
        target = retoucher.steering_target(repair, difficulty, hides_clues=bool(method.hide))
        changes = retoucher.steer(repair, target) if target else repair
        if changes is None:
            return None
        puzzle = method.with_hidden(retoucher.puzzle_with(changes), difficulty, settings)
        if puzzle is None:
            return None
        sketch = retoucher.sketch
        changed = [cell for cell, colour in changes.items() if colour != sketch.picture.cells[cell]]
        places = places_of(sketch.picture.shape, changed)
        return Made(puzzle, places, warnings_about(sketch, len(changed)))

    needing_many, blemished = [], []
    for sketch in sketches:
        retoucher = request.rules.retoucher(sketch, settings)
        repair = retoucher.quick_repair()
        if repair is None:
            needing_many.append(retoucher)
        elif retoucher.blemishes(repair):
            blemished.append((retoucher, repair))
            repair = retoucher.clean_repair()
        if repair is not None and (found := made(retoucher, repair)):
            return found
    blemished.sort(key=lambda pair: pair[0].blemishes(pair[1]))
    if found := next(filter(None, starmap(made, blemished)), None):
        return found
    nearest = min(needing_many, key=lambda one: one.solved_with({}).spare_colours(), default=None)
    return made(nearest, nearest.repair()) if nearest else None
