from functools import partial
from typing import Any

import click

from satgram.analysis.counting import DEFAULT_LIMIT, Count, count
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import say
from satgram.cli.run import Run, no_solution
from satgram.model.text import plural


@click.command("count")
@options.files
@click.option(
    "--limit",
    type=options.POSITIVE,
    default=DEFAULT_LIMIT,
    metavar="N",
    help=f"Stop counting at N (default {DEFAULT_LIMIT:,}).",
)
@options.search
def command(files: tuple[str, ...], limit: int, **common: Any) -> int:
    """Count the solutions of each puzzle.

    \b
    Example:
      satgram count draft.non --limit 1000000
    """
    run = Run(files, **common)
    timed_out = Count(Verdict.TIMEOUT, 0, False)
    for item, _, counted in run.answers(partial(count, limit=limit), timed_out):
        if run.as_json:
            run.record(count=counted.count, exact=counted.exact, message=counted.message)
        elif counted.verdict is Verdict.NONE:
            say(f"{item.label}: {no_solution(counted.message, item)}")
        else:
            late = "out of time; " * (counted.verdict is Verdict.TIMEOUT)
            bound = "" if counted.exact else "at least "
            say(f"{item.label}: {late}{bound}{plural(counted.count, 'solution')}")
    return run.status
