"""Clues as text: what the formats with one clue a line have in common."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from satgram.formats.lines import Numbered, on_line, quoted
from satgram.model.clue import Block, Clue, shared_block
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_DIGITS, check_shape
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

PADDING = ",; \t"  # Spreadsheets fill short lines with separators.

ClueParser = Callable[[str], Clue]


def whole_number(word: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise SatgramError(f"{quoted(word)} is not a whole number")
    if len(word) > MAX_DIGITS:
        raise LimitError(f"the number {quoted(word)} is over the limit of {MAX_DIGITS} digits")
    return int(word)


def words_of(line: str) -> list[str]:
    """Split a clue at commas, semicolons or white space; it may be in brackets or quotes."""
    line = line.strip(PADDING)
    if len(line) > 1 and line[0] + line[-1] in ("[]", "()", '""'):
        line = line[1:-1]
    if "," in line and ";" in line:
        raise SatgramError("commas and semicolons are mixed, so this may be several clues")
    return line.replace(",", " ").replace(";", " ").split()


def clue_from(blocks: Iterable[Block]) -> Clue:
    """A lone 0 is the empty clue. Among other numbers it could be padding or a blot."""
    clue = tuple(blocks)
    if all(length for length, _ in clue):
        return clue
    if len(clue) > 1:
        raise SatgramError("0 means an empty clue and must stand alone; blots are not supported")
    return ()


@lru_cache(maxsize=4096)
def _plain_block(word: str) -> Block:
    if not (length := whole_number(word)):
        raise SatgramError("a block has at least one cell")
    return shared_block(length, 1)


def plain_clue(line: str) -> Clue:
    """A black-and-white clue."""
    try:
        # Nearly every line is plain numbers, and this way no Python code runs for each block.
        return tuple(map(_plain_block, line.replace(",", " ").split()))
    except SatgramError:
        return clue_from(shared_block(whole_number(word), 1) for word in words_of(line))


def parse_clues(lines: Iterable[Numbered], parse: ClueParser = plain_clue) -> tuple[Clue, ...]:
    return tuple([on_line(number, parse, line) for number, line in lines])


def is_blank(line: str) -> bool:
    return not line.strip(PADDING)


def counted(lines: Sequence[Numbered], count: int, noun: str, heading: int) -> Sequence[Numbered]:
    """The lines of `count` clues. Blank ones are spacing if they can be, else empty clues."""
    filled = [line for line in lines if not is_blank(line[1])]
    if len(filled) == count:
        return filled
    if len(lines) >= count and all(is_blank(line) for _, line in lines[count:]):
        return lines[:count]
    hint = " (write 0 for an empty clue)" if len(filled) < count else ""
    cause = f"the size calls for {plural(count, noun)}, but the file has {len(filled)}{hint}"
    raise SatgramError(cause, heading)


def size_header(lines: Sequence[Numbered], layout: str) -> tuple[int, int, Sequence[Numbered]]:
    """The two numbers that open a file, on one line or two, and the lines after them."""
    sides: list[int] = []
    for index, (number, line) in enumerate(lines):
        words = on_line(number, words_of, line)
        sides += [on_line(number, whole_number, word) for word in words[:3]]
        if len(sides) == 2:
            on_line(number, check_shape, tuple(sides))
            return sides[0], sides[1], lines[index + 1 :]
        if len(sides) > 2:
            break
    raise SatgramError(f"the file must open with {layout}", 1)


def rows_then_columns(lines: Sequence[Numbered], width: int, height: int, start: int) -> Puzzle:
    """The puzzle of a file in which only the size tells where the rows end."""
    chosen = counted(lines, height + width, "clue", start)
    gaps = [n for n in range(1, len(chosen)) if chosen[n][0] > chosen[n - 1][0] + 1]
    if gaps == [width] != [height]:
        cause = (
            f"the size calls for {plural(height, 'row')}, but a blank line comes after {width}: "
            "the width and the height may be swapped"
        )
        raise SatgramError(cause, chosen[width][0] - 1)
    return flat_puzzle(parse_clues(chosen[:height]), parse_clues(chosen[height:]))


def flat_puzzle(rows: Sequence[Clue], columns: Sequence[Clue], title: str = "") -> Puzzle:
    return Puzzle((len(columns), len(rows)), (tuple(rows), tuple(columns)), title=title)


def cell_total(clues: Iterable[Clue]) -> int:
    return sum(length for clue in clues for length, _ in clue)


def lengths(puzzle: Puzzle, axis: int) -> list[list[int]]:
    return [[length for length, _ in clue or ()] for clue in puzzle.clues[axis]]


def clue_lines(
    puzzle: Puzzle, axis: int, between: str = " ", empty: str = "0", suffixes: Sequence[str] = ()
) -> list[str]:
    """The clues of one axis as text. `suffixes`, indexed by colour, follow the lengths."""
    suffixes = suffixes or [""] * len(puzzle.palette)
    return [
        between.join([f"{length}{suffixes[colour]}" for length, colour in clue]) if clue else empty
        for clue in puzzle.clues[axis]
    ]


def as_text(lines: Iterable[str]) -> str:
    return "".join([f"{line}\n" for line in lines])
