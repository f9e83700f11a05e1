import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from samples import AMBIGUOUS, COLOURED, ROOT, TINY
from slow_kinds import MAKERS, small_puzzle
from sprites import drawn_colours, ghost, sheet_of, sprite

from satgram import OutOfTimeError, Puzzle, SatgramError, check, grade, pack, parse, read

IMPOSSIBLE = Puzzle.from_clues([[2], []], [[2], []])
# This script loads a pack as a game would, and finds the colour of each cell by title.
LOADER = """
const levels = JSON.parse(require("fs").readFileSync("pack.json", "utf8"));
const cells = ({ goal, palette }) => [...goal.join("")].map((s) => (s === "." ? null : palette[s]));
console.log(JSON.stringify(levels.map((level) => [level.title, level.effort, cells(level)])));
"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_sheet_of_64_sprites_becomes_a_pack_that_javascript_loads(cli):
    sprites = [*map(sprite, range(63)), ghost()]
    sheet_of(sprites, 8).save("sheet.png")
    assert cli("make", "sheet.png", "--tile", "16x16", "--keep", "-o", "all.json").exit_code == 0
    assert len(Path("all.json").read_text().splitlines()) == 64
    assert cli("convert", "all.json", "--to", "pack", "-o", "pack.json").exit_code == 0
    loaded = json.loads(subprocess.check_output(["node", "-e", LOADER]))
    drawn = {f"sheet r{n // 8 + 1}c{n % 8 + 1}": drawn_colours(s) for n, s in enumerate(sprites)}
    assert {title: cells for title, _, cells in loaded} == drawn
    efforts = [effort for _, effort, _ in loaded]
    assert efforts == sorted(efforts) == [grade(puzzle).effort for puzzle in read("pack.json")]
    ambiguous = [p for p in read("pack.json") if check(replace(p, given=None)).verdict != "unique"]
    assert len(ambiguous) >= 8
    direct = cli("make", "sheet.png", "--tile", 16, "--keep", "--to", "pack")
    assert direct.stdout == Path("pack.json").read_text()


def test_each_level_has_its_solution_its_grade_and_a_whole_palette():
    [expert] = read(ROOT / "puzzles" / "expert.non")
    wrong_goal = replace(TINY, goal=TINY.picture(bytes(TINY.cell_count)))
    data = pack([replace(expert, goal=None), COLOURED, wrong_goal])
    levels = json.loads(data)
    for level, puzzle in zip(levels, parse(data), strict=True):
        assert check(puzzle).solutions == (puzzle.goal,)
        graded = grade(puzzle)
        assert (level["difficulty"], level["effort"]) == (graded.difficulty, graded.effort)
        assert set("".join(level["goal"])) <= level["palette"].keys()
    assert levels[-1]["difficulty"] == "expert"
    assert pack(parse(data)) == data


def test_the_library_names_an_unfit_puzzle():
    with pytest.raises(SatgramError, match=r'puzzle 2 "Two": it has multiple'):
        pack([TINY, replace(AMBIGUOUS, title="Two")])
    with pytest.raises(OutOfTimeError, match="puzzle 1"):
        pack([TINY], timeout=0)
    with pytest.raises(SatgramError, match="no puzzle"):
        pack([])


@pytest.mark.parametrize("output", [[], ["-o", "pack.json"]])
def test_every_unfit_puzzle_is_named_and_nothing_is_written(cli, saved, output):
    file = saved(AMBIGUOUS, TINY, IMPOSSIBLE)
    for arguments, status, causes in [
        ([file], 1, ["#1", "multiple solutions", "#3: it has no solution"]),
        ([ROOT / "puzzles" / "hard.non", "--timeout", 1e-9], 3, ["hard.non", "out of time"]),
        ([saved(TINY, name="good.json"), "absent.non"], 2, ["absent.non: cannot read"]),
    ]:
        result = cli("convert", *arguments, "--to", "pack", *output)
        assert (result.exit_code, result.stdout, Path("pack.json").exists()) == (status, "", False)
        assert all(cause in result.stderr for cause in [*causes, "was not written"])


def test_generate_writes_a_pack_that_may_be_rewritten_in_place(cli):
    cli("generate", 8, "--count", 5, "--seed", 1, "--to", "pack", "-o", "pack.json")
    before = Path("pack.json").read_text()
    assert len(json.loads(before)) == 5
    assert cli("convert", "pack.json", "--to", "pack", "-o", "pack.json").exit_code == 0
    assert Path("pack.json").read_text() == before


def test_a_pack_keeps_every_kind():
    puzzles = [small_puzzle(kind, seed) for kind in MAKERS for seed in range(8)]
    unique = [puzzle for puzzle in puzzles if len(check(puzzle).solutions) == 1]
    levels = parse(pack(unique).decode())
    assert {kind.label for level in levels for kind in level.kinds} >= {
        "blots",
        "triangles",
        "glued triangles",
        "a triddler",
    }
    assert {(one.shape, one.clues, one.palette) for one in levels} == {
        (one.shape, one.clues, one.palette) for one in unique
    }
