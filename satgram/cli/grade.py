"""This module is the command `grade`, which says how hard each puzzle is for a person."""

from typing import Any

import click

from satgram.analysis.human.grading import Grade, grade
from satgram.analysis.human.step import WITHIN_ONE_LINE
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import say, say_record
from satgram.cli.run import OUT_OF_TIME, Display, Run, no_solution
from satgram.jobs import records
from satgram.jobs.items import Item
from satgram.jobs.job import Answer
from satgram.model.text import plural


@click.command("grade")
@options.files
@options.search
def command(files: tuple[str, ...], **common: Any) -> int:
    """Say how hard each puzzle is for a person.

    The grade comes from a solve that always takes the easiest step. Easy, medium and hard need one
    line at a time, but for a few short stalls. Expert needs more, and extreme needs search.

    \b
    Example:
      satgram grade book.json
    """
    return Run(files, **common).report_each(grade, Grade(Verdict.TIMEOUT), _report)


def _report(display: Display, answer: Answer[Grade]) -> None:
    if display.as_json:
        say_record(records.of_grade(answer))
    else:
        say(f"{answer.item.label}: {_text(answer.item, answer.value)}")


def _text(item: Item, graded: Grade) -> str:
    if graded.verdict is Verdict.NONE:
        return no_solution(graded.message, item)
    if graded.verdict is Verdict.MULTIPLE:
        return "multiple solutions, so it has no grade"
    if graded.verdict is Verdict.TIMEOUT:
        return OUT_OF_TIME
    parts = [str(graded.difficulty), f"effort {graded.effort:,}"]
    counts = graded.techniques or {}
    if beyond := [f"{n:,} {name}" for name, n in counts.items() if name not in WITHIN_ONE_LINE]:
        parts.append(f"{plural(sum(counts.values()), 'step')}, with {', '.join(beyond)}")
    elif counts:
        parts.append(f"{plural(sum(counts.values()), 'step')}, each within one line")
    return "; ".join(parts)
