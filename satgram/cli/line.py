"""This module is the command `line`, which lists the ways to place one clue in one line."""

import sys
from string import ascii_letters

import click

from satgram.cli import options
from satgram.cli.output import Exit, complain, say
from satgram.logic.placements import Placement, count_placements, placements, summarize_line
from satgram.model.errors import SatgramError

CELLS = click.IntRange(min=0)


def _blocks(text: str) -> list[int]:
    """Read a clue such as 2,1,3 as the lengths of its blocks."""
    words = text.strip("[]").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 10 for word in words):
        raise SatgramError(f"{text!r} is not a clue such as 2,1,3")
    return [] if words == ["0"] else list(map(int, words))


@click.command("line")
@click.argument("clue", callback=options.converter(_blocks))
@click.option("--length", type=CELLS, metavar="N", help="Give the line N cells.")
@click.option("--min-gap", type=CELLS, default=1, metavar="G", help="Keep blocks G or more apart.")
@click.option("--known", metavar="CELLS", help="Keep these marks: # filled, x or . blank, ? open.")
@click.option("--count", is_flag=True, help="Count the placements without listing them.")
@click.option("--settle", is_flag=True, help="Show what all placements have in common.")
def command(
    clue: list[int], length: int | None, min_gap: int, known: str | None, count: bool, settle: bool
) -> int:
    """List every placement of blocks in one line.

    Blocks are lettered a to z, then A to Z, then from a again. A gap is shown as -.

    \b
    Examples:
      satgram line 2,2,2 --length 8 --min-gap 0
      satgram line 3,1 --known '?#?????' --settle
    """
    if count and settle:
        raise click.UsageError("Use either --count or --settle.")
    if length is None:
        if known is None:
            raise click.UsageError("Give --length or --known.")
        length = len(known)
    total = count_placements(clue, length, min_gap=min_gap, known=known)
    if count:
        say(str(total))
    if not total:
        needed = sum(clue) + min_gap * (len(clue) - 1)
        if needed > length:
            complain(f"the blocks do not fit: they need {needed} cells, and the line has {length}")
        else:
            complain("the blocks do not fit the known cells")
        return Exit.NO
    if settle and (summary := summarize_line(clue, length, min_gap=min_gap, known=known)):
        ticks = zip(clue, summary.finished, strict=True)
        done = [f"{size} ({_letter(block)})" for block, (size, tick) in enumerate(ticks) if tick]
        say(f"leftmost   {_lettered(clue, summary.leftmost, length)}")
        say(f"rightmost  {_lettered(clue, summary.rightmost, length)}")
        say(f"forced     {summary.forced}")
        say(f"tick off   {', '.join(done) or 'nothing yet'}")
    elif not count:
        for placement in placements(clue, length, min_gap=min_gap, known=known):
            sys.stdout.write(_lettered(clue, placement, length) + "\n")
    return Exit.YES


def _letter(block: int) -> str:
    return ascii_letters[block % len(ascii_letters)]


def _lettered(clue: list[int], placement: Placement, length: int) -> str:
    """Return a placement as text, with a letter for each block's cells and - for each blank."""
    text = ""
    for block, (size, start) in enumerate(zip(clue, placement, strict=True)):
        text = text.ljust(start, "-") + _letter(block) * size
    return text.ljust(length, "-")
