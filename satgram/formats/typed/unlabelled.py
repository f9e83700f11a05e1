"""This module builds a puzzle from lines of clues in a file that declares no colours."""

import re

from satgram.formats.common.clues import PLAIN_PARSER, flat_puzzle, without_padding
from satgram.formats.common.numbered import NumberedLines
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle


def unlabelled_puzzle(rows: NumberedLines, columns: NumberedLines) -> Puzzle:
    """Build a puzzle from the lines of its rows and its columns.

    Letters are taken for colours only if both axes have some.
    """
    check_shape((len(columns), len(rows)))
    rows, columns = without_padding(rows), without_padding(columns)
    if not (_has_letters(rows) and _has_letters(columns)):
        return flat_puzzle(PLAIN_PARSER.numbered_clues(rows), PLAIN_PARSER.numbered_clues(columns))
    from satgram.formats.typed.colours import NonColours

    colours = NonColours()
    return colours.puzzle(*colours.axes(rows, columns))


def _has_letters(lines: NumberedLines) -> bool:
    return bool(re.search("[A-Za-z]", "".join([line for _, line in lines])))
