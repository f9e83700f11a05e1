"""This module builds the chain of links that a hint shows, with nothing missing and nothing spare.

It follows the lines forward and records what each one gives. Then it goes back from the outcome,
and keeps only the facts without which a later link would not follow.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from satgram.analysis.human.link import Link, Marked
from satgram.analysis.human.reasons import colour_name, heading, listed, places_along
from satgram.analysis.human.stalls.suppositions import colours_text
from satgram.logic.grid import Grid
from satgram.logic.line import positions, undecided
from satgram.model.errors import ContradictionError
from satgram.model.geometry import along
from satgram.model.picture import Picture, coordinates


class _Fact(NamedTuple):
    """A _Fact says that a cell has a colour or, if it `excludes`, that it cannot have it."""

    cell: int
    colour: int
    excludes: bool = False


class _Event(NamedTuple):
    """An _Event holds the facts that one use of a line's clue gave."""

    line: int
    facts: list[_Fact]


class Argument:
    """An Argument collects the cases of one hint, each of which begins with a supposition.

    In colour, the lines rule inks out of cells without deciding them, and no mark shows that. So
    the argument begins with those of these facts that its cases rely on.
    """

    def __init__(self, grid: Grid, marks: bytes) -> None:
        self._puzzle, self._marked = grid.puzzle, grid.marked(marks)
        self._stalled = self._marked.copy()
        waves = self._stalled.waves() if len(grid.colours) > 2 else ()
        self._known = [_applied(self._stalled, line) for wave in waves for line in wave]
        self._needed_known: set[_Fact] = set()
        self._cases: list[Link] = []

    def links(self) -> tuple[Link, ...]:
        known = self._needed_of(self._known, self._needed_known, [])
        return (*map(self._link, known), *self._cases)

    def rely_on_colours(self, cell: int) -> None:
        """Show why a cell can have only the colours that line logic leaves it."""
        facts = [fact for event in self._known for fact in event.facts if fact.cell == cell]
        self._needed_known.update([fact for fact in facts if not fact.excludes] or facts)

    def rely_on_starts(self, line: int, blocks: Sequence[int]) -> None:
        """Show why these blocks of a line have only the starts that line logic leaves them."""

        def starts_in(grid: Grid) -> list[int]:
            grid.apply_clues([line])
            return [grid.starts(line)[block] for block in blocks]

        starts = starts_in(self._stalled.copy())
        self._need(line, self._known, self._needed_known, lambda grid: starts_in(grid) == starts)

    def add_case(
        self, words: str, way: dict[int, int], lines: Sequence[int], decides: int | None = None
    ) -> None:
        """Suppose a way, and follow these lines until one breaks or the cell `decides` is known."""
        trial, marks = self._stalled.copy(), self._marked.cells()
        supposed = [_Fact(cell, colour) for cell, colour in way.items() if marks[cell] != colour]
        _add(trial, supposed)
        events: list[_Event] = []
        with suppress(ContradictionError):
            for line in lines:
                events.append(_applied(trial, line))
        needed = {*self._needed_known, *supposed}
        earlier = [*self._known, _Event(-1, supposed)]
        if decides is None:
            broken = lines[len(events)]
            self._need(broken, [*earlier, *events], needed, lambda grid: _breaks(grid, broken))
        else:
            needed.add(_Fact(decides, trial.cells()[decides]))
        kept = self._needed_of(events, needed, earlier)
        self._needed_known = needed & {fact for event in self._known for fact in event.facts}
        self._cases += [Link(None, None, self._places(supposed), words), *map(self._link, kept)]
        if decides is None:
            self._cases.append(self._breaking_link(broken, needed))

    def _needed_of(
        self, events: list[_Event], needed: set[_Fact], earlier: list[_Event]
    ) -> list[_Event]:
        """Return the events cut down to their needed facts, and add what those need to `needed`."""
        kept = []
        for step in reversed(range(len(events))):
            line, facts = events[step]
            if facts := [fact for fact in facts if fact in needed]:
                kept.append(_Event(line, facts))
                before = [*earlier, *events[:step]]
                self._need(line, before, needed, partial(_gives, kept[-1]))
        return kept[::-1]

    def _need(
        self, line: int, events: list[_Event], needed: set[_Fact], holds: Callable[[Grid], bool]
    ) -> None:
        """Add to `needed` as few of the events' facts in a line as make a claim about it hold."""
        cells = set(self._puzzle.lines[line].cells)
        facts = [fact for event in events for fact in event.facts if fact.cell in cells]
        grid = self._marked.copy()
        _add(grid, (fact for fact in facts if fact in needed))
        others = [fact for fact in facts if fact not in needed]
        # Each round takes the first fact with which the claim holds, and drops the later ones.
        while not holds(grid.copy()):
            trial = grid.copy()
            for count, fact in enumerate(others):
                _add(trial, [fact])
                if holds(trial.copy()):
                    others = others[:count]
                    break
            else:
                raise AssertionError("a link of a hint does not follow from those before it")
            needed.add(fact)
            _add(grid, [fact])

    def _places(self, facts: Iterable[_Fact]) -> Marked:
        shape, palette = self._puzzle.shape, self._puzzle.palette
        return tuple((*coordinates(shape, cell), palette[ink].symbol) for cell, ink, _ in facts)

    def _link(self, event: _Event) -> Link:
        """Return the Link which says what a line forces, and what it rules out."""
        puzzle, line = self._puzzle, self._puzzle.lines[event.line]
        decided = [fact for fact in event.facts if not fact.excludes]
        excluded = [fact for fact in event.facts if fact.excludes]
        outcomes = []
        if decided:
            colours = {fact.cell: fact.colour for fact in decided}
            outcomes.append(f"makes {colours_text(puzzle, line, colours)}")
        for colour in sorted({fact.colour for fact in excluded}):
            places = (line.cells.index(fact.cell) for fact in excluded if fact.colour == colour)
            where = places_along(puzzle, line.axis, sorted(places))
            outcomes.append(f"rules {colour_name(puzzle, colour)} out of {where}")
        reason = f"{heading(puzzle, line)}, {listed(outcomes)}."
        axis = puzzle.geometry.axis_names[line.axis]
        return Link(axis, line.number + 1, self._places(decided), reason, self._places(excluded))

    def _breaking_link(self, index: int, facts: set[_Fact]) -> Link:
        """Return the Link which says that a line's clue no longer fits, given these facts."""
        puzzle, line, grid = self._puzzle, self._puzzle.lines[index], self._marked.copy()
        _add(grid, facts)
        cells = bytes(along(grid.cells(), line.cells))
        reads = Picture((len(cells), 1), cells, puzzle.palette)
        blocks = puzzle.clue_kind.parts_word
        reason = f"{heading(puzzle, line)}, now reads {reads} and its {blocks} have no way to fit."
        return Link(puzzle.geometry.axis_names[line.axis], line.number + 1, (), reason, breaks=True)


