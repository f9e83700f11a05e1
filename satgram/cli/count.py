"""This module is the command `count`, which counts the solutions of each puzzle."""

from functools import partial
from typing import Any

import click

from satgram.analysis.counting import DEFAULT_LIMIT, Count, count
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import say, say_record
from satgram.cli.run import Display, Run, no_solution
from satgram.jobs import records
from satgram.jobs.job import Answer
from satgram.model.text import plural


@click.command("count")
@options.files
@click.option(
    "--limit", type=options.POSITIVE, default=DEFAULT_LIMIT, metavar="N", help="Stop counting at N."
)
@options.search
@options.solver_command
def command(files: tuple[str, ...], limit: int, **common: Any) -> int:
    """Count the solutions of each puzzle.

    \b
    Example:
      satgram count draft.non --limit 1000000
    """
    timed_out = Count(Verdict.TIMEOUT, 0, False)
    work = partial(count, limit=limit, solver_command=common["solver_command"])
    return Run(files, **common).report_each(work, timed_out, _report)


def _report(display: Display, answer: Answer[Count]) -> None:
    item, counted = answer.item, answer.value
    if display.as_json:
        say_record(records.of_count(answer))
    elif counted.verdict is Verdict.NONE:
        say(f"{item.label}: {no_solution(counted.message, item)}")
    else:
        late = "out of time; " if counted.verdict is Verdict.TIMEOUT else ""
        bound = "" if counted.exact else "at least "
        say(f"{item.label}: {late}{bound}{plural(counted.count, 'solution')}")
