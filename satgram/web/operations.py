"""This module holds the operations that the page can ask for.

Each runs in a worker, takes a request's fields and a time limit, and returns a JSON object.
"""

import io
import zipfile
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from satgram.analysis.diagnosis.diagnose import Fix, diagnose
from satgram.analysis.dimacs import encode
from satgram.analysis.human.grading import grade
from satgram.analysis.human.hints import hint
from satgram.analysis.proof import prove
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check
from satgram.create.make import make
from satgram.create.random.puzzles import Recipe
from satgram.create.repair.retouching import HIDDEN_CLUES_FORBID
from satgram.create.repair.suggesting import suggestions
from satgram.create.request import Rules
from satgram.create.sketch import Sketch
from satgram.formats import entries
from satgram.formats.json.native import to_json
from satgram.formats.writing import serialize
from satgram.images import image_in
from satgram.jobs import records
from satgram.jobs.items import Item, items_in
from satgram.jobs.job import Answer
from satgram.jobs.records import Record
from satgram.jobs.sheets import prepare_sheet
from satgram.logic.grid import Grid
from satgram.model.clue import Clue
from satgram.model.deadline import Deadline
from satgram.model.errors import NotPixelArtError, OutOfTimeError, SatgramError
from satgram.model.picture import places_of
from satgram.model.puzzle import Puzzle
from satgram.render.document import PAGE_FORMATS, Sheet, render_pages
from satgram.render.output.font import missing_letters
from satgram.sat.settings import settings_from
from satgram.web.fields import Fields
from satgram.web.offers import nearest_puzzle, puzzle_by
from satgram.web.offline import playable_page
from satgram.web.scans import scanned
from satgram.web.shelf import listed

MOST_PUZZLES = 1000  # The studio opens at most this many puzzles from one file.
SIDES, INKS = range(1, 201), range(1, 13)
SUGGESTIONS, FIXES = 6, 8
LABEL_SECONDS = 3  # Grading may take this long when a puzzle is saved as a page.
TOO_MUCH_HIDDEN = (
    "no change of cells is enough with these clues hidden; give a cell, or show a clue"
)


def read(fields: Fields, seconds: float) -> Record:
    """Return the puzzles in an uploaded file. An image that is not pixel art is scanned."""
    data, name = fields.file(), fields.optional("name", str) or "the text"
    if image_in(data) and isinstance(next(entries(data, source=name)), NotPixelArtError):
        return {"puzzles": [scanned(data, name, seconds)]}
    puzzles: list[Record] = []
    for item in items_in(data, name):
        if len(puzzles) == MOST_PUZZLES:
            raise SatgramError(f"the studio opens up to {MOST_PUZZLES:,} puzzles from one file")
        puzzles.append(listed(item))
    return {"puzzles": puzzles}


def new(fields: Fields, seconds: float) -> Record:
    """Generate one puzzle as the request describes it, and return it with its difficulty.

    If the request will take the `nearest` puzzle, `lacks` names the wishes that were given up.
    """
    choices: dict[str, Any] = {
        name: fields.optional(name, str) or None for name in ("theme", "difficulty", "kind")
    }
    size, inks = fields.within("size", SIDES, 15), fields.within("colors", INKS, 1)
    seed = fields.within("seed", range(2**32), Random().getrandbits(32))
    recipe = Recipe((size,), colors=inks, **choices).validated()
    lacks: list[str] = []
    if fields.optional("nearest", bool):
        puzzle, lacks = nearest_puzzle(recipe, seed, seconds)
    else:
        puzzle = puzzle_by(recipe, seed, Deadline.after(seconds))
    native = to_json(puzzle if choices["theme"] else replace(puzzle, title=""))
    return {"puzzle": native, "difficulty": grade(puzzle).difficulty, "lacks": lacks}


def assess(fields: Fields, seconds: float) -> Record:
    """Return a puzzle's verdict, its difficulty, a solution, and where line logic stalls."""
    puzzle = fields.puzzle()
    prepared = prepare_sheet(True, puzzle, timeout=seconds)
    record: Record = {"verdict": prepared.verdict, "message": prepared.message, "stalled": []}
    if (sheet := prepared.sheet) and sheet.solution:
        grid = Grid(puzzle)
        grid.propagate()
        stalled = places_of(puzzle.shape, grid.open_cells())
        record |= {"difficulty": sheet.difficulty, "effort": prepared.effort}
        record |= {"solution": sheet.solution.rows(), "stalled": stalled}
    return record


def where(fields: Fields, seconds: float) -> Record:
    """Return a puzzle's verdict, with the cells in which its solutions differ."""
    puzzle = fields.puzzle()
    return records.of_check(_answer(puzzle, check(puzzle, where=True, timeout=seconds)), where=True)


def next_hint(fields: Fields, seconds: float) -> Record:
    puzzle = fields.puzzle()
    marks, near = fields.grid("marks", puzzle), fields.optional("near", list)
    found = hint(puzzle, marks, near=near, timeout=seconds)
    return records.of_hint(found) | {"verdict": found.verdict}