def _add(grid: Grid, facts: Iterable[_Fact]) -> None:
    for cell, colour, excludes in facts:
        if not excludes:
            grid.fix(cell, colour)
        elif colour in grid.colours_at(cell):
            grid.forbid(cell, [colour])


def _applied(grid: Grid, line: int) -> _Event:
    """Apply a line's clue to the grid, and return what it gave."""
    before = list(grid.masks(line))
    grid.apply_clues([line])
    facts = _facts_between(grid.puzzle.lines[line].cells, before, grid.masks(line))
    return _Event(line, sorted(facts))


def _facts_between(cells: Sequence[int], before: list[int], after: list[int]) -> Iterator[_Fact]:
    """Yield the facts that narrow a line's masks from `before` to `after`."""
    was_open, is_open = undecided(before), undecided(after)
    for colour, (old, new) in enumerate(zip(before, after, strict=True)):
        yield from (_Fact(cells[at], colour) for at in positions(new & was_open & ~is_open))
        yield from (_Fact(cells[at], colour, True) for at in positions(old & ~new & is_open))


def _gives(event: _Event, grid: Grid) -> bool:
    """Tell whether an event's line, applied to this grid, gives all the event's facts."""
    grid.apply_clues([event.line])
    return all(
        colour not in grid.colours_at(cell) if excludes else grid.colours_at(cell) == [colour]
        for cell, colour, excludes in event.facts
    )


def _breaks(grid: Grid, line: int) -> bool:
    try:
        grid.apply_clues([line])
    except ContradictionError:
        return True
    return False
