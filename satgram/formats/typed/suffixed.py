"""This module reads a file of numbers whose suffix is .nin, .mk or .cwd.

The suffix decides, unless the file plainly has another layout. One typo can make a layout fit that
has only its number of lines to speak for it, so such a layout never replaces the suffix's.
"""

from collections.abc import Iterator
from dataclasses import replace

from satgram.formats.common.numbered import NumberedLines, result_or_error
from satgram.formats.table import SIZED_FORMATS, reader_of
from satgram.formats.typed import layouts
from satgram.formats.typed.candidates import USE_HEADINGS, Candidate, chosen, described, fits
from satgram.formats.typed.sized import CWD, is_divided, uncommented_lines
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.puzzle import Puzzle


def suffixed_puzzle(text: str, format: str) -> Puzzle:
    """Read a file of numbers in the format of its suffix, unless it plainly has another layout."""
    lines, dialect = uncommented_lines(text), reader_of(format)
    named: Puzzle | SatgramError = result_or_error(None, dialect.puzzle, lines)
    if isinstance(named, SatgramError):
        layouts.check_words(lines)
        # One number too many in the size of a .cwd file makes it resemble a .nin file.
        unmistakable = ("mk",) if format == "cwd" else SIZED_FORMATS
        plain = _plain_candidates(lines)
        others = [other for other in plain if fits(other.puzzle) or other.layout in unmistakable]
        if not others:
            raise named
        return chosen(others)
    named = replace(named, layout=described(format, named))
    if fits(named) or is_divided(lines, named):
        return named
    if layouts.dialect_of(lines) != dialect:
        other = next(layouts.read(text))
        if fits(other) or is_divided(lines, other) or layouts.dialect_of(lines) != CWD:
            return other
        cause = f"a .{format} file opens with two numbers on one line, but this has one"
        raise LayoutError(cause, layouts.first_filled(lines))
    if others := [other for other in _plain_candidates(lines) if fits(other.puzzle)]:
        return chosen(others)
    if any(fits(swapped.puzzle) for swapped in layouts.sides_in_the_other_order(lines)):
        cause = f"the clues do not fit {named.layout}, but would with the two sides exchanged"
        raise LayoutError(f"{cause}: exchange them, or {USE_HEADINGS}", layouts.first_filled(lines))
    return named


def _plain_candidates(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidates whose layout a file plainly shows, which may overrule its suffix."""
    for layout in layouts.LAYOUTS:
        for candidate in layout(lines):
            if isinstance(puzzle := candidate.puzzle, SatgramError):
                continue
            if layout in (layouts.size_and_clues, layouts.sides_in_the_other_order):
                is_plain = is_divided(lines, puzzle)
            else:
                is_plain = fits(puzzle) and (
                    layout == layouts.two_paragraphs or not candidate.doubt
                )
            if is_plain:
                yield candidate
