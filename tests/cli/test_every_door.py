"""Every kind of puzzle, with each optional field, goes through every command that writes it.

It comes back equal, or the command refused, or it named the loss. The studio's half of this table
is in `tests/web/test_every_door_in_the_browser.py`.
"""

import dataclasses
import json
import re
from html import escape
from pathlib import Path

import pytest
from puzzle_table import FIELDS, KINDS, ROWS, lost_from, solution_of

from satgram import Puzzle, Sheet, parse, read, render_pages
from satgram.analysis.dimacs import puzzle_in
from satgram.cli import COMMANDS
from satgram.cli import cli as commands
from satgram.formats import FORMAT_NAMES
from satgram.model.geometry import Geometry
from satgram.model.kinds import Kind


def _read_as(format):
    return lambda: read("out", format=format)[0]


def _embedded_in_the_page():
    data = re.search(r'id="puzzles">(.*?)</script>', Path("out.html").read_text())[1]
    return parse(json.dumps(json.loads(data)))[0]


# Each door is a command's arguments after the file, and the way to read its output again.
DOORS = {
    **{f"convert --to {name} -o out": _read_as(name) for name in FORMAT_NAMES},
    "convert --to pack -o out": _read_as("json"),
    **{
        f"solve -o out.{suffix}": lambda suffix=suffix: read(f"out.{suffix}")[0]
        for suffix in ("json", "txt", "pbm", "non", "xml")
    },
    "make -o out.json": lambda: read("out.json")[0],
    "make --keep -o out.json": lambda: read("out.json")[0],
    "make --to xml -o out": _read_as("xml"),
    "render -o out.html": _embedded_in_the_page,
    "cnf -o out": lambda: puzzle_in(Path("out").read_text()),
    "check --proof out": lambda: puzzle_in(Path("out/puzzle.cnf").read_text()),
}
DOORS_THAT_HOLD_EVERYTHING = ("--to json", "--to pack", "solve -o out.json", "html", "cnf", "proof")
# These start from no puzzle, or only print it on pages, which the last test here covers.
COMMANDS_WITHOUT_A_DOOR = {"generate", "scan", "book", "hint"}
WORDS_FOR_A_LOSS = {"hidden": ["hidden clues"], "given": ["given cells"]}


@pytest.mark.slow
@pytest.mark.parametrize("door", DOORS)
def test_a_puzzle_comes_back_equal_or_the_loss_is_named(cli, saved, door):
    command, *arguments = door.split()
    passed = 0
    for name, puzzle in ROWS.items():
        result = cli(command, saved(puzzle), *arguments)
        if result.exit_code:
            assert not any(words in door for words in DOORS_THAT_HOLD_EVERYTHING), name
            assert result.exit_code == 2, name
            assert re.search("cannot hold|holds (no|only)|has no goal", result.stderr), name
            continue
        passed += 1
        lost = lost_from(puzzle, DOORS[door]())
        if command in ("cnf", "check"):
            lost -= {"goal"}  # A formula is a question, and its comments never give the answer.
        assert _not_named(lost, puzzle, result.stderr) == set(), name
    assert passed


def _not_named(lost, puzzle, said):
    words = WORDS_FOR_A_LOSS | {"kind": [kind.label for kind in puzzle.kinds]}
    dropped = "".join(said.split("drops: ")[1:])
    return {name for name in lost if not any(word in dropped for word in words.get(name, [name]))}


def test_the_table_has_every_field_of_a_puzzle():
    the_puzzle_itself = {"shape", "clues", "palette", "clue_kind"}
    about_how_it_was_read = {
        "layout",
        "layout_doubt",
        "rival",
        "warning",
        "reading",
        "has_trusted_clues",
    }
    fields = {field.name for field in dataclasses.fields(Puzzle)}
    assert fields - the_puzzle_itself - about_how_it_was_read == set(FIELDS) - {"hidden"}


def test_the_table_has_every_kind_and_geometry():
    assert {type(puzzle.geometry) for puzzle in KINDS.values()} == set(Geometry.__subclasses__())
    assert {kind for puzzle in KINDS.values() for kind in puzzle.kinds} == set(Kind)


def test_the_table_has_every_command_that_writes():
    def writes(name):
        return any(option.name == "output" for option in commands.get_command(None, name).params)

    with_a_door = {door.split()[0] for door in DOORS}
    assert set(filter(writes, COMMANDS)) == with_a_door | COMMANDS_WITHOUT_A_DOOR


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_page_shows_all_that_a_player_or_an_author_needs(kind):
    def page(name, **options):
        return render_pages([Sheet(ROWS[name], solution_of(ROWS[name]))], "svg", **options)

    assert page(f"{kind}+given") != page(kind) != page(f"{kind}+hidden")
    everything = ROWS[f"{kind}+all"]
    for credit in everything.title, everything.author, everything.copyright:
        assert escape(credit).encode() in page(f"{kind}+all")
    if everything.reveal:
        assert page(f"{kind}+reveal", solved=True) != page(kind, solved=True)
