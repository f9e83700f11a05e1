"""This module defines the errors that the library raises."""

from collections.abc import Sequence


class SatgramError(Exception):
    """A SatgramError reports bad input or an impossible request, with the file and line if known.

    A `cause` names arguments and functions in backquotes.
    """

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.source = source

    def __str__(self) -> str:
        return self.message_with(self.cause)

    def message_with(self, cause: str) -> str:
        """Return the error's file and line, followed by a `cause` in a front end's own words."""
        place = [self.source or "", f"line {self.line}" if self.line else ""]
        return ": ".join(filter(None, [", ".join(filter(None, place)), cause]))


class LimitError(SatgramError):
    """The input is past one of the limits in `satgram.model.limits`."""


class LayoutError(SatgramError):
    """Typed clues are in no known layout, or in several. `example` shows a layout that works."""

    example = "Rows:\n1 1\n3\nColumns:\n2\n1\n2"


class NotPixelArtError(SatgramError):
    """The file is an image, but not one of a pixel to a cell. It may show a printed puzzle."""

    contents = b""  # A scan needs the file's bytes, and a pipe can be read only once.


class WrongTypeError(SatgramError, TypeError):
    """A caller passed the wrong kind of thing."""

    def __init__(self, name: str, wanted: str = "", found: object = None) -> None:
        # Unpickling passes only the finished message.
        super().__init__(f"{name} must be {wanted}, not {type(found).__name__}" if wanted else name)


class OutOfTimeError(SatgramError):
    """The time limit passed before there was an answer. It says nothing about the puzzle."""

    def __init__(self, cause: str = "out of time") -> None:
        super().__init__(cause)


class SolverError(SatgramError):
    """A solver program that the user named is missing, or failed, or gave a false answer.

    It says nothing about the puzzle.
    """

    @staticmethod
    def of(command: Sequence[str], cause: str) -> "SolverError":
        return SolverError(f"the solver {command[0]!r} {cause}")


class ContradictionError(Exception):
    """Line logic met a line in which no placement fits. This error never leaves the library.

    `line` is that line's place in `puzzle.lines`.
    """

    def __init__(self, line: int) -> None:
        self.line = line
