"""This module lists puzzles for the page, from the user's files and from the gallery."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from satgram.analysis.human.grading import grade
from satgram.analysis.solving import solve
from satgram.formats.json.native import to_json
from satgram.jobs.items import Item
from satgram.jobs.records import Record
from satgram.model.deadline import Deadline
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.puzzle import Puzzle

GRADING_SECONDS = 0.5  # All the opened puzzles share this time, so later ones may go ungraded.
GUESS_SECONDS = 2  # Solving a puzzle whose layout was guessed may take this long.


def listed(item: Item) -> Record:
    """Return one puzzle of a file as the page lists it, or the reason why it cannot be shown."""
    puzzle = item.puzzle
    if isinstance(puzzle, Puzzle) and puzzle.layout_doubt:
        # A guess that plainly has no solution is refused at once, as the commands refuse it.
        try:
            solve(puzzle, timeout=GUESS_SECONDS)
        except SatgramError as error:
            puzzle = error
    if isinstance(puzzle, SatgramError):
        message = str(item.placed(puzzle))
        if isinstance(puzzle, LayoutError):
            message += f"\nThis layout works:\n{puzzle.example}"
        return {"name": item.place, "error": message}
    native = to_json(puzzle)
    if puzzle.layout_doubt:
        native["guessed"] = {"layout": puzzle.layout, "doubt": puzzle.layout_doubt}
    return {"name": item.place, "puzzle": native, "warning": item.warning, "layout": puzzle.layout}


def opened_shelf(items: Sequence[Item]) -> list[Record]:
    """Return the puzzles that the studio was started with, each graded if there is time."""
    records = list(map(listed, items))
    deadline = Deadline.after(GRADING_SECONDS)
    for item, record in zip(items, records, strict=True):
        is_certain = "puzzle" in record and not item.unsure
        if is_certain and isinstance(item.puzzle, Puzzle) and deadline.seconds_left():
            with suppress(SatgramError):
                graded = grade(item.puzzle, timeout=deadline.seconds_left())
                record["puzzle"]["difficulty"] = graded.difficulty
    return records


def gallery() -> list[Record]:
    """Return the gallery's graded puzzles, each named by its theme and a number, as "Food 2"."""
    records = []
    so_far: Counter[str] = Counter()
    for line in Path(__file__).with_name("gallery.jsonl").read_text("utf-8").splitlines():
        native = json.loads(line)
        theme = native.pop("theme")
        so_far[theme] += 1
        name = f"{theme.capitalize()} {so_far[theme]}"
        records.append({"name": name, "puzzle": native, "warning": "", "layout": ""})
    return records
