"""This package is the command line, which is the only layer that prints or exits.

Each command is the function `command` in the file of its name, such as `solve.py`, and only the one
that runs is imported. The other files serve several commands, or take one job off a command:

- `options.py` declares the shared options, and `inputs.py` reads the FILE arguments as puzzles.
- `run.py` does a command's work on each puzzle, and keeps the exit code.
- `output.py` prints, and `progress.py` shows that a command is at work.
- `saving.py` writes files, and `losses.py` keeps it from replacing an input that holds more.
- `solution_file.py` writes the file of `solve -o`, `evidence.py` writes the folder of `check
  --proof`, and `marks.py` shows the marks that `hint` read from an image.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from satgram import __version__
from satgram.cli.output import Exit, complain, complain_of, silence, status_of_error
from satgram.cli.progress import progress
from satgram.kernel import COMPILED, instructions_in_use
from satgram.model.errors import SatgramError

KERNEL = (
    f"(compiled kernel) with {instructions_in_use()}"
    if COMPILED
    else "(pure Python, no compiled kernel)"
)
HELP_SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True}
# `--help` lists the commands under these headings, which follow the order of the README.
GROUPS = {
    "Solve puzzle files": ("solve",),
    "Export DIMACS": ("cnf", "decode"),
    "Check uniqueness": ("check", "count", "diagnose"),
    "Play, and get help": ("hint", "line", "scan", "studio"),
    "Make and publish puzzles": ("generate", "make", "grade", "convert", "render", "book"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)
# The exit code of these commands is a verdict, or says that a file was written. So it must not be 0
# if a closed pipe cuts them short.
JUDGING = (
    *("solve", "check", "count", "grade", "hint", "diagnose", "scan"),
    *("decode", "render", "book"),
)


class _Commands(click.Group):
    """This group of commands imports only the one that runs, and turns errors into exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"satgram.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in GROUPS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            rows = [(f"{one.name:{width}}", one.get_short_help_str(limit=200)) for one in commands]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exiting_on_errors(ctx):  # Both --help and --version print in here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exiting_on_errors(ctx):
            status = super().invoke(ctx) or Exit.YES
            sys.stdout.flush()
        ctx.exit(int(status))


@contextmanager
def _exiting_on_errors(ctx: click.Context) -> Iterator[None]:
    """Report any expected error within a `with` statement, and exit with the code for it."""
    try:
        yield
    except SatgramError as error:
        complain_of(error)
        ctx.exit(status_of_error(error))
    except MemoryError:
        complain("out of memory")
        ctx.exit(Exit.BAD_INPUT)
    except KeyboardInterrupt:
        ctx.exit(Exit.INTERRUPTED)
    except OSError as error:
        if _is_a_closed_pipe(error):
            silence(sys.stdout)
            ctx.exit(Exit.CLOSED_PIPE if ctx.invoked_subcommand in JUDGING else Exit.YES)
        _report(error)
        ctx.exit(Exit.BAD_INPUT)


def _is_a_closed_pipe(error: OSError) -> bool:
    """Tell whether the reader of our output has gone. Windows calls that an invalid argument."""
    is_so_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (is_so_on_windows and not error.filename)


def _report(error: OSError) -> None:
    silence(sys.stdout)
    complain(str(SatgramError(error.strerror or str(error), source=error.filename)))


@click.group("satgram", cls=_Commands, context_settings=HELP_SETTINGS)
@click.version_option(__version__, prog_name="satgram", message=f"%(prog)s %(version)s {KERNEL}")
@click.pass_context
def cli(context: click.Context) -> None:
    """Solve nonograms, export them as DIMACS CNF, and check that they are unique.

    \b
    Example:
      satgram solve --example

    The exit code is 0 for yes, 1 for no, 2 for bad input, 3 for out of time, and 130 after Ctrl-C.
    """
    context.with_resource(progress.showing(f"satgram {context.invoked_subcommand} is working"))


def main() -> None:
    """Prepare the process and its streams, run the command line, and exit with its code."""
    # Our matrices are tiny: further BLAS or OpenCV threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    # A stream that the caller has closed is None.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # A console shows colour codes as text until it is told.
    try:
        cli(prog_name="satgram", windows_expand_args=False)
    except OSError as error:  # Click could not print a usage error, or a shell's completions.
        _report(error)
        sys.exit(Exit.BAD_INPUT)
    except Exception:
        # Python's own exit code for a crash is 1, which would read as "no".
        sys.excepthook(*sys.exc_info())
        complain("this is a fault in satgram, and says nothing about the puzzle")
        sys.exit(Exit.BAD_INPUT)
