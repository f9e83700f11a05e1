"""This module builds the JSON records in which commands report their results.

The studio uses some of them too. Programs rely on their fields, so a field may be added but never
changed. A puzzle's own JSON comes from `formats/json`, and a pack's from `packs.py`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from satgram.analysis.result import Verdict
from satgram.checker import with_a_goal
from satgram.jobs.items import Item
from satgram.jobs.job import Answer, Failure
from satgram.model.errors import SatgramError
from satgram.model.json_clues import size_and_kind_fields
from satgram.model.palette import BLACK_AND_WHITE, palette_to_map
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satgram.analysis.counting import Count
    from satgram.analysis.diagnosis.diagnose import Diagnosis, Fix
    from satgram.analysis.human.grading import Grade
    from satgram.analysis.human.hints import Hint
    from satgram.analysis.result import Result
    from satgram.create.made import Made
    from satgram.jobs.sheets import PreparedSheet
    from satgram.jobs.walk import Walk
    from satgram.sat.settings import Stats
    from satgram.scanning.result import Scan

Record = dict[str, Any]


def of_failure(failure: Failure) -> Record:
    """Return the record of an item that could not be answered, whose verdict is "error"."""
    item, error, seconds = failure
    return _about(item, "error", seconds, {"message": str(item.placed(error))})


def of_file_error(source: str, error: SatgramError, seconds: float = 0) -> Record:
    """Return the record of a file that gave an error and no puzzle."""
    return of_failure(Failure(Item(source, 1, error), error, seconds))


def of_solve(answer: Answer[Result]) -> Record:
    solutions = [picture.rows() for picture in answer.value.solutions]
    return _of(answer, solutions=solutions, message=answer.value.message)


def of_solved_puzzle(answer: Answer[Result]) -> Record:
    """Return the record that `solve` writes to a file, which can also be read as a puzzle.

    It holds the native puzzle, with a solution as its goal, beside the usual fields.
    """
    from satgram.formats.json.native import to_json

    puzzle, solutions = answer.puzzle, answer.value.solutions
    solved = with_a_goal(puzzle, solutions[0]) if solutions else puzzle
    return to_json(solved) | of_solve(answer)


def of_check(answer: Answer[Result], *, where: bool = False, proof: str = "") -> Record:
    result = answer.value
    fields: Record = {"solutions": [picture.rows() for picture in result.solutions]}
    fields["line_solvable"] = result.line_solvable
    if where:
        fields["common"] = result.common and result.common.rows()
        fields |= {"varying": result.varying, "undetermined": result.undetermined}
    return _of(answer, **fields, message=result.message, proof=proof)


def of_count(answer: Answer[Count]) -> Record:
    counted = answer.value
    return _of(answer, count=counted.count, exact=counted.exact, message=counted.message)


def of_grade(answer: Answer[Grade]) -> Record:
    names = ("difficulty", "logic", "sweeps", "effort", "techniques", "hardest", "message")
    return _of(answer, **{name: getattr(answer.value, name) for name in names})


def of_walk(answer: Answer[Walk], *, whole: bool) -> Record:
    """Return the record of `hint`: the last hint, all new cells, and if `whole` every step."""
    hints = answer.value.hints
    fields = of_hint(hints[-1]) | {"cells": [cell for hint in hints for cell in hint.cells]}
    if whole:
        fields["steps"] = list(map(of_hint, hints[:-1]))
    if scanned := answer.puzzle.marks:
        fields["marks"] = scanned.rows()
    return _of(answer, **fields)


def of_hint(hint: Hint) -> Record:
    names = ("cells", "reason", "nudge", "technique", "lines", "rests_on")
    return {name: getattr(hint, name) for name in names} | {"chain": list(map(vars, hint.chain))}


def of_diagnosis(answer: Answer[Diagnosis]) -> Record:
    found = answer.value
    return _of(
        answer,
        conflict=found.conflict,
        fixes=[_of_fix(answer.puzzle, fix) for fix in found.fixes],
        reversals=[{"slip": one.slip, "unique": one.unique} for one in found.reversals],
        minimal=found.minimal,
        complete=found.complete,
        message=found.message,
    )


def of_sheet(answer: Answer[PreparedSheet]) -> Record:
    """Return the record of a puzzle that was prepared for print, with its difficulty."""
    sheet, message = answer.value.sheet, answer.value.message
    return _of(answer, difficulty=(sheet and sheet.difficulty) or None, message=message)


def of_made(made: Made, stats: Stats | None = None) -> Record:
    """Return the record of `make`: the native puzzle, with what was done to its picture."""
    from satgram.formats.json.native import to_json

    record = to_json(made.puzzle) | {"changed": made.changed}
    if made.suggestions is not None:
        record["suggestions"] = list(map(vars, made.suggestions))
    if made.lost_colors:
        record["lost_colors"] = made.lost_colors
    if made.warnings:
        record["warning"] = "; ".join(made.warnings)
    return record | {"stats": vars(stats)} if stats else record


def of_scan(scan: Scan) -> Record:
    """Return the record of `scan`: the native puzzle and its `reading`, doubts and marks."""
    from satgram.formats.json.native import to_json

    record = to_json(scan.puzzle) | {"doubts": list(map(vars, scan.doubts))}
    record |= {"marks": scan.marks.rows(), "needs_confirming": scan.needs_confirming}
    record |= {"from_marks": scan.from_marks} if scan.from_marks else {}
    return record | {"message": scan.message} if scan.message else record


def _of_fix(puzzle: Puzzle, fix: Fix) -> Record:
    record = {"axis": fix.axis, "index": fix.index, "clue": puzzle.clue_json(fix.clue)}
    if fix.other_index:
        typed = puzzle.clues[puzzle.geometry.axis_names.index(fix.axis)][fix.index - 1]
        record["other_index"] = fix.other_index
        record["other_clue"] = puzzle.clue_json(typed)
    return record | {"slip": fix.slip, "unique": fix.unique}


def _of(answer: Answer[Any], **fields: Any) -> Record:
    """Return the record of an answer: the common fields, these `fields`, and any stats."""
    verdict = answer.value.verdict
    if answer.stats:
        unanswered = {"stage": None} if verdict is Verdict.TIMEOUT else {}
        fields["stats"] = vars(answer.stats) | unanswered
    return _about(answer.item, verdict, answer.seconds, fields)


def _about(item: Item, verdict: str, seconds: float, fields: Record) -> Record:
    """Return a record that describes an item and its verdict, and includes these `fields`.

    A field whose text is empty is left out, except for the title.
    """
    record: Record = {"source": item.source, "index": item.number}
    record |= {"title": None, "width": None, "height": None}
    if isinstance(puzzle := item.puzzle, Puzzle):
        record |= {"title": puzzle.title, "reading": puzzle.reading}
        record |= size_and_kind_fields(puzzle.shape, puzzle.clue_kind)
        if puzzle.palette != BLACK_AND_WHITE:
            record["palette"] = palette_to_map(puzzle.palette)
    elif item.unsure:
        record["reading"] = item.unsure.reading
    record |= {"verdict": verdict, "seconds": round(seconds, 6), **fields, "warning": item.warning}
    return {key: value for key, value in record.items() if value != "" or key == "title"}
