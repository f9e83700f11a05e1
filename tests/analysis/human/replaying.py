"""This module replays a hint's argument from what it shows, with a slow and obvious line solver.

A state maps each cell to the set of colours that it may still have.
"""

from functools import cache

from satgram.model.picture import UNDECIDED, cell_at


def forced_in(line, state):
    """Return the colours that a line's clue allows each of its cells, or None if it breaks."""
    clue, may = line.clue, [state[cell] for cell in line.cells]

    @cache
    def from_(at, block, previous):
        """Return the (position, colour) pairs of all ways to finish the line, or None."""
        if at == len(may):
            return frozenset() if block == len(clue) else None
        ways = [([(at, 0)], from_(at + 1, block, 0))] if 0 in may[at] else []
        if block < len(clue):
            length, ink = clue[block][:2]
            places = range(at, at + length)
            if ink != previous and places.stop <= len(may) and all(ink in may[p] for p in places):
                ways.append(([(p, ink) for p in places], from_(places.stop, block + 1, ink)))
        ways = [rest.union(here) for here, rest in ways if rest is not None]
        return frozenset().union(*ways) if ways else None

    if (pairs := from_(0, 0, 0)) is None:
        return None
    forced = {cell: set() for cell in line.cells}
    for at, colour in pairs:
        forced[line.cells[at]].add(colour)
    return forced


def placements(line, state, at=0, block=0, previous=0):
    """Yield each way to colour a line's cells, from a position on, that fits the state."""
    cells, clue = line.cells, line.clue
    if at == len(cells):
        yield from [()] * (block == len(clue))
        return
    if at + sum(one.length for one in clue[block:]) > len(cells):
        return
    if 0 in state[cells[at]]:
        yield from ((0, *rest) for rest in placements(line, state, at + 1, block, 0))
    if block < len(clue):
        length, ink = clue[block][:2]
        if ink != previous and all(ink in state[cell] for cell in cells[at : at + length]):
            for rest in placements(line, state, at + length, block + 1, ink):
                yield (ink,) * length + rest


class Replay:
    """A Replay checks one hint of an ordinary puzzle against the marks that it began from."""

    def __init__(self, puzzle, marks, hint):
        self.puzzle, self.hint = puzzle, hint
        every = set(range(len(puzzle.palette)))
        self.state = {c: every if mark == UNDECIDED else {mark} for c, mark in enumerate(marks)}
        self.lines = [self._line(*name) for name in hint.lines]

    def check(self):
        """Assert that the hint's cells follow from its lines and its chain alone."""
        cases = []
        for link in self.hint.chain:
            if link.axis is None:
                cases.append([link])
            elif cases:
                cases[-1].append(link)
            else:
                self.state = self._after(link, self.state)
        news = {cell: {colour} for cell, colour in self._pairs(self.hint.cells)}
        assert news
        if self.hint.technique == "smile":
            ends = self._ends_of_a_smile()
        elif cases:
            ends = self._ends_of(cases, news)
        else:
            ends = [forced_in(self.lines[0], self.state)]
        assert ends
        assert all(end[cell] == colours for end in ends for cell, colours in news.items())

    def _ends_of(self, cases, news):
        """Return a state for each possibility that no case breaks."""
        outcomes = []
        for supposition, *links in cases:
            way = {cell: {colour} for cell, colour in self._pairs(supposition.cells)}
            state = self.state | way
            for link in links:
                state = self._after(link, state)
            outcomes.append((way, state))
        if self.hint.technique == "trial":
            [cell] = news
            possible = [{cell: {colour}} for colour in self.state[cell]]
        else:
            possible = self._placed(self.lines[0], [way for way, _ in outcomes], news)
        ends = []
        for one in possible:
            reached = [end for way, end in outcomes if all(one[c] == way[c] for c in way)]
            if None not in reached:
                ends.append(reached[0] if reached else self.state | one)
        return ends

    def _placed(self, line, ways, news):
        """Yield, for the cells that matter, each colouring that the line's clue allows."""
        cells = sorted({*(cell for way in ways for cell in way), *news} & set(line.cells))

        def from_(place, chosen):
            if (forced := forced_in(line, self.state | chosen)) is None:
                return
            if place == len(cells) or any(way.items() <= chosen.items() for way in ways):
                yield dict.fromkeys(cells) | chosen
                return
            for colour in forced[cells[place]]:
                yield from from_(place + 1, chosen | {cells[place]: {colour}})

        return from_(0, {})

    def _ends_of_a_smile(self):
        line, other, *crossing = self.lines
        ends = []
        for colours in placements(line, self.state):
            state = self.state | {c: {one} for c, one in zip(line.cells, colours, strict=True)}
            for one in (*crossing, other):
                state = state and (forced := forced_in(one, state)) and state | forced
            ends += [state] * bool(state)
        return ends

    def _after(self, link, state):
        """Check one link, and return the state with only what it shows, or None if it breaks."""
        forced = forced_in(self._line(link.axis, link.index), state)
        assert (forced is None) == link.breaks, link
        if link.breaks:
            return None
        assert link.cells or link.cannot
        state = dict(state)
        for cell, colour in self._pairs(link.cells):
            assert forced[cell] == {colour}, link
            state[cell] = {colour}
        for cell, colour in self._pairs(link.cannot):
            assert colour not in forced[cell], link
            state[cell] = state[cell] - {colour}
        return state

    def _line(self, axis, index):
        return self.puzzle.lines[index - 1 + self.puzzle.height * (axis == "column")]

    def _pairs(self, marked):
        symbols = [symbol for symbol, _ in self.puzzle.palette]
        return [(cell_at(self.puzzle.shape, at), symbols.index(sign)) for *at, sign in marked]


def replay_all(puzzle, hints):
    """Check each step of a walk that has an argument, and return their techniques."""
    marks, techniques = bytes([UNDECIDED]) * puzzle.cell_count, []
    for hint in hints:
        if hint.technique not in (None, "search"):
            Replay(puzzle, marks, hint).check()
            techniques.append(hint.technique)
        marks = hint.marks.cells if hint.marks else marks
    return techniques
