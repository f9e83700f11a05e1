"""In the automaton encoding, q[s][p] means "the line's automaton is in state s after cell p".

The automaton reads a line cell by cell, and accepts it if it meets the clue. Each state is entered
by one colour only, so the transitions need no variables of their own. The clauses are:

    colour    q[s][p] -> cell p has the colour of s
    forward   q[s][p] -> q[t][p+1] for some t that may follow s
    backward  q[s][p] -> q[r][p-1] for some r that s may follow
    support   cell p has colour c -> q[s][p] for some s of that colour

So every true variable lies on an accepting path. A line has at most one such path, which keeps the
models one to one with the solutions. Unit propagation finds all that line logic does.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.logic.line import between, positions
from satgram.logic.patterns import leading_to
from satgram.model.clue import BLANK, Tally
from satgram.model.counts import CUBE, SQUARED
from satgram.model.deadline import Deadline
from satgram.model.rules import Pattern, Rule
from satgram.sat.rules import rule_to_encode
from satgram.sat.variables import BlockVariables, Clause, Role, Variables

BEGINNING = -1  # This stands for the place before the first cell, among the states.
CLAUSES_A_VARIABLE = 3


class State(NamedTuple):
    """A State is entered by a cell of its `colour`, from one of the states that it `follows`.

    Those are earlier states, or the state itself.
    """

    role: Role
    colour: int
    follows: tuple[int, ...]


class Automaton(NamedTuple):
    states: list[State]
    accepting: tuple[int, ...]


def automaton_of(rule: Rule) -> Automaton:
    return _of_tally(rule) if isinstance(rule, Tally) else _of_pattern(rule)


def _of_pattern(pattern: Pattern) -> Automaton:
    """Build the automaton of a pattern, with a state for each cell that a block must have.

    The clue 2 1 gives this, where a starred state may repeat:   .*  #  #  .*  #  .*
    """
    states: list[State] = []
    latest: tuple[int, ...] = (BEGINNING,)  # The next segment may follow any of these states.
    block = cell = 0
    for colour, least, stretches in pattern:
        if colour == BLANK:
            thing = "blank after block" if block else "blank before block"
            states.append(State(Role("state", thing, block or 1), BLANK, (*latest, len(states))))
            latest = (len(states) - 1, *(() if least else latest))
            block, cell = block + 1, 0
            continue
        for _ in range(least):
            cell += 1
            first, later = Role("start", "block", block), f"cell {cell} of block"
            states.append(
                State(first if cell == 1 else Role("state", later, block), colour, latest)
            )
            latest = (len(states) - 1,)
        if stretches:
            role = Role("state", "a further cell of block", block)
            states.append(State(role, colour, (*latest, len(states))))
            latest = (len(states) - 1, *latest)
    return Automaton(states, latest)


def _of_tally(tally: Tally) -> Automaton:
    """Build the automaton of a count clue, whose states count the cubes and the groups so far."""
    states = [State(Role("state", "blank before block", 1), BLANK, (BEGINNING, 0))]
    # These give the states, by the numbers of cubes and of groups, in which a line has just had a
    # cube, and those in which it has had a blank since.
    in_cube: dict[tuple[int, int], tuple[int, ...]] = {}
    in_blank: dict[tuple[int, int], tuple[int, ...]] = {(0, 0): (BEGINNING, 0)}
    for cubes in range(1, tally.length + 1):
        for groups in range(1, min(cubes, tally.groups) + 1):
            before = in_cube.get((cubes - 1, groups), ()) + in_blank.get(
                (cubes - 1, groups - 1), ()
            )
            block = "block"
            if groups == SQUARED:  # The count of groups stops here.
                before += in_blank.get((cubes - 1, groups), ())
                block = "or after block"
            cube, blank = len(states), len(states) + 1
            where = f"cube {cubes} in {block}"
            states.append(State(Role("state", where, groups), CUBE, before))
            states.append(
                State(Role("state", f"blank after {where}", groups), BLANK, (cube, blank))
            )
            in_cube[cubes, groups], in_blank[cubes, groups] = (cube,), (blank,)
    whole = tally.length, tally.groups
    return Automaton(states, in_cube[whole] + in_blank[whole])


def estimate(grid: Grid, deadline: Deadline) -> int:
    """Estimate how many clauses the automaton encoding needs, without building any automaton."""
    size = 0
    for index, line in enumerate(grid.puzzle.lines):
        deadline.check()
        if line.clue is None or grid.is_finished(index):
            continue
        span = grid.puzzle.clue_kind.span(line.clue)
        slack = min(max(0, len(line.cells) - span), grid.open_mask(index).bit_count())
        is_tally = any(isinstance(number, Tally) for number in line.clue)
        states = (2 * SQUARED * span if is_tally else span) + 2
        size += CLAUSES_A_VARIABLE * states * (slack + 1) + len(line.cells) * len(grid.colours)
    return size


def places(grid: Grid, line: int) -> list[tuple[Role, int]]:
    """List each state of a line's automaton, with the mask of the positions that get a variable."""
    if (rule := rule_to_encode(grid, line)) is None:
        return []
    automaton = automaton_of(rule)
    masks = _on_accepting_paths(automaton, grid.masks(line), len(grid.puzzle.lines[line].cells))
    return [(state.role, mask) for state, mask in zip(automaton.states, masks, strict=True)]


