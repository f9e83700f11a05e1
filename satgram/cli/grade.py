from typing import Any

import click

from satgram.analysis.grading import Grade, grade
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import say
from satgram.cli.run import OUT_OF_TIME, Run, no_solution
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.model.text import plural


@click.command("grade")
@options.files
@options.search
def command(files: tuple[str, ...], **common: Any) -> int:
    """Say how hard each puzzle is for a person.

    Easy, medium and hard need only line logic. Expert also needs trying one cell until a line
    cannot be met. Extreme needs search.

    \b
    Example:
      satgram grade book.json
    """
    run = Run(files, **common)
    for answer in run.answers(grade, Grade(Verdict.TIMEOUT)):
        if run.as_json:
            run.print_record(records.of_grade(answer))
        else:
            say(f"{answer.item.label}: {_text(answer.item, answer.value)}")
    return run.status


def _text(item: Item, graded: Grade) -> str:
    if graded.verdict is Verdict.NONE:
        return no_solution(graded.message, item)
    if graded.verdict is Verdict.MULTIPLE:
        return "multiple solutions, so it has no grade"
    if graded.verdict is Verdict.TIMEOUT:
        return OUT_OF_TIME
    sweeps = plural(graded.sweeps or 0, "sweep")
    effort = f"effort {graded.effort:,}"
    if graded.logic == "line":
        return f"{graded.difficulty}; line logic finishes in {sweeps}; {effort}"
    needs = "trying single cells finishes it" if graded.logic == "probe" else "it needs search"
    return f"{graded.difficulty}; line logic stalls after {sweeps}, and {needs}; {effort}"
