"""The options that several commands share."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import click

from satgram.formats import FORMAT_NAMES
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES, check_shape
from satgram.model.picture import Shape
from satgram.sat.settings import BACKENDS, ENCODING_NAMES, Options, Stats, backend_named

F = TypeVar("F", bound=Callable[..., Any])

POSITIVE = click.IntRange(min=1)
PATH = click.Path(readable=False)  # only for shell completion: the readers report what is wrong


def combined(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def converter(convert: Callable[[Any], Any]) -> Callable[..., Any]:
    """A click callback that reports our errors as usage errors."""

    def callback(_context: click.Context, _parameter: click.Parameter, value: Any) -> Any:
        try:
            return None if value is None else convert(value)
        except SatgramError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _seconds(seconds: float) -> float:
    if not seconds > 0:  # written so that NaN fails too
        raise SatgramError("the time limit must be more than 0 seconds")
    return seconds


def parse_size(text: str) -> Shape:
    """WIDTHxHEIGHT or WIDTHxHEIGHTxDEPTH; a lone number is returned as it is."""
    sides = text.lower().split("x")
    if not all(side.isdecimal() and len(side) < 12 for side in sides):
        raise SatgramError(f"{text!r} is not a size such as 20x15")
    shape = tuple(map(int, sides))
    check_shape(shape * 2 if len(shape) == 1 else shape)
    return shape


def search_options(values: Mapping[str, Any]) -> Options:
    """The library's keyword arguments for the values of the search options."""
    return {
        "timeout": values["timeout"],
        "backend": values["backend"],
        "presolve": not values["no_presolve"],
        "seed": values["seed"],
        "max_clauses": values["max_clauses"],
        "encoding": values["encoding"],
        "stats": Stats() if values["stats"] else None,
    }


def output(help: str, *, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=PATH, required=required, help=help)


files = click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
one_file = click.argument("file", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
jobs = click.option("-j", "--jobs", type=POSITIVE, default=1, help="Worker processes (default 1).")
timeout = click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    callback=converter(_seconds),
    help="Time limit for each puzzle.",
)
index = click.option("--index", type=POSITIVE, metavar="N", help="Take only a file's Nth puzzle.")
format = click.option(
    "--format",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"Read as one of: {', '.join(FORMAT_NAMES)}.",
)
given = click.option("--given", type=PATH, metavar="GRID", help="A file of rows that fixes cells.")
selection = combined(index, format, given)
seed = click.option("--seed", type=int, default=0, help="Varies the search (default 0).")


def _encoding(*, hidden: bool) -> Callable[[F], F]:
    option = partial(click.option, hidden=hidden)
    return combined(
        option(
            "--encoding", type=click.Choice(ENCODING_NAMES), default="order", help="Default: order."
        ),
        option(
            "--no-presolve",
            is_flag=True,
            help="Skip line logic, probing and annealing: SAT gets the whole grid.",
        ),
        option(
            "--max-clauses",
            type=POSITIVE,
            default=DEFAULT_MAX_CLAUSES,
            metavar="N",
            help=f"Refuse a larger CNF (default {DEFAULT_MAX_CLAUSES:,}).",
        ),
    )


def _solver(*, hidden: bool) -> Callable[[F], F]:
    option = partial(click.option, hidden=hidden)
    return combined(
        option(
            "--backend",
            default="cadical",
            metavar="NAME",
            callback=converter(backend_named),
            help=f"SAT solver: {', '.join(BACKENDS)} (default cadical).",
        ),
        _encoding(hidden=hidden),
        option("--stats", is_flag=True, help="Say which stage answered, and what it cost."),
    )


encoding = _encoding(hidden=False)
solver = _solver(hidden=False)
search = combined(selection, as_json, timeout, jobs, seed, solver)
# For commands whose users do not care how a puzzle is solved: these work, but are not in the help.
hidden_solver = _solver(hidden=True)
search_with_hidden_solver = combined(selection, as_json, timeout, jobs, seed, hidden_solver)
paper = click.option(
    "--paper", default="a4", metavar="SIZE", help="a4 (default), a5, letter, or inches as in 6x9."
)
to = click.option(
    "--to",
    type=click.Choice((*FORMAT_NAMES, "pack"), case_sensitive=False),
    metavar="FORMAT",
    help=f"One of: {', '.join(FORMAT_NAMES)}; or pack, a JSON array of levels from easy to hard.",
)


def kind(names: Iterable[str]) -> Callable[[F], F]:
    """The names are passed in, so that other commands need not import the making of puzzles."""
    return click.option(
        "--kind",
        type=click.Choice(list(names), case_sensitive=False),
        help="Hidden lengths, half cells, a hexagon of triangles, or Picross 3D's counts.",
    )