def _on_accepting_paths(automaton: Automaton, allowed: Sequence[int], size: int) -> list[int]:
    """Return, for each state, the mask of the positions at which some accepting path is in it.

    For each colour, `allowed` has the mask of the cells that may take it.
    """
    states = automaton.states
    reached = [0] * len(states)
    for number, (_, colour, follows) in enumerate(states):
        entered = 0
        for earlier in follows:
            entered |= 1 if earlier == BEGINNING else reached[earlier] << 1
        entered &= allowed[colour]
        if number in follows:  # The carry of this sum runs on through the allowed cells.
            entered |= ((allowed[colour] + entered) ^ allowed[colour]) & allowed[colour]
        reached[number] = entered
    last_cell = between(size - 1, size - 1)
    useful = [last_cell if number in automaton.accepting else 0 for number in range(len(states))]
    for number, (_, _, follows) in reversed(list(enumerate(states))):
        useful[number] &= reached[number]
        if number in follows:
            useful[number] = leading_to(useful[number], reached[number])
        for earlier in set(follows) - {BEGINNING, number}:
            useful[earlier] |= useful[number] >> 1
    return useful


def encode_line(variables: Variables, index: int, groups: list[BlockVariables]) -> Iterator[Clause]:
    """Yield the clauses that tie the variables of one line's states to its cells."""
    if (rule := rule_to_encode(variables.grid, index)) is None:
        return
    states = automaton_of(rule).states
    literals = variables.along(variables.grid.puzzle.lines[index].cells)
    size = len(literals[BLANK])
    by_position = [dict(zip(positions(g.numbered), g.variables, strict=True)) for g in groups]
    followers: list[list[int]] = [[] for _ in states]
    for number, state in enumerate(states):
        for earlier in set(state.follows) - {BEGINNING}:
            followers[earlier].append(number)

    def any_of(numbers: Sequence[int], at: int) -> list[int]:
        return [by_position[n][at] for n in numbers if n != BEGINNING and at in by_position[n]]

    supports = [[[-literal] for literal in of_colour] for of_colour in literals]
    for number, (_, colour, follows) in enumerate(states):
        for at, variable in by_position[number].items():
            yield (-variable, literals[colour][at])
            if at + 1 < size:
                yield [-variable, *any_of(followers[number], at + 1)]
            if at > 0:
                yield [-variable, *any_of(follows, at - 1)]
            supports[colour][at].append(variable)
    for of_colour in supports:
        yield from (clause for clause in of_colour if clause[0] != variables.true)
