"""The next step for a stuck player: the easiest there is, with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple, Unpack

from satgram.analysis.link import Link, Marked
from satgram.analysis.mistakes import wrong_marks
from satgram.analysis.reasons import Step, colour_name, heading, line_step, marks_behind
from satgram.analysis.result import Verdict
from satgram.analysis.solving import decided
from satgram.analysis.trials import links_of, marked
from satgram.logic.grid import Grid
from satgram.logic.probing import refutation, shortened
from satgram.model.errors import OutOfTimeError
from satgram.model.geometry import AXIS_NAMES, along, cell_name, line_name
from satgram.model.picture import UNDECIDED, Picture, Rows
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.model.text import plural
from satgram.sat.settings import Options, Settings, settings_from

BEYOND_ONE_LINE = 10  # the rank of every step that needs several lines
NAMED_MISTAKES = 12
SHORTLIST = 40  # refutations that are cut down to what they need before one is chosen


@dataclass(frozen=True)
class Hint:
    """`cells` are (row, column, symbol), counted from 1, with the layer in front in 3D.

    For HINT they are the cells to mark, and `marks` already has them. For MISTAKE they are the
    wrong marks. The other verdicts are FINISHED, AMBIGUOUS, NONE and TIMEOUT.

    A HINT also has a `nudge`, which only names the `lines` to look at, as (axis, index). It
    `rests_on` some marks, and if it is a trial, `chain` tells it step by step.
    """

    verdict: Verdict
    reason: str
    cells: Marked = ()
    marks: Picture | None = None
    nudge: str = ""
    lines: tuple[tuple[str, int], ...] = ()
    rests_on: Marked = ()
    chain: tuple[Link, ...] = ()


TIMED_OUT = Hint(Verdict.TIMEOUT, "Out of time before the next step was found.")


def hint(
    puzzle: Puzzle,
    marks: Picture | Rows | None = None,
    **options: Unpack[Options],
) -> Hint:
    """One step from a player's marks, or from the empty grid.

    For `timeout` and the other `options`, see `help(satgram)`.
    """
    settings = settings_from(**options)
    return next(walk_with(puzzle, marks, settings))


def walk_through(
    puzzle: Puzzle,
    marks: Picture | Rows | None = None,
    **options: Unpack[Options],
) -> Iterator[Hint]:
    """Step after step. The last item is the only one whose verdict is not HINT.

    For `timeout` and the other `options`, see `help(satgram)`.
    """
    return walk_with(puzzle, marks, settings_from(**options))


def walk_with(puzzle: Puzzle, marks: Picture | Rows | None, settings: Settings) -> Iterator[Hint]:
    require_puzzle(puzzle)
    blank = bytes([UNDECIDED]) * puzzle.cell_count
    player = Puzzle(puzzle.shape, puzzle.clues, puzzle.palette).with_given(
        puzzle.picture(blank) if marks is None else marks
    )
    assert player.given
    cells = bytearray(player.given.cells)
    for cell, colour in enumerate(puzzle.given.cells if puzzle.given else b""):
        if cells[cell] == UNDECIDED:
            cells[cell] = colour
    try:
        yield from _walk(puzzle, cells, settings)
    except OutOfTimeError:
        yield TIMED_OUT


def _walk(puzzle: Puzzle, marks: bytearray, settings: Settings) -> Iterator[Hint]:
    def report(verdict: Verdict, reason: str, cells: list[int]) -> Hint:
        return Hint(verdict, reason, marked(puzzle, marks, cells), puzzle.picture(marks))

    given = puzzle.given.cells if puzzle.given else b""
    overwritten = any(colour not in (UNDECIDED, marks[cell]) for cell, colour in enumerate(given))
    result = None if overwritten else decided(puzzle.with_given(puzzle.picture(marks)), settings)
    if result is None or result.verdict is Verdict.NONE:
        result = decided(puzzle, settings)
        if result.verdict is Verdict.NONE:
            yield Hint(Verdict.NONE, f"The puzzle itself has no solution: {result.message}.")
            return
        wrong = wrong_marks(puzzle, bytes(marks), result, settings)
        yield report(Verdict.MISTAKE, _mistake_text(puzzle, marks, wrong), wrong)
        return
    finder = _StepFinder(
        puzzle, result.solutions[0].cells, result.verdict is Verdict.UNIQUE, settings
    )
    while UNDECIDED in marks:
        step = finder.next_step(bytes(marks))
        if step is None:
            reason = "Nothing more is forced: the puzzle has several solutions, and they differ "
            yield report(Verdict.AMBIGUOUS, reason + "in every open cell. You may choose.", [])
            return
        rests_on = marked(
            puzzle, marks, marks_behind(puzzle, step, bytes(marks), settings.deadline)
        )
        for cell, colour in step.cells.items():
            if colour != finder.solution[cell]:
                raise AssertionError(f"a hint contradicts a solution: {step.reason}")
            marks[cell] = colour
        yield replace(
            report(Verdict.HINT, step.reason, sorted(step.cells)),
            nudge=_nudge(puzzle, step),
            lines=tuple((AXIS_NAMES[line.axis], line.number + 1) for line in step.lines),
            rests_on=rests_on,
            chain=step.chain,
        )
    yield report(Verdict.FINISHED, "Finished: the grid meets every clue.", [])


def _nudge(puzzle: Puzzle, step: Step) -> str:
    if step.rank < BEYOND_ONE_LINE:
        return f"Look at {line_name(puzzle.shape, step.lines[0])}."
    place = cell_name(puzzle.shape, min(step.cells))
    advice = "Try a colour in" if step.chain else "Look at"
    return f"No single line gives more. {advice} the cell at {place}."


def _mistake_text(puzzle: Puzzle, marks: bytearray, wrong: list[int]) -> str:
    named = [
        f"{cell_name(puzzle.shape, cell)} (marked {colour_name(puzzle, marks[cell])})"
        for cell in wrong[:NAMED_MISTAKES]
    ]
    if len(wrong) > NAMED_MISTAKES:
        named.append(f"and {len(wrong) - NAMED_MISTAKES} more")
    return f"The marks fit no solution. Take back {plural(len(wrong), 'mark')}: {'; '.join(named)}."


class _Trial(NamedTuple):
    """For each wrong colour of a cell, the lines that refute it."""

    length: int
    cell: int
    chains: dict[int, list[int]]

    @staticmethod
    def of(cell: int, chains: dict[int, list[int]]) -> "_Trial":
        return _Trial(sum(map(len, chains.values())), cell, chains)


class _StepFinder:
    """Knows one solution that fits the marks, and so which trials are worth making."""

    def __init__(self, puzzle: Puzzle, solution: bytes, unique: bool, settings: Settings) -> None:
        self.puzzle, self.solution, self.unique = puzzle, solution, unique
        self.settings = settings._replace(presolve=True)
        self.empty = Grid(puzzle)
        self.empty.remember_lines()
        self.promising: list[int] = []
        self.last_length = 0
        self.line_steps = [lru_cache(1)(partial(line_step, puzzle, line)) for line in puzzle.lines]

    def next_step(self, marks: bytes) -> Step | None:
        steps = []
        for line, find in zip(self.puzzle.lines, self.line_steps, strict=True):
            self.settings.deadline.check()
            if step := find(bytes(along(marks, line.cells))):
                steps.append(step)
        if steps:
            return min(steps, key=lambda step: (step.rank, -len(step.cells)))
        grid = self.empty.marked(marks)
        return self._by_elimination(grid) or self._by_trial(grid) or self._by_search(grid)

    def _by_elimination(self, grid: Grid) -> Step | None:
        """In colour, lines can rule inks out of a cell without deciding it, until one is left."""
        for wave in grid.waves():
            for index in wave:
                self.settings.deadline.check()
                line, before = self.puzzle.lines[index], grid.open_mask(index)
                grid.apply_clues([index])
                if closed := before & ~grid.open_mask(index):
                    cell = line.cells[closed.bit_length() - 1]
                    return self._step(
                        cell,
                        f"{heading(self.puzzle, line)}: set aside the colours that the other "
                        f"lines rule out of its cells, and only one is left for "
                        f"{cell_name(self.puzzle.shape, cell)}.",
                    )._replace(lines=(line,))
        return None

    def _by_trial(self, grid: Grid) -> Step | None:
        """Trying every cell is slow, so a walk-through first looks whether one of the cells that
        did well last time now gives an argument as short as the one it chose then."""
        opened = set(grid.open_cells())
        trials = self._trials(grid, [cell for cell in self.promising if cell in opened])
        if not trials or trials[0].length > self.last_length:
            trials = self._trials(grid, sorted(opened, key=lambda c: (c not in self.promising, c)))
            if not trials:
                return None
            self.promising, self.last_length = [trial.cell for trial in trials], trials[0].length
        _, cell, chains = trials[0]
        step = self._step(cell, " ".join(self._trial_text(cell, *each) for each in chains.items()))
        lines = dict.fromkeys(
            self.puzzle.lines[line] for chain in chains.values() for line in chain
        )
        links = [link for each in chains.items() for link in links_of(grid, cell, *each)]
        return step._replace(lines=tuple(lines), chain=tuple(links))

    def _trials(self, grid: Grid, cells: list[int]) -> list[_Trial]:
        """The cells whose wrong colours can all be refuted briefly, shortest first."""
        found = []
        longest, deadline = inf, self.settings.deadline
        for cell in cells:
            chains = {}
            for colour in grid.colours_at(cell):
                if colour != self.solution[cell]:
                    if not (chain := refutation(grid, cell, colour, deadline, longest)):
                        break
                    chains[colour] = chain
            else:
                found.append(_Trial.of(cell, chains))
                longest = min(longest, 2 * found[-1].length)
        return sorted(
            _Trial.of(
                cell,
                {
                    colour: shortened(grid, cell, colour, c, deadline)
                    for colour, c in chains.items()
                },
            )
            for _, cell, chains in sorted(found)[:SHORTLIST]
        )

    def _trial_text(self, cell: int, colour: int, chain: list[int]) -> str:
        last = line_name(self.puzzle.shape, self.puzzle.lines[chain[-1]])
        supposing = f"{cell_name(self.puzzle.shape, cell)} were {colour_name(self.puzzle, colour)}"
        return f"If the cell at {supposing}, {last} could not be met."

    def _by_search(self, grid: Grid) -> Step | None:
        if self.unique:
            cell = min(grid.open_cells(), key=partial(self._spare_colours_after, grid))
        else:
            from satgram.analysis.ambiguity import forced_cell

            if (forced := forced_cell(grid, self.solution, self.settings)) is None:
                return None
            cell = forced
        reason = "No short argument is left. Only a search shows that every solution agrees on "
        return self._step(cell, f"{reason}{cell_name(self.puzzle.shape, cell)}.")

    def _spare_colours_after(self, grid: Grid, cell: int) -> int:
        trial = grid.copy()
        trial.fix(cell, self.solution[cell])
        trial.propagate(self.settings.deadline)
        return trial.spare_colours()

    def _step(self, cell: int, argument: str) -> Step:
        colour = self.solution[cell]
        reason = f"{argument} So that cell is {colour_name(self.puzzle, colour)}."
        return Step(BEYOND_ONE_LINE, {cell: colour}, reason)
