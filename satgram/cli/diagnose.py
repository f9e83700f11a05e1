"""This module is the command `diagnose`, which says why a puzzle has no solution."""

from typing import Any

import click

from satgram.analysis.diagnosis.diagnose import DEFAULT_BUDGET, Diagnosis, Fix, diagnose
from satgram.analysis.result import Verdict
from satgram.cli import options
from satgram.cli.output import say, say_record
from satgram.cli.run import OUT_OF_TIME, Display, Run
from satgram.jobs import records
from satgram.jobs.job import Answer
from satgram.model.geometry import Line
from satgram.model.puzzle import Puzzle
from satgram.scanning.policy import Use

SHOWN_FIXES = 10

_NOTHING_WRONG = {
    Verdict.UNIQUE: "nothing is wrong: it has a unique solution",
    Verdict.MULTIPLE: "the clues can be met, in multiple ways (try: satgram check --where)",
    Verdict.TIMEOUT: OUT_OF_TIME,
}


@click.command("diagnose", epilog=f"Without --timeout it stops after {DEFAULT_BUDGET:g} seconds.")
@options.one_file
@options.search
def command(file: str, **common: Any) -> int:
    """Say why clues have no solution, and what was probably meant.

    \b
    Example:
      satgram diagnose draft.non
    """
    timed_out = Diagnosis(Verdict.TIMEOUT, complete=False)
    return Run([file], **common).report_each(diagnose, timed_out, _report, use=Use.MEND)


def _report(display: Display, answer: Answer[Diagnosis]) -> None:
    if display.as_json:
        say_record(records.of_diagnosis(answer))
    else:
        text = _NOTHING_WRONG.get(answer.value.verdict) or _text(answer.puzzle, answer.value)
        say(f"{answer.item.label}: {text}")


def _text(puzzle: Puzzle, found: Diagnosis) -> str:
    """Return the text that names an impossible puzzle's conflict and its likely corrections."""
    names = [puzzle.geometry.line_name(_line(puzzle, *named)) for named in found.conflict]
    text = [f"no solution: {found.message}", f"These cannot all be met: {'; '.join(names)}."]
    if found.reversals:
        text[:1] = [_reversal_text(found), f"As it stands, {found.message}."]
    if not found.minimal:
        text.append("Time ran out, so fewer lines than these may conflict; raise --timeout.")
    if found.fixes:
        text.append(f"{'Less likely' if found.reversals else 'Likely'} corrections, best first:")
    elif found.complete and not found.reversals:
        text.append("No single slip explains it; there may be several.")
    for rank, fix in enumerate(found.fixes[:SHOWN_FIXES], 1):
        text.append(f"{rank:3}. {_fix_text(puzzle, fix)}")
    if len(found.fixes) > SHOWN_FIXES:
        text.append(f"     and {len(found.fixes) - SHOWN_FIXES} more, which --json lists")
    if not puzzle.clue_kind.has_known_slips:
        text.append(f"Corrections are not sought for {puzzle.clue_kind.plural}.")
    elif not found.complete:
        text.append("Time ran out before every correction was tried; raise --timeout.")
    return "\n".join(text)


def _reversal_text(found: Diagnosis) -> str:
    slips = ", or ".join(reversal.slip for reversal in found.reversals)
    outcome = "a unique solution" if found.reversals[0].unique else "multiple solutions"
    return f"no solution, but it seems that {slips}: undoing that gives {outcome}"


def _fix_text(puzzle: Puzzle, fix: Fix) -> str:
    line = _line(puzzle, fix.axis, fix.index)
    name = puzzle.geometry.line_name(line)
    outcome = "gives a unique solution" if fix.unique else "gives multiple solutions"
    if fix.other_index:
        other = puzzle.geometry.line_name(_line(puzzle, fix.axis, fix.other_index))
        return f"exchange the clues of {name} and {other}: {outcome}"
    meant, typed = (puzzle.clue_text(clue) for clue in (fix.clue, line.clue))
    return f"{name} should read {meant}, not {typed} ({fix.slip}): {outcome}"


def _line(puzzle: Puzzle, axis: str, index: int) -> Line:
    return puzzle.lines[puzzle.geometry.line_at(axis, index)]
