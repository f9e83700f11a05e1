"""This module finds the puzzles in JSON lines and in long packs, without parsing them first.

Each function takes `entries_in(value, line)`, which builds the puzzles of a parsed JSON value.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

from satgram.formats.common.batches import PUZZLE_TOO_BIG, Entry, Piece, Unread, cut
from satgram.formats.common.numbered import on_line, result_or_error
from satgram.formats.json.values import decode_json
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_FILE_BYTES

EntriesIn = Callable[[Any, int | None], Iterator[Entry]]

_TO_NEXT_BRACE = r'(?:[^"{}]++|"(?:[^"\\\n]++|\\.)*+")*+([{}])'
_TO_OBJECT = r"\s*+[\[,]\s*+(?=\{)"


def in_lines(texts: Iterable[str], entries_in: EntriesIn) -> Iterator[Entry | Unread]:
    """Yield the entries of a text that opens with an object: one value, or one object a line."""
    records = cut(texts, _end_of_record)
    first = _possibly_one_value(records)
    if (following := next(records, None)) is None:
        whole = "".join(record.text for record in first)
        if len(first) == 1 and _holds_one_entry(whole):
            yield Unread(None, _only_entry, (whole, 1, None, entries_in))
            return
        value = result_or_error(None, decode_json, whole)
        if not isinstance(value, SatgramError):
            yield from entries_in(value, None)
            return
    for line, _, text in chain(first, [following] if following else [], records):
        if not _holds_one_entry(text):
            yield from _in_record(text, line, line, entries_in)
        elif not text.isspace():
            yield Unread(line, _only_entry, (text, line, line, entries_in))


def in_pack(texts: Iterable[str], entries_in: EntriesIn) -> Iterator[Entry | Unread]:
    """Yield the entries of a JSON list, an object at a time.

    Each object is parsed with the text before it, as part of a list, so no fault can hide there.
    """
    pieces = chain(cut(texts, _end_of_object), [None])
    for number, (piece, following) in enumerate(pairwise(pieces)):
        assert piece
        before = re.match(_TO_OBJECT, piece.text)
        line = piece.line + (before[0].count("\n") if before else 0)
        arguments = piece, not number, not following, line, entries_in
        if before and following and _holds_one_entry(piece.text):
            yield Unread(line, _only_in_part, arguments)
        else:
            yield from _in_part(*arguments)


def _holds_one_entry(text: str) -> bool:
    """Tell whether an object's text surely gives one entry.

    An object can wrap several puzzles only if there are several objects within it.
    """
    return text.count("{") <= 2


def _end_of_record(text: str, start: int) -> int | None:
    found = text.find("\n{", start)
    return None if found < 0 else found + 1


def _possibly_one_value(records: Iterator[Piece]) -> list[Piece]:
    """Take the first record, and each next one that may be an object within the same value."""
    taken, size = [], 0
    for record in records:
        taken.append(record)
        if (size := size + len(record.text)) > MAX_FILE_BYTES:
            raise LimitError(PUZZLE_TOO_BIG, 1)
        if record.text.rstrip()[-1:] not in ("", "[", ",", ":"):
            break
    return taken


def _in_record(text: str, first: int, line: int | None, entries_in: EntriesIn) -> Iterator[Entry]:
    """Yield the entries of an object whose text starts on line `first`, or its one fault."""
    value = result_or_error(first, decode_json, text.rstrip(), first)
    return iter([value]) if isinstance(value, SatgramError) else entries_in(value, line)


def _only_entry(text: str, first: int, line: int | None, entries_in: EntriesIn) -> Entry:
    return next(_in_record(text, first, line, entries_in))


def _end_of_object(text: str, start: int) -> int | None:
    """Return the position after the next whole object in a JSON text, or None if there is none."""
    to_next_brace, depth = re.compile(_TO_NEXT_BRACE).match, 0
    while found := to_next_brace(text, start):
        start = found.end()
        depth += 1 if found[1] == "{" else -1
        if depth <= 0:
            return start
    return None


def _in_part(
    piece: Piece, is_first: bool, is_last: bool, line: int, entries_in: EntriesIn
) -> Iterator[Entry]:
    """Yield the entries in a part of a list, and raise a fault of its syntax."""
    opening = "" if is_first else "[[]"  # The empty list stands for all the earlier objects.
    text = opening + piece.text + ("" if is_last else "]")
    values = on_line(line, decode_json, text, piece.line, piece.column - len(opening))
    return entries_in(values if is_first else values[1:], line)


def _only_in_part(*arguments: Any) -> Entry:
    return next(_in_part(*arguments))
