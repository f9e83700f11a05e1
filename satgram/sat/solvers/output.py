"""This module reads what a SAT solver prints, in the style of the competitions or of MiniSat."""

from collections.abc import Iterable
from typing import NamedTuple

from satgram.model.errors import SatgramError

_STATUS = {
    **dict.fromkeys(("SAT", "SATISFIABLE"), True),
    **dict.fromkeys(("UNSAT", "UNSATISFIABLE"), False),
    **dict.fromkeys(("INDET", "INDETERMINATE", "UNKNOWN"), None),
}


class Output(NamedTuple):
    """An Output is a solver's answer. `is_satisfiable` is None if the solver gave up.

    The `literals` are those of its model, and are empty if it printed none.
    """

    is_satisfiable: bool | None
    literals: list[int]


def read_output(lines: Iterable[str]) -> Output:
    """Return the answer in a solver's output, or raise if it has none or contradicts itself.

    MiniSat and others print statistics that are not marked as comments, so any line that is neither
    a status nor literals is passed over. A model alone counts as an answer.
    """
    statuses: set[bool | None] = set()
    literals: list[int] = []
    first_stray: SatgramError | None = None
    for number, line in enumerate(lines, 1):
        words = line.split()
        mark = words.pop(0) if words[:1] in (["c"], ["s"], ["v"]) else ""
        if mark == "c":
            if words == ["UNKNOWN"]:  # CaDiCaL gives up in a comment.
                statuses.add(None)
        elif len(words) == 1 and words[0].upper() in _STATUS:
            statuses.add(_STATUS[words[0].upper()])
        elif (found := _literals_in(words)) is not None:
            literals += found
        else:
            cause = f"expected a status or literals, but found {line.strip()[:40]!r}"
            if mark:
                raise SatgramError(cause, number)
            first_stray = first_stray or SatgramError(cause, number)
    if not statuses and (first_stray or not literals):
        raise first_stray or SatgramError("there is neither a status line nor a model")
    if False in statuses and (True in statuses or literals):
        raise SatgramError("the solver says both satisfiable and unsatisfiable")
    if False in statuses:
        return Output(False, [])
    return Output(None, []) if statuses == {None} else Output(True, literals)


def _literals_in(words: list[str]) -> list[int] | None:
    """Return the literals that some words spell, without the closing 0, or None if they do not."""
    try:
        return list(filter(None, map(int, words)))
    except ValueError:
        return None
