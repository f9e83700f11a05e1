"""This module cuts a long text into its puzzles as it arrives, and puts off the reading of each.

So a batch takes the memory of one puzzle, and each puzzle can be read in another process.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from satgram.formats.common.numbered import result_or_error
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_FILE_BYTES
from satgram.model.puzzle import Puzzle

Entry = Puzzle | SatgramError

NO_PUZZLE = "the file holds no puzzle"
PUZZLE_TOO_BIG = (
    f"this puzzle is over the limit of {MAX_FILE_BYTES // 2**20} MiB, or its end is missing"
)


class Unread(NamedTuple):
    """An Unread stands for exactly one entry of a file, which is `build(*arguments)` or its error.

    It can be pickled. An error that names no line is placed on `line`.
    """

    line: int | None
    build: Callable[..., Entry]
    arguments: tuple[Any, ...]

    def read(self) -> Entry:
        return result_or_error(self.line, self.build, *self.arguments)


class Piece(NamedTuple):
    """A Piece is a part of a file's text, with the line and the column at which it starts."""

    line: int
    column: int
    text: str


def cut(texts: Iterable[str], end_of: Callable[[str, int], int | None]) -> Iterator[Piece]:
    """Cut a text that arrives in parts into pieces, of which the last is whatever is left.

    `end_of(text, start)` says where the piece that begins at `start` ends, or returns None if the
    text does not show that yet.
    """
    line = column = 1
    waiting: list[str] = []
    size = searched = 0
    for part in chain(filter(None, texts), [""]):
        waiting.append(part)
        size += len(part)
        # Each search starts again at the top of a piece, so a long one must first double in size.
        if part and size < 2 * searched and size <= MAX_FILE_BYTES:
            continue
        text, start = "".join(waiting), 0
        while (end := end_of(text, start)) is not None and end - start <= MAX_FILE_BYTES:
            piece, start = text[start:end], end
            yield Piece(line, column, piece)
            breaks = piece.count("\n")
            line += breaks
            column = len(piece) - piece.rfind("\n") if breaks else column + len(piece)
        size = searched = len(text) - start
        if size > MAX_FILE_BYTES:
            raise LimitError(PUZZLE_TOO_BIG, line)
        waiting = [text[start:]]
    yield Piece(line, column, waiting[0])
