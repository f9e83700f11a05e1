"""This module finds the lines that conflict in an impossible puzzle, and ranks likely fixes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from math import log
from operator import ne
from typing import NamedTuple, Unpack

from satgram.analysis.diagnosis.conflict import shrink_by_line_logic, shrink_by_search
from satgram.analysis.diagnosis.reversals import Reversal, reversals
from satgram.analysis.diagnosis.typos import CORRECTORS, block_corrections
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check_with, solutions_of
from satgram.checker import ink_totals
from satgram.logic.grid import Grid
from satgram.logic.line import plan_of, settle
from satgram.model.clue import Clue
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.sat.settings import Options, Settings, settings_from

DEFAULT_BUDGET = 20.0  # A diagnosis stops after this many seconds if the caller sets no limit.
SHARE_FOR_REVERSALS = 0.25  # Reversals get this share of the time that the check leaves.
# Fixes get this share of what is then left. The rest is kept for making the conflict minimal.
SHARE_FOR_FIXES = 0.7


@dataclass(frozen=True)
class Fix:
    """A Fix is a corrected `clue` for line `index` (from 1) of `axis`, which yields `solution`.

    `slip` names the typing mistake that it undoes, and `unique` says whether there is then no other
    solution. If `other_index` is set, that line takes the clue that was typed for this one.
    """

    axis: str
    index: int
    clue: Clue
    slip: str
    unique: bool
    solution: Picture
    other_index: int | None = None


@dataclass(frozen=True)
class Diagnosis:
    """A Diagnosis says why a puzzle has no solution, and what was probably meant.

    The lines in `conflict`, each an (axis, index), cannot all be met. `fixes` come best first.
    `reversals` are slips of the whole puzzle, and any of them is likelier than a fix.

    If time ran out, `minimal` may be false. `complete` says whether every fix was tried. Fixes are
    not sought for blots or glued triangles.
    """

    verdict: Verdict
    message: str = ""
    conflict: tuple[tuple[str, int], ...] = ()
    fixes: tuple[Fix, ...] = ()
    minimal: bool = True
    complete: bool = True
    reversals: tuple[Reversal, ...] = ()


class _Candidate(NamedTuple):
    """A _Candidate is a correction that line logic does not refute.

    `grid` is the corrected puzzle after line logic, and `lines` are those whose clues changed.
    """

    grid: Grid
    lines: tuple[int, ...]
    slip: str
    chance: float


def diagnose(puzzle: Puzzle, **options: Unpack[Options]) -> Diagnosis:
    """Return the lines that conflict in a puzzle with no solution, and its likely corrections.

    Without a `timeout`, it stops after 20 seconds and returns what it has. For the other `options`,
    see `help(satgram)`.
    """
    if options.get("timeout") is None:
        options["timeout"] = DEFAULT_BUDGET
    settings = settings_from(**options)
    result = check_with(puzzle, settings)
    if result.verdict is not Verdict.NONE:
        return Diagnosis(result.verdict, complete=result.verdict is not Verdict.TIMEOUT)

    grid = Grid(puzzle)
    conflict = [index for index, line in enumerate(puzzle.lines) if line.clue is not None]
    ranked: list[tuple[float, Fix]] = []
    minimal = complete = False
    reversed_wholly: list[Reversal] = []
    with suppress(OutOfTimeError):
        share = _share_of(settings.deadline, SHARE_FOR_REVERSALS)
        reversed_wholly.extend(reversals(puzzle, settings._replace(deadline=share)))
    share = _share_of(settings.deadline, SHARE_FOR_FIXES)
    with suppress(OutOfTimeError):
        for smaller in shrink_by_line_logic(grid, conflict, share):
            conflict = smaller
        if puzzle.clue_kind.has_known_slips:
            ranked.extend(_fixes(grid, conflict, settings._replace(deadline=share, presolve=True)))
            complete = True
    with suppress(OutOfTimeError):
        for smaller in shrink_by_search(grid, conflict, settings):
            conflict = smaller
        minimal = True
    ranked.sort(key=lambda scored: (not scored[1].unique, -scored[0]))
    lines = [puzzle.lines[index] for index in conflict]
    named = tuple((puzzle.geometry.axis_names[line.axis], line.number + 1) for line in lines)
    fixes = tuple(fix for _, fix in ranked)
    return Diagnosis(
        Verdict.NONE, result.message, named, fixes, minimal, complete, tuple(reversed_wholly)
    )


def _share_of(deadline: Deadline, share: float) -> Deadline:
    return Deadline.after(share * deadline.seconds_left())


def _fixes(grid: Grid, suspects: list[int], settings: Settings) -> Iterator[tuple[float, Fix]]:
    """Yield each correction that gives the puzzle a solution, after its score of likelihood.

    Only the conflicting lines in `suspects` are tried, since every fix must change one of them.
    """
    candidates = list(_candidates(grid, suspects, settings.deadline))
    # Candidates that line logic finishes come first, so that a hard search cannot crowd them out.
    candidates.sort(key=lambda candidate: candidate.grid.cells().count(UNDECIDED))
    for corrected, changed, slip, chance in candidates:
        with closing(solutions_of(corrected, settings)) as pictures:
            found = list(islice(pictures, 2))
        if found:
            line, *others = (corrected.puzzle.lines[index] for index in changed)
            other = others[0].number + 1 if others else None
            axis, unique = grid.geometry.axis_names[line.axis], len(found) == 1
            fix = Fix(axis, line.number + 1, line.clue or (), slip, unique, found[0], other)
            yield log(chance) + _naturalness(found[0]), fix


def _candidates(grid: Grid, suspects: list[int], deadline: Deadline) -> Iterator[_Candidate]:
    """Yield the corrections of the suspect lines that line logic does not refute.

    A correction undoes one slip in a clue, or exchanges the clues of two neighbouring lines.
    """
    puzzle = grid.puzzle
    totals = [ink_totals(puzzle, axis, deadline) for axis in grid.axes]
    missing = [_missing_cells(puzzle, totals, axis) for axis in grid.axes]
    corrections = CORRECTORS.get(puzzle.clue_kind.kind, block_corrections)
    for index in suspects:
        line = puzzle.lines[index]
        size = len(line.cells)
        slips: dict[Clue, list[tuple[float, str]]] = {}
        typed, lacking = line.clue or (), missing[line.axis]
        for clue, slip, chance in corrections(typed, size, lacking, puzzle.inks, deadline):
            slips.setdefault(clue, []).append((chance, slip))
        # What the other lines give is worked out once, and rules out most corrections cheaply.
        if not slips or not (others := grid.reclued({index: None})).survives(deadline):
            continue
        for clue, ways in slips.items():
            deadline.check()
            is_plain = puzzle.clue_kind.has_plain_blocks
            if not is_plain or settle(plan_of(clue), size, others.masks(index)):
                corrected = others.reclued({index: clue})
                if corrected.survives(deadline):
                    yield _Candidate(corrected, (index,), max(ways)[1], sum(w for w, _ in ways))
    for one, other in _neighbours(grid, suspects):
        first, second = puzzle.lines[one], puzzle.lines[other]
        balanced = not any((missing[first.axis] or {}).values())
        if balanced and first.clue != second.clue and None not in (first.clue, second.clue):
            corrected = grid.reclued({one: second.clue, other: first.clue})
            if corrected.survives(deadline):
                yield _Candidate(corrected, (one, other), "two lines exchanged", 1)


def _neighbours(grid: Grid, suspects: list[int]) -> list[tuple[int, int]]:
    """Return each pair of adjacent lines of one axis that includes a suspect line."""
    pairs = {pair for index in suspects for pair in ((index - 1, index), (index, index + 1))}
    firsts = grid.puzzle.geometry.first_lines
    return sorted(pair for pair in pairs if pair[1] not in firsts)


def _missing_cells(puzzle: Puzzle, totals: list[Counter[int]], axis: int) -> dict[int, int] | None:
    """Return how many cells of each ink this axis's clues lack, compared with another axis.

    The result is None if hidden clues make the totals unknown.
    """
    others = [a for a, clues in enumerate(puzzle.clues) if a != axis and None not in clues]
    if not others or None in puzzle.clues[axis]:
        return None
    ours, theirs = totals[axis], totals[others[0]]
    return {ink: theirs[ink] - ours[ink] for ink in range(1, puzzle.inks + 1)}


def _naturalness(picture: Picture) -> float:
    """Return a picture's log-likelihood, if neighbouring cells differ at one fixed rate.

    Drawn pictures are smooth, so this favours a fix that removes a speck over one that adds it.
    """
    lines = [
        along(picture.cells, cells)
        for axis in geometry_of(picture.shape).line_cells
        for cells in axis
    ]
    edges = sum(sum(map(ne, cells, cells[1:])) for cells in lines)
    pairs = sum(map(len, lines)) - len(lines)
    return sum(count * log(count / pairs) for count in (edges, pairs - edges) if count)
