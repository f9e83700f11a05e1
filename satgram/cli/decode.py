"""This module is the command `decode`, which turns another SAT solver's output into a picture."""

import gzip
import zlib
from collections.abc import Callable
from contextlib import nullcontext
from time import perf_counter
from typing import Any, TypeVar

import click

from satgram.analysis.dimacs import puzzle_in, result_of
from satgram.cli import options
from satgram.cli.inputs import bytes_of, standard_input
from satgram.cli.output import drawn, say, say_record
from satgram.cli.progress import progress
from satgram.cli.run import status_of
from satgram.formats import decode_text
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.errors import SatgramError

T = TypeVar("T")


@click.command("decode")
@click.argument("cnf", type=options.PATH)
@click.argument("model", type=options.PATH)
@options.as_json
def command(cnf: str, model: str, as_json: bool) -> int:
    """Turn another SAT solver's output into the picture.

    CNF comes from `satgram cnf`. MODEL is competition output, a MiniSat result file, or -.

    \b
    Example:
      cadical puzzle.cnf | satgram decode puzzle.cnf -
    """
    started = perf_counter()
    try:
        comments = _naming_errors(cnf, lambda: _comments_of(cnf))
        puzzle = _naming_errors(cnf, lambda: puzzle_in(comments))
        output = _naming_errors(model, lambda: decode_text(bytes_of(model)))
        result = _naming_errors(model, lambda: result_of(puzzle, output, comments))
    except SatgramError as error:
        if as_json:
            say_record(records.of_file_error(cnf, error), error)
        raise
    item = Item(cnf, 1, puzzle)
    if as_json:
        say_record(records.of_solve(Answer(item, puzzle, result, perf_counter() - started)))
    elif result.solutions:
        say(drawn(result.solutions[0], puzzle))
    else:
        say(f"{item.label}: {result.message}")
    return status_of(result.verdict)


def _comments_of(path: str) -> str:
    """Return the comment lines of a DIMACS file, which may be compressed.

    The clauses are skipped, because they may be far past the size limit for puzzle files.
    """
    opener: Any = gzip.open if path.endswith(".gz") else click.open_file
    if path == "-":
        standard_input()  # This raises an error if the stream is closed.
    waiting = progress.hidden() if path == "-" else nullcontext()
    with waiting, opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        return "".join(line for line in file if line.startswith("c "))


def _naming_errors(source: str, read: Callable[[], T]) -> T:
    """Return what `read` gives, and raise any error in reading as one that names `source`."""
    try:
        return read()
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise SatgramError(f"cannot read: {cause}", source=source) from None
    except SatgramError as error:
        raise SatgramError(error.cause, error.line, source) from None
