"""This module reads the <line> elements of one <clues> element.

An element for each <count> costs more than solving the puzzle does. So before a text is parsed, the
<clues> that are written plainly have their contents *wrapped* as text, which is then read at once.
"""

import re
from functools import lru_cache

from satgram.clue_lists import KnownBlocks
from satgram.formats.common.numbered import on_line
from satgram.formats.webpbn.colours import XmlInks
from satgram.formats.webpbn.xml_parsing import Element, parse_xml, tag_of, text_of
from satgram.model.clue import Block, Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_SIDE, check_blocks

_NAME = r"[-\w #]*+"
_SPACE = r"[ \t\n]*+"
_COUNT = rf'<count(?: color="{_NAME}"|)>[1-9][0-9]{{0,3}}+</count>{_SPACE}'
_LINE = rf"<line(?:>{_SPACE}(?:{_COUNT})*+</line>|/>){_SPACE}"
_PLAIN_CLUES = re.compile(
    rf'(<clues type="\w++">)({_SPACE}(?:{_LINE}){{1,{MAX_SIDE}}}+)(?=</clues>)', re.ASCII
)
_WRAPPER = "satgram-wrapped-lines"
_LONGEST_WRAPPED = 5_000_000  # The parser refuses a text of twice this length.


def with_plain_clues_wrapped(text: str) -> str:
    """Wrap the contents of each plain <clues> in an XML text, and keep every line's number."""

    def wrapped(clues: re.Match[str]) -> str:
        if len(clues[2]) > _LONGEST_WRAPPED:
            return clues[0]
        # Even as text, the tags would take the parser long. So each count becomes <"red">3.
        short = clues[2].replace("</count>", "").replace("<count color=", "<")
        return f"{clues[1]}<{_WRAPPER}><![CDATA[{short}]]></{_WRAPPER}>"

    # One CDATA section cannot lie within another.
    return text if "<![CDATA[" in text else _PLAIN_CLUES.sub(wrapped, text)


def clues_in(element: Element, colours: XmlInks) -> list[Clue]:
    """Return the clue in each <line> of a <clues> element."""
    if len(element) != 1 or tag_of(element[0]) != _WRAPPER:
        return [_clue(line, colours) for line in _only(element, "line")]
    text, first_line = element[0].text or "", element.sourceline or 1
    clues = _KNOWN_WORDS.in_lines(
        _as_words(text, colours), lambda index: _clue(_unwrapped(text, first_line)[index], colours)
    )
    return [clue or () for clue in clues]


@lru_cache(maxsize=1)
def _unwrapped(text: str, first_line: int) -> list[Element]:
    """Parse wrapped contents after all, into <line> elements that know their lines in the file."""
    lines = re.sub(r">\d+", r"\g<0></count>", text.replace('<"', '<count color="'))
    return list(parse_xml("\n" * (first_line - 1) + f"<clues>{lines}</clues>"))


def _as_words(text: str, colours: XmlInks) -> list[str]:
    """Turn wrapped contents into a line of words for each clue, such as "1:3 2:1".

    Each word is the number of a colour and a length. A count in any other colour keeps its tag.
    """
    for tag, replacement in ("\n", ""), ("<line>", ""), ("<line/>", "</line>"):
        text = text.replace(tag, replacement)
    for name, colour in colours.colours.items():
        if name.lower() != colours.blank and '"' not in name:
            text = text.replace(f'<"{name}">', f" {colour}:")
            if name == colours.default:
                text = text.replace("<count>", f" {colour}:")
    return text.split("</line>")[:-1]


def _block_of_word(word: str) -> Block | None:
    colour, _, length = word.partition(":")
    is_block = colour.isdecimal() and length.isdecimal()
    return shared_block(int(length), int(colour)) if is_block else None


_KNOWN_WORDS = KnownBlocks(_block_of_word)


def _clue(line: Element, colours: XmlInks) -> Clue:
    on_line(line.sourceline, check_blocks, len(line))
    counts = _only(line, "count")
    return tuple([on_line(count.sourceline, colours.block, count) for count in counts])


def _only(element: Element, tag: str) -> list[Element]:
    """Return an element's children, and refuse it if it holds text or any other tag.

    Anything else there might be a clue that would be skipped.
    """
    if text_of(element) or any(tag_of(child) != tag for child in element):
        cause = f"<{tag_of(element)}> may hold only <{tag}> elements"
        raise SatgramError(cause, element.sourceline)
    return list(element)
