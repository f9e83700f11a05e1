"""Two labelled lists of clues, whatever the punctuation: all that resembles a .non file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from satgram.checker import plain_impossibility
from satgram.formats.clues import is_blank, parse_clues
from satgram.formats.fitting import chosen, readings_of, warned
from satgram.formats.headings import one_key_a_line
from satgram.formats.lines import Numbered, numbered_lines, on_line, quoted
from satgram.formats.non_colours import NonColours
from satgram.formats.non_text import unquoted
from satgram.formats.outline import AXES, Part, cuts_of_axis, keyed, parts_of, stated_side
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle


def labelled_puzzle(text: str, first: int) -> Puzzle:
    lines = one_key_a_line(numbered_lines(text, first))
    colours = NonColours()
    for number, line in lines:
        if "colo" in line.lower() and (part := keyed(number, line, first)).key == "color":
            on_line(number, colours.add, part.value)
    parts = parts_of(lines, colours)
    sides = [stated_side(parts, axis) for axis in (0, 1)]
    goals = [part for part in parts if part.key == "goal" and _cells_in(part)]
    if sides[0] and sides[1] and goals and not any(part.key in AXES for part in parts):
        shape = (sides[1], sides[0])
        cells = colours.goal(_goal(goals[0], *shape), ())
        puzzle = colours.puzzle_of_picture(shape, cells)
    else:
        puzzle = _from_clues(parts, sides, colours, goals)
    texts = {part.key: unquoted(part.value) for part in parts}
    opens_a_section = parts[0].key or parts[0].value.endswith(("]", "{"))
    top_line = "" if opens_a_section else unquoted(parts[0].value)
    title = texts.get("title") or texts.get("name") or top_line
    return replace(
        puzzle, title=title, author=texts.get("by", ""), copyright=texts.get("copyright", "")
    )


def _from_clues(
    parts: list[Part], sides: list[int | None], colours: NonColours, goals: list[Part]
) -> Puzzle:
    def build(rows: Sequence[Numbered], columns: Sequence[Numbered]) -> Puzzle:
        check_shape((len(columns), len(rows)))
        clues = parse_clues([*rows, *columns], colours.clue)
        goal = _goal(goals[0], len(columns), len(rows)) if goals else ""
        cells = colours.goal(goal, clues) if goal else None
        return colours.puzzle(clues[: len(rows)], clues[len(rows) :], cells)

    row_cuts, column_cuts = (cuts_of_axis(parts, axis, sides[axis]) for axis in (0, 1))
    puzzle = chosen(readings_of("labelled lists", row_cuts, column_cuts, build))
    if all(sides):
        return puzzle if puzzle.warning else replace(puzzle, layout="")
    return _with_doubts(puzzle, parts, sides)


def _with_doubts(puzzle: Puzzle, parts: list[Part], sides: list[int | None]) -> Puzzle:
    """With no stated size, nothing shows that a list of clues is whole."""
    unsized = [key for key, side in zip(AXES, sides, strict=True) if not side]
    for part, following in pairwise(parts):
        if part.key in unsized and part.body and _may_be_a_clue(following):
            cause = f"{quoted(following.value)} is neither a clue nor a known key"
            if plain_impossibility(puzzle):
                raise SatgramError(cause, following.line)
            puzzle = warned(puzzle, f"line {following.line} ends the {part.key}: {cause}")
    lists = [part for part in parts if part.key in AXES and not part.value and part.body[1:]]
    spaced = [part for part in lists if is_blank(part.body[0][1])]
    if len(spaced) == 1 < len(lists) and spaced[0].key in unsized:
        blank = f"the blank line {spaced[0].body[0][0]} was taken for spacing"
        puzzle = warned(puzzle, f"{blank}: write 0 if it is an empty clue")
    return puzzle


def _may_be_a_clue(part: Part) -> bool:
    """An unknown line may be a mistyped one, unless it is a remark with no numbers below it."""
    is_remark = len(part.value) > 2 and not any(map(str.isdigit, part.value))
    return not part.key and (not is_remark or any(line for _, line in part.body))


def _cells_in(part: Part) -> str:
    text = part.value + "".join(line for _, line in part.body)
    return "".join(text.split()).strip('"')


def _goal(part: Part, width: int, height: int) -> str:
    goal = _cells_in(part)
    if len(goal) != width * height:
        goal = re.sub("[,;/]", "", goal).strip('"')
    if len(goal) != width * height:
        cause = f"the goal has {len(goal)} cells, but {width}x{height} is {width * height}"
        raise SatgramError(cause, part.line)
    return goal