def corrections(fields: Fields, seconds: float) -> Record:
    """Return the diagnosis of a puzzle, in which each correction carries the corrected puzzle."""
    puzzle = replace(fields.puzzle(), goal=None)
    found = diagnose(puzzle, timeout=seconds)
    found = replace(found, fixes=found.fixes[:FIXES])
    record = records.of_diagnosis(_answer(puzzle, found))
    for entry, fix in zip(record["fixes"], found.fixes, strict=True):
        entry["puzzle"] = to_json(_corrected(puzzle, fix))
    for entry, reversal in zip(record["reversals"], found.reversals, strict=True):
        entry["puzzle"] = to_json(reversal.puzzle)
    return record


def suggest(fields: Fields, seconds: float) -> Record:
    """Return the edits of single cells that bring a drawing closest to being unique."""
    rules = Rules(fields.optional("symmetry", str), fields.grid("lock"))
    puzzle = fields.drawing()
    assert puzzle.goal
    sketch = Sketch(puzzle.goal).with_choices_of(puzzle)
    retoucher = rules.retoucher(sketch, settings_from(seconds))
    return {"suggestions": list(map(vars, suggestions(retoucher, SUGGESTIONS)))}


def repair(fields: Fields, seconds: float) -> Record:
    """Return a drawing with cells changed so that it is unique, sparing the locked ones."""
    symmetry: Any = fields.optional("symmetry", str)
    puzzle, lock = fields.drawing(), fields.grid("lock")
    try:
        return records.of_made(make(puzzle, lock=lock, symmetry=symmetry, timeout=seconds))
    except SatgramError as error:
        if error.cause == HIDDEN_CLUES_FORBID:
            raise SatgramError(TOO_MUCH_HIDDEN) from None
        raise


def trace(fields: Fields, seconds: float) -> Record:
    """Return the unique puzzle that is traced from an uploaded image."""
    made = make(
        fields.file(),
        size=None if fields.optional("own_size", bool) else fields.within("size", SIDES, 25),
        colors=fields.within("colors", INKS, 1),
        threshold=fields.optional("threshold", int),
        invert=bool(fields.optional("invert", bool)),
        timeout=seconds,
    )
    return records.of_made(made)


def export(fields: Fields, seconds: float) -> Record:
    """Return a puzzle as a file in base64, with a list of what the format could not hold."""
    puzzle, format = fields.puzzle(), fields.required("format", str)
    dropped: tuple[str, ...] = ()
    if format in (*PAGE_FORMATS, "html"):
        prepared = prepare_sheet(False, puzzle, timeout=min(seconds, LABEL_SECONDS))
        if format == "html" and prepared.verdict is Verdict.NONE:
            raise SatgramError("a puzzle with no solution cannot be played")
        sheet = prepared.sheet or Sheet(puzzle)
        data = playable_page([sheet]) if format == "html" else render_pages([sheet], format)
        dropped = _missing_from_page(sheet, format)
    elif format == "cnf":
        data = str(encode(puzzle)).encode()
    elif format == "proof":
        data = _evidence(puzzle, seconds)
    else:
        data, dropped = serialize([puzzle], format)
    warning = missing_letters([puzzle], format) if format in PAGE_FORMATS else ""
    return {"data": b64encode(data).decode(), "dropped": dropped, "warning": warning}


def _missing_from_page(sheet: Sheet, format: str) -> tuple[str, ...]:
    """Return the names of the parts of a puzzle that a printed or playable page loses.

    A printed page is not meant to show the answer, so its goal does not count as lost.
    """
    puzzle = sheet.puzzle
    if format == "html":
        return ("goal",) if puzzle.goal and not sheet.difficulty else ()
    return ("marks",) if puzzle.marks and not puzzle.marks.is_all_undecided else ()


def _answer(puzzle: Puzzle, value: Any) -> Answer[Any]:
    """Wrap a puzzle's result as the answer to a job, from which a JSON record can be made."""
    return Answer(Item("", 1, puzzle), puzzle, value, 0)


def _corrected(puzzle: Puzzle, fix: Fix) -> Puzzle:
    """Return the puzzle with one clue corrected, or with two clues exchanged."""
    line = puzzle.geometry.line_at(fix.axis, fix.index)
    changes: dict[int, Clue | None] = {line: fix.clue}
    if fix.other_index:
        changes[puzzle.geometry.line_at(fix.axis, fix.other_index)] = puzzle.lines[line].clue
    return puzzle.with_clues_at(changes)


def _evidence(puzzle: Puzzle, seconds: float) -> bytes:
    """Return a zip file of a puzzle's solutions, and of its CNF and DRAT proof if it has them."""
    proof = prove(puzzle, timeout=seconds)
    if proof.verdict is Verdict.TIMEOUT:
        raise OutOfTimeError
    solutions = zip(("solution.txt", "solution2.txt"), proof.result.solutions, strict=False)
    files = {name: f"{picture}\n" for name, picture in solutions}
    if proof.cnf and proof.drat:
        files |= {"puzzle.cnf": str(proof.cnf), "proof.drat": proof.drat}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


OPERATIONS: dict[str, Callable[[Fields, float], Record]] = {
    "read": read,
    "generate": new,
    "assess": assess,
    "where": where,
    "hint": next_hint,
    "diagnose": corrections,
    "suggest": suggest,
    "repair": repair,
    "trace": trace,
    "export": export,
}
