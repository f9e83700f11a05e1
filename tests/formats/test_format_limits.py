"""Input past a limit is refused quickly and in little memory."""

import gzip
import io
import tracemalloc

import pytest
from samples import ROOT

from satgram.formats import FORMAT_NAMES, entries, parse
from satgram.formats.source import chunks_in
from satgram.formats.webpbn import format as webpbn
from satgram.formats.writing import serialize
from satgram.model import limits
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle

GIGABYTES_OF_ZEROS = gzip.compress(bytes(2**20)) * 4096
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
TOO_MANY_INKS = "".join(f"color ink{n} {n:06x} a\n" for n in range(65))
EACH_INK = [f"ink{n} 1" for n in range(65)]
BOMBS = {
    "width": ("width 999999999\n", "cells a side"),
    "nin": ("999999999 999999999\n1\n", "cells a side"),
    "pbm": ("P4 999999999 999999999\n", "pixels"),
    "wide pbm": ("P4 3000 1\n", "cells a side"),
    "tatham": ("999999999:1/1", "cells a side"),
    "puzzlink": ("?nonogram/999999999/999999999/", "cells a side"),
    "letters": ("A " * 100_000 + "\nA", "cells a side"),
    "lines": ("rows\n" + "1\n" * 200_000 + "columns\n1", "100,000 lines"),
    "inks": ("\n".join([TOO_MANY_INKS, "rows", " ".join(EACH_INK), "columns", *EACH_INK]), "inks"),
    "lists": ("[[1]]" * 200_000, "100,000 lines"),
    "wide json": ('{"a":[' + "[]," * 4_000_000 + "1]}", "4,000,000 lists"),
    "long clue": ("rows\n" + "1 " * 1_000_000 + "\ncolumns\n1", "2,000 blocks"),
    "long json clue": ('{"columns":[[1]],"rows":[[' + "1," * 2001 + "1]]}", "2,000 blocks"),
    "long json list": ('{"columns":[[1]],"rows":[[' + "1," * 5_000_000 + "1]]}", "4,000,000 items"),
    "gzip": (GIGABYTES_OF_ZEROS, "64 MiB"),
    "nested gzip": (gzip.compress(GIGABYTES_OF_ZEROS, 1), "64 MiB"),
    "gzip of puzzles": (gzip.compress(b'{"rows":[[1]],"columns":[[1]]}\n' * 2**15) * 999, "64 MiB"),
    "deep object": ('{"a":' * 100_000, "nested"),
    "deep value": ('{"rows":' + "[" * 100_000 + "]" * 100_000 + "}", "nested"),
    "deep list": ("[" * 100_000 + "]" * 100_000, "nested"),
    "just too deep": ('{"a":' * 33 + "1" + "}" * 33, "nested"),
    "deep xml": ("<puzzleset>" + "<a>" * 100_000, "nested"),
    "entities": (f'<!DOCTYPE p [<!ENTITY e0 "ha">{ENTITIES}]><p>&e12;</p>', "declares entities"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", BOMBS)
def test_bombs_are_refused_in_little_memory(name):
    data, cause = BOMBS[name]
    tracemalloc.start()
    try:
        (error,) = entries(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert isinstance(error, SatgramError if name == "entities" else LimitError)
    assert cause in error.cause
    assert peak < 2 * limits.MAX_FILE_BYTES


def test_an_endless_stream_is_cut_off():
    class Endless(io.RawIOBase):
        def read(self, size):
            return bytes(size)

    [error] = entries(chunks_in(Endless()))
    assert "64 MiB" in error.cause


def test_the_longest_side_is_accepted():
    puzzle = Puzzle.from_picture(["#." * (limits.MAX_SIDE // 2)])
    for name in sorted({*FORMAT_NAMES} - {"tournament"}):
        assert parse(serialize([puzzle], name).data)[0].clues == puzzle.clues


@pytest.mark.parametrize("name", ["non", "json", "letters", "tournament", "tatham", "puzzlink"])
def test_a_batch_is_read_a_puzzle_at_a_time(name):
    divider = {"non": b"====\n", "letters": b"\n"}.get(name, b"")
    data = divider.join([serialize([Puzzle.from_picture(["#.", "##"])], name).data] * 10_000)
    next(entries(data))  # Imports and caches are not the batch's doing.
    tracemalloc.start()
    try:
        found = entries(data)
        assert next(found).shape == (2, 2)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 2.5 * len(data)


def test_the_credits_of_an_xml_set_are_looked_up_once(monkeypatch):
    searched, children = [], webpbn.children
    monkeypatch.setattr(
        webpbn, "children", lambda part, tag: searched.append(part.tag) or children(part, tag)
    )
    assert len(parse(serialize([Puzzle.from_picture(["#"])] * 50, "xml").data)) == 50
    assert searched.count("puzzleset") < 5


def test_the_manual_states_the_limits_and_the_formats():
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    rows = manual.partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper():
            size = f"{value // 2**30} GiB" if value >= 2**30 else f"{value // 2**20} MiB"
            stated = size if name.endswith("BYTES") else f"{value:,}"
            assert f"| {stated} |" in rows, name
    assert "--max-clauses" in manual
    assert all(f"| `{name}` |" in manual for name in FORMAT_NAMES)
