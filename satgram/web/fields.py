"""This module reads and checks the fields of a request, which may hold anything."""

import binascii
import json
from base64 import b64decode
from dataclasses import replace
from typing import Any, TypeVar

from satgram.formats import parse
from satgram.model.errors import SatgramError
from satgram.model.palette import palette_from_map
from satgram.model.picture import Picture, picture_from_rows
from satgram.model.puzzle import Puzzle

T = TypeVar("T")


class Fields:
    """A Fields holds a request's JSON object, and refuses a value of the wrong type or range."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def optional(self, name: str, wanted: type[T]) -> T | None:
        value = self._values.get(name)
        if value is not None and type(value) is not wanted:
            raise SatgramError(f"{name} must be of the type {wanted.__name__}")
        return value

    def required(self, name: str, wanted: type[T]) -> T:
        if (value := self.optional(name, wanted)) is None:
            raise SatgramError(f"{name} is missing")
        return value

    def within(self, name: str, allowed: range, default: int) -> int:
        value = self.optional(name, int)
        if value is not None and value not in allowed:
            raise SatgramError(f"{name} must be from {allowed[0]} to {allowed[-1]}")
        return default if value is None else value

    def file(self) -> bytes:
        """Return the contents of the file that the request carries.

        A request never names a file.
        """
        try:
            return b64decode(self.required("data", str), validate=True)
        except (binascii.Error, ValueError):
            raise SatgramError("data must be in base64") from None

    def puzzle(self) -> Puzzle:
        """Return the request's puzzle, with the doubt about its layout if that was only guessed."""
        native = self.required("puzzle", dict)
        puzzle = parse(json.dumps(native), format="json")[0]
        if guessed := Fields(native).optional("guessed", dict):
            layout, doubt = (Fields(guessed).required(name, str) for name in ("layout", "doubt"))
            return replace(puzzle, layout=layout, layout_doubt=doubt)
        return puzzle

    def drawing(self) -> Puzzle:
        """Return the request's puzzle, and refuse one that has no goal or cannot be repaired."""
        puzzle = self.puzzle()
        labels = [kind.label for kind in puzzle.kinds]
        if refused := ["a 3D puzzle"] if len(puzzle.shape) == 3 else labels:
            raise SatgramError(f"repair and suggested edits cannot take {' or '.join(refused)}")
        if puzzle.goal is None:
            raise SatgramError("the puzzle has no goal")
        return puzzle

    def grid(self, name: str, puzzle: Puzzle | None = None) -> Picture | None:
        """Return a field's rows as a picture in a puzzle's inks or in black, or None if absent."""
        rows = self.optional(name, list)
        palette = puzzle.palette if puzzle else palette_from_map({})
        return picture_from_rows(rows, palette) if rows else None
