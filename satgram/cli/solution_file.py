"""This module collects the solutions for `solve -o`, and writes them in the format of the file."""

from dataclasses import replace
from functools import partial
from typing import Any

import click

from satgram.checker import with_a_goal
from satgram.cli.output import json_line, suffix_of
from satgram.cli.run import Run
from satgram.cli.saving import warn_of_dropped, warn_of_missing_letters, write_out
from satgram.formats.pictures.triangle_drawings import has_plain_shapes
from satgram.formats.writing import check_room_for, dropped_by_bare_rows, serialize
from satgram.model.errors import SatgramError
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle

PAGES = ("png", "svg", "pdf")
PUZZLE_FILES = ("pbm", "non", "xml")
FORMATS_BY_SUFFIX = {"json": "json", "jsonl": "json", "txt": "grid", "": "grid", "pbn": "xml"}
FORMATS_BY_SUFFIX |= {name: name for name in (*PAGES, *PUZZLE_FILES)}


class SolutionFile:
    """A SolutionFile gathers solutions, and writes its file only once all of them are known.

    JSON records and bare rows gather as `texts`. Pages and puzzle files are made from the puzzles,
    each with a solution as its goal.
    """

    def __init__(self, path: str, to: str | None, as_json: bool) -> None:
        self.path, self.format = path, _format_of(path, to, as_json)
        self.texts: list[str] = []
        self._solved: list[Puzzle] = []

    def add_record(self, record: dict[str, Any], error: SatgramError | None = None) -> None:
        self.texts.append(json_line(record, error))

    def add_solution(self, puzzle: Puzzle, picture: Picture, *, is_only: bool) -> None:
        """Add a puzzle with a solution as its goal.

        If only one solution was asked for, a puzzle file keeps the author's goal where that fits.
        Bare rows hold no goal, so their puzzle is kept as it is, to say later what they drop.
        """
        if self.format in PUZZLE_FILES and is_only:
            puzzle = with_a_goal(puzzle, picture)
        elif self.format in (*PAGES, *PUZZLE_FILES):
            puzzle = replace(puzzle, goal=picture)
        if not self._solved or puzzle is not self._solved[-1]:
            self._solved.append(puzzle)

    def write(self, run: Run) -> None:
        """Write the file and warn of what it drops, unless there is nothing to write."""
        if self.texts:
            warn_of_dropped(self.format, self._dropped_by_bare_rows())
            write_out(self.path, (f"{text}\n".encode() for text in self.texts))
        elif self._solved and self.format in PUZZLE_FILES:
            written = run.drawn_in_time(partial(serialize, self._solved, self.format), self.path)
            warn_of_dropped(self.format, written.dropped)
            write_out(self.path, [written.data])
        elif self._solved:
            from satgram.render.document import Sheet, render_pages

            sheets = [Sheet(puzzle, puzzle.goal) for puzzle in self._solved]
            draw = partial(render_pages, sheets, self.format, solved=True)
            write_out(self.path, [run.drawn_in_time(draw, self.path)])
            warn_of_missing_letters(self._solved, self.format)

    def _dropped_by_bare_rows(self) -> list[str]:
        dropped = []
        for puzzle in self._solved:
            shows_kind = self.format == "grid" and has_plain_shapes(puzzle)
            dropped += dropped_by_bare_rows(puzzle, shows_kind=shows_kind)
        return list(dict.fromkeys(dropped))


def check_room(format: str, puzzle: Puzzle) -> None:
    """Refuse a puzzle whose solution a file of this format cannot hold."""
    if format in PAGES:
        from satgram.render.document import check_drawable

        check_drawable(format, puzzle)
    elif format in PUZZLE_FILES:
        check_room_for(format, puzzle)


def _format_of(path: str, to: str | None, as_json: bool) -> str:
    """Return the format that the flags or the file's suffix ask for, and refuse a mismatch."""
    suffix = suffix_of(path)
    format = FORMATS_BY_SUFFIX.get(suffix)
    if to or as_json:
        if format in (None, "grid", "json" if as_json else None):
            return to or "json"
        raise click.UsageError(f"A .{suffix} file cannot hold what --to or --json asks for.")
    if format is None:
        known = ", ".join(f".{name}" for name in FORMATS_BY_SUFFIX if name)
        raise SatgramError(f"a solution cannot be written as .{suffix}; use {known}", source=path)
    return format
