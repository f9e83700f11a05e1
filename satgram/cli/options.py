"""This module declares the options that several commands share."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import click

from satgram.cli.output import with_flags
from satgram.formats import FORMAT_NAMES
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES, check_shape
from satgram.model.picture import Shape
from satgram.sat.settings import (
    BACKENDS,
    ENCODING_NAMES,
    Options,
    Stats,
    backend_named,
    command_words,
)

F = TypeVar("F", bound=Callable[..., Any])

POSITIVE = click.IntRange(min=1)
# The shells of Windows leave patterns and the home folder for each program to expand.
EXPANDS_PATHS = os.name == "nt"
# This type checks nothing, because the readers report what is wrong with a path.
PATH = click.Path(readable=False)


def combined(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Return one decorator that adds all of these options, which the help lists in this order."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def converter(convert: Callable[[Any], Any]) -> Callable[..., Any]:
    """Return a click callback that converts a value, and reports our errors as usage errors."""

    def callback(_context: click.Context, _parameter: click.Parameter, value: Any) -> Any:
        try:
            return None if value is None else convert(value)
        except SatgramError as error:
            raise click.BadParameter(with_flags(str(error))) from None

    return callback


def _seconds(seconds: float) -> float:
    if not seconds > 0:  # The test is written in this way so that NaN fails too.
        raise SatgramError("the time limit must be more than 0 seconds")
    return seconds


def parse_size(text: str) -> Shape:
    """Read WIDTHxHEIGHT, WIDTHxHEIGHTxDEPTH or a lone number as a tuple of those sides."""
    sides = text.lower().split("x")
    if not all(side.isdecimal() and len(side) < 12 for side in sides):
        raise SatgramError(f"{text!r} is not a size such as 20x15")
    shape = tuple(map(int, sides))
    check_shape(shape * 2 if len(shape) == 1 else shape)
    return shape


def search_options(values: Mapping[str, Any]) -> Options:
    """Return the library's keyword arguments for the values of the search options."""
    return {
        "timeout": values["timeout"],
        "backend": values["backend"],
        "presolve": not values["no_presolve"],
        "seed": values["seed"],
        "max_clauses": values["max_clauses"],
        "encoding": values["encoding"],
        "stats": Stats() if values["stats"] else None,
    }


def _expanded(_context: click.Context, parameter: click.Parameter, given: Any) -> Any:
    """Expand the patterns in file arguments, where the shell has not.

    Click would do so in every argument, and take the marks "?????" for a pattern too.
    """
    if not EXPANDS_PATHS:
        return given
    if parameter.nargs != 1:
        return tuple(path for pattern in given for path in _matches(pattern))
    path, *others = _matches(given)
    if others:
        raise click.BadParameter(f"{given} matches several files, and this command takes one")
    return path


def _matches(pattern: str) -> list[str]:
    from glob import glob

    path = os.path.expanduser(pattern)
    # A file's name may have brackets, and a Tatham ID or an address may look like a pattern.
    return [path] if os.path.exists(path) else sorted(glob(path, recursive=True)) or [path]


def file_arguments(name: str, metavar: str, *, required: bool = True) -> Callable[[F], F]:
    """Return an argument that takes any number of files."""
    return click.argument(
        name, nargs=-1, required=required, type=PATH, metavar=metavar, callback=_expanded
    )


def output(help: str, *, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=PATH, required=required, help=help)


files = file_arguments("files", "FILE...")
one_file = click.argument("file", type=PATH, callback=_expanded)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
jobs = click.option("-j", "--jobs", type=POSITIVE, default=1, help="Use this many processes.")
timeout = click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    callback=converter(_seconds),
    help="Give up on each puzzle after this long.",
)
index = click.option("--index", type=POSITIVE, metavar="N", help="Take only a file's Nth puzzle.")
format = click.option(
    "--format",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"Read the input as one of these formats: {', '.join(FORMAT_NAMES)}.",
)
given = click.option("--given", type=PATH, metavar="GRID", help="Read fixed cells from this file.")
selection = combined(index, format, given)
seed = click.option("--seed", type=int, default=0, help="Vary the search with this number.")


_encoding = partial(
    click.option,
    "--encoding",
    type=click.Choice(ENCODING_NAMES),
    default="order",
    help="Encode clues this way.",
)
_max_clauses = partial(
    click.option,
    "--max-clauses",
    type=POSITIVE,
    default=DEFAULT_MAX_CLAUSES,
    metavar="N",
    help="Refuse a CNF that has more than N clauses.",
)


def _solver(*, hidden: bool) -> Callable[[F], F]:
    option = partial(click.option, hidden=hidden)
    return combined(
        option(
            "--backend",
            default="cadical",
            metavar="NAME",
            callback=converter(backend_named),
            help=f"Use one of these SAT solvers: {', '.join(BACKENDS)}.",
        ),
        _encoding(hidden=hidden),
        option(
            "--no-presolve",
            is_flag=True,
            help="Skip line logic, probing and annealing, and give SAT the whole grid.",
        ),
        _max_clauses(hidden=hidden),
        option("--stats", is_flag=True, help="Say which stage answered, and what it cost."),
    )


encoding, max_clauses = _encoding(), _max_clauses()
solver_command = click.option(
    "--solver-command",
    metavar="COMMAND",
    callback=converter(command_words),
    help="Run this DIMACS solver in place of the back end. {} stands for the formula's file.",
)
solver = _solver(hidden=False)
search = combined(selection, as_json, timeout, jobs, seed, solver)
# These options work but are left out of the help, where users do not care how a puzzle is solved.
hidden_solver = _solver(hidden=True)
search_with_hidden_solver = combined(selection, as_json, timeout, jobs, seed, hidden_solver)
paper = click.option(
    "--paper", default="a4", metavar="SIZE", help="Print on a4, a5, letter, or inches as in 6x9."
)
to = click.option(
    "--to",
    type=click.Choice((*FORMAT_NAMES, "pack"), case_sensitive=False),
    metavar="FORMAT",
    help=f"Write {', '.join(FORMAT_NAMES)}, or pack, which is a JSON array of graded levels.",
)
puzzle_output = combined(to, output("Write to this file, whose suffix may replace --to."), as_json)


palette = click.option(
    "--palette",
    metavar="pencils|'#RRGGBB,...'",
    help="Take inks only from a box of pencils, or from this list of colours.",
)


def kind(names: Iterable[str]) -> Callable[[F], F]:
    """Return the --kind option, which offers these names.

    The names are passed in, so that other commands need not import the making of puzzles.
    """
    return click.option(
        "--kind",
        type=click.Choice(list(names), case_sensitive=False),
        help="Use hidden lengths, half cells, a hexagon of triangles, or Picross 3D's counts.",
    )


def difficulty(names: Iterable[str]) -> Callable[[F], F]:
    """Return the --difficulty option. The names are passed in, to spare others an import."""
    choice = click.Choice(list(names), case_sensitive=False)
    help = "Aim for this grade. By default, any grade that needs no guessing will do."
    return click.option("--difficulty", type=choice, help=help)
