"""Olšák's .g: comments, perhaps a palette, then rows and columns between lines that start ":"."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_letters

from satgram.formats.candidates import warned
from satgram.formats.clues import (
    as_text,
    clue_from,
    clue_lines,
    flat_puzzle,
    parse_clues,
    whole_number,
    words_of,
)
from satgram.formats.headings import check_direction
from satgram.formats.inks import Inks, symbols_within
from satgram.formats.numbered import Numbered, not_used, on_line, quoted, split_lines
from satgram.formats.x11 import x11_rgb
from satgram.model.clue import Block, Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.palette import WHITE
from satgram.model.puzzle import Puzzle

_SIGNATURE = "A nonogram, written by satgram"
_KEYS = ascii_letters + "@%&*+=~^$!_|"


def read(text: str) -> Iterator[Puzzle]:
    lines = list(enumerate(split_lines(text), 1))
    marks = [index for index, (_, line) in enumerate(lines) if line.startswith(":")]
    inks = _palette(lines[: marks[0]] if marks else lines)
    if len(marks) < 2:
        raise SatgramError("a line that starts with : must open the rows, and another the columns")
    if "col" in lines[marks[0]][1].lower() and "row" in lines[marks[1]][1].lower():
        raise SatgramError("a .g file has its rows first, but this says columns", marks[0] + 1)
    start, middle, end, *_ = *marks, len(lines)
    check_direction(*lines[start])
    check_direction(*lines[middle])
    sections = lines[start + 1 : middle], lines[middle + 1 : end]
    if inks.swatches:
        rows, columns = (parse_clues(part, lambda line: _clue(line, inks)) for part in sections)
        puzzle = inks.puzzle(rows, columns)
    else:
        puzzle = flat_puzzle(parse_clues(sections[0]), parse_clues(sections[1]))
    if len(marks) == 2 and not lines[-1][1].strip():
        puzzle = warned(puzzle, "each blank line at the end was read as an empty column")
    # All around the sections is comment, but bare numbers there may be meant as clues.
    around = [*lines[:start], *lines[end:]]
    yield warned(puzzle, not_used([line for line in around if re.fullmatch(r"\d[\d ]*", line[1])]))


def skipped(text: str) -> set[str]:
    lines = text.split("\n")
    return {line for line in lines if re.match(r"\s*[^\W\d]{2}|#(?![dD])", line)} - {_SIGNATURE}


def write(puzzles: Sequence[Puzzle]) -> str:
    """nonogrid needs #d below line 1, three fields to a colour, and no closing line."""
    (puzzle,) = puzzles
    keys = symbols_within(puzzle.palette, _KEYS)
    lines = [_SIGNATURE, "#d"]
    for colour, (key, (symbol, rgb)) in enumerate(zip(["0", *keys], puzzle.palette, strict=True)):
        lines.append(f"   {key}:{symbol}  {rgb}  {f'ink{colour}' if colour else 'white'}")
    for axis, name in enumerate(("rows", "columns")):
        lines += [f": {name}", *clue_lines(puzzle, axis, empty="", suffixes=["", *keys])]
    return as_text(lines)


def _palette(lines: Sequence[Numbered]) -> Inks:
    inks = Inks()
    declaring = False
    for number, line in lines:
        if line[:2].lower() == "#t":
            raise SatgramError("#t marks a triddler, and triddlers are not supported", number)
        if line[:2].lower() == "#d":
            declaring = True
        elif declaring and (match := re.fullmatch(r"(\S):(.)\s*(\S+)(.*)", line.strip())):
            on_line(number, _declare, inks, *match.groups())
    return inks


def _declare(inks: Inks, key: str, symbol: str, look: str, comment: str) -> None:
    is_glued = {"<", ">", "<<", ">>", "<>", "><"} & set(comment.split()[:2])
    if is_glued or re.search(r"[<>/\\]", look):
        raise SatgramError(f"{quoted(look)} is a triangle, and triangles are not supported")
    if key == "0":
        inks.background = x11_rgb(look) or WHITE
    elif key.isdigit() and key != "1":
        raise SatgramError(f"the colour key {key} cannot be told from a block's length")
    else:
        inks.declare(key, symbol, x11_rgb(look))


def _clue(line: str, inks: Inks) -> Clue:
    separators_are_keys = "," in inks.colours or ";" in inks.colours
    words = line.split() if separators_are_keys else words_of(line.strip())
    return () if words == ["0"] else clue_from(_block(word, inks) for word in words)


def _block(word: str, inks: Inks) -> Block:
    digits, key = (word, "1") if word[-1].isdigit() else (word[:-1], word[-1])
    if not (length := whole_number(digits)):
        raise SatgramError(f"{quoted(word)} is a blot, and blots are not supported")
    if key not in inks.colours:
        raise SatgramError(f"the palette has no colour {quoted(key)}, which {quoted(word)} needs")
    return shared_block(length, inks.colours[key])
