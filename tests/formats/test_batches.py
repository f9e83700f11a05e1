"""A batch that arrives in small chunks is read just as the whole file is."""

import gzip
import json
import re
from itertools import chain, islice, repeat
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import COLOURED, TINY

from satgram import Puzzle, serialize
from satgram.formats import entries, source
from satgram.formats.json.native import to_json
from satgram.model.errors import LimitError

TRICKY = Puzzle.from_picture(["#.", "##"], title='Café } ] \\" {{ <puzzle> & é')
PUZZLES = [TINY, TRICKY, COLOURED, TINY, TRICKY]
OBJECTS = [*map(to_json, PUZZLES), {"rows": [[1]]}, {"a": [to_json(TINY)] * 2}, to_json(TINY)]
XML = serialize(PUZZLES, "xml").data.decode().partition("\n")[2]
OPAQUE = "<!-- <puzzle> --><?a <puzzle> ?><note><![CDATA[<puzzle>]]>&copy;</note>\n"
TEXTS = {
    "lines": "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in OBJECTS),
    "pretty lines": "# A comment\n" + "\n\n".join(json.dumps(one, indent=1) for one in OBJECTS),
    "wrapper": json.dumps({"title": "All", "puzzles": OBJECTS}, indent=0),
    "pack": json.dumps(OBJECTS, ensure_ascii=False),
    "pretty pack": json.dumps(OBJECTS, indent=0),
    "set": XML.replace("</puzzle>", f"</puzzle>{OPAQUE}").replace(">2<", ">x<", 1),
    "credited set": '<!DOCTYPE a SYSTEM "a.dtd">\n'
    + XML.replace("<puzzleset>", f'<puzzleset\nxmlns="a">{OPAQUE}<author>Zoë</author>'),
    "prefixed set": re.sub("<(/?)", r"<\1p:", XML).replace("set>", 'set xmlns:p="a">', 1),
    "nested set": XML.replace("<puzzle ", "<a><puzzle ").replace("</puzzle>", "</puzzle></a>"),
}


def read(data, chunk_bytes=source.CHUNK_BYTES):
    with patch.object(source, "CHUNK_BYTES", chunk_bytes):
        return [one if isinstance(one, Puzzle) else (one.cause, one.line) for one in entries(data)]


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=8)
@given(
    st.integers(60, 400),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_chunks_give_what_the_whole_file_gives(name, size, encoding, newline, is_zipped):
    data = TEXTS[name].replace("\n", "\n" if encoding == "cp1252" else newline).encode(encoding)
    expected, found = read(TEXTS[name]), read(gzip.compress(data) if is_zipped else data, size)
    if name.endswith("pack"):  # Only a long pack says on which line a bad puzzle starts.
        line = TEXTS[name].count("\n", 0, re.search(r'\{\s*"rows"', TEXTS[name]).start()) + 1
        expected[5] = (expected[5][0], line)
    assert found == expected


def test_a_long_set_is_in_the_encoding_that_it_declares():
    data = f'<?xml version="1.0" encoding="cp437"?>\n{XML}'.encode("cp437")
    assert read(data, 100) == read(XML)


@pytest.mark.parametrize("name", ["lines", "pack", "pretty pack", "credited set"])
@settings(max_examples=20)
@given(st.data())
def test_a_long_file_that_is_cut_short_ends_in_the_same_fault(name, choices):
    text = TEXTS[name]
    short = text[: choices.draw(st.integers(len(text) // 4, len(text) - 2))]
    *before, last = read(short, 100)
    assert before == read(text, 100)[: len(before)]
    assert last == read(short)[-1]


@pytest.mark.parametrize(("name", "good", "bad"), [("pack", "[2]", "[2,]"), ("set", "</line>", "")])
def test_a_fault_of_syntax_costs_a_long_file_one_puzzle(name, good, bad):
    text = json.dumps(OBJECTS[:5]) if name == "pack" else XML
    middle = len(text) // 2
    broken = text[:middle] + text[middle:].replace(good, bad, 1)
    found = read(broken, 100)
    assert [one for one in found if not isinstance(one, Puzzle)] == read(broken)
    assert len(found) == 5


@pytest.mark.parametrize("declaration", ['<!ENTITY a SYSTEM "a.txt">', '<!ATTLIST a b CDATA "c">'])
def test_a_long_set_may_declare_nothing(declaration):
    [(cause, _)] = read(f"<!DOCTYPE puzzleset [{declaration}]>{XML}", 100)
    assert "declares entities" in cause


@pytest.mark.parametrize(
    ("opening", "each"),
    [
        ("", json.dumps(OBJECTS[0]) + "\n"),
        ("[", json.dumps(OBJECTS[0]) + ","),
        ("<puzzleset>", "<puzzle><solution><image>|X|</image></solution></puzzle>"),
    ],
)
def test_an_endless_batch_is_read_up_to_its_limits(monkeypatch, opening, each):
    def endless(filling):
        first = (opening + each * 2).encode().ljust(source.CHUNK_BYTES, b"\n")
        return entries(chain([first], repeat(filling.encode().ljust(source.CHUNK_BYTES, b"\n"))))

    assert all(isinstance(one, Puzzle) for one in islice(endless(each), 5))
    monkeypatch.setattr(source, "MAX_BATCH_BYTES", 8 * source.CHUNK_BYTES)
    *_, error = endless(each)
    assert (type(error), "the batch is over" in error.cause) == (LimitError, True)
    monkeypatch.setattr("satgram.formats.common.batches.MAX_FILE_BYTES", 2 * source.CHUNK_BYTES)
    *_, error = endless(" ")
    assert (type(error), "this puzzle is over" in error.cause) == (LimitError, True)


COUNTS = st.sampled_from(
    [*["<count>1</count>", '<count color="ink1">2</count>', '<count color="ink2">1</count>\n'] * 9]
    + [f'<count color="{name}">1</count>' for name in ("white", "INK1", "x 1", "black", "")]
    + ["<count>0</count>", "<count>12345</count>", "<!-- -->", " 1:1 ", "<line/>"]
)
LINES = st.lists(st.lists(COUNTS, max_size=2).map("".join), min_size=1, max_size=2)


@settings(max_examples=60)
@given(LINES, LINES, st.sampled_from(["ink1", "Ink2", "white", "x"]))
def test_plain_clues_in_xml_are_read_as_their_elements_are(rows, columns, default):
    text = f'<puzzle defaultcolor="{default}">'
    text += '<color name="ink1">f00</color>\n<color name="ink2">00f</color>'
    for name, lines in ("rows", rows), ("columns", columns):
        elements = [f"<line>{line}</line>\n" if line else "<line/>" for line in lines]
        text += f'<clues type="{name}">\n{"".join(elements)}</clues>'
    # A CDATA section turns the quick way off.
    assert read(f"{text}</puzzle>") == read(f"{text}<![CDATA[]]></puzzle>")


def test_an_index_past_the_fault_of_a_long_file_names_that_fault(cli, monkeypatch):
    monkeypatch.setattr(source, "CHUNK_BYTES", 100)
    pack = json.dumps([OBJECTS[0]] * 9)
    assert cli("check", "-", "--index", 3, input=pack[:-50]).exit_code == 0
    assert "not valid JSON" in cli("check", "-", "--index", 20, input=pack[:-50]).stderr
    assert "holds 9 puzzles" in cli("check", "-", "--index", 20, input=pack).stderr
