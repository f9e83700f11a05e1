"""Images on the command line."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from scenes import Style, drawn, photographed

from satgram import Puzzle, generate, read

[PUZZLE] = generate((10, 8), seed=3)


@pytest.fixture
def images(tmp_path):
    rows = [[clue[0] + 1, *clue[1:]] if at == 2 else clue for at, clue in enumerate(PUZZLE.rows)]
    misprinted = replace(Puzzle.from_clues(rows, PUZZLE.columns), goal=PUZZLE.goal)
    photographed(drawn(PUZZLE, Style(cell=40))).save(tmp_path / "photo.jpg")
    drawn(misprinted, Style()).save(tmp_path / "misprint.png")
    Image.radial_gradient("L").save(tmp_path / "fog.png")


pytestmark = pytest.mark.usefixtures("images")


def test_a_sure_reading(cli):
    result = cli("scan", "photo.jpg")
    [record] = result.records
    assert (result.exit_code, record["reading"], record["doubts"]) == (0, "sure", [])
    assert Puzzle.from_clues(record["rows"], record["columns"]).clues == PUZZLE.clues
    assert cli("scan", "photo.jpg", "-o", "a.non", "--overlay", "a.png").exit_code == 0
    assert read("a.non")[0].clues == PUZZLE.clues
    assert Image.open("a.png").width > 500


def test_exit_codes_and_a_folder(cli):
    assert cli("scan", "photo.jpg", "misprint.png").exit_code == 1
    result = cli("scan", ".", "--json")
    assert result.exit_code == 2
    outcomes = [record.get("reading") or record["verdict"] for record in result.records]
    assert outcomes == ["error", "doubtful", "sure"]
    assert all(
        set(doubt) == {"axis", "index", "read", "clue"} for doubt in result.records[1]["doubts"]
    )


@pytest.mark.parametrize("command", ["solve", "check", "hint", "count", "grade", "diagnose"])
def test_other_commands_take_an_image_and_never_say_no_to_a_doubtful_one(cli, command):
    sure = cli(command, "photo.jpg", "--json")
    assert (sure.exit_code, sure.stderr, sure.records[0]["reading"]) == (0, "", "sure")
    doubtful = cli(command, "misprint.png", "--json")
    assert (doubtful.exit_code, doubtful.records[0]["verdict"]) == (2, "error")
    assert "warning: the reading is doubtful" in doubtful.stderr
    assert "no solution" not in doubtful.output


def test_a_saved_doubtful_reading_stays_doubtful_and_can_be_mended(cli):
    assert cli("scan", "misprint.png", "-o", "a.json").exit_code == 1
    assert cli("solve", "a.json", "--json").records[0]["verdict"] == "error"
    assert cli("diagnose", "a.json", "--json").records[0]["fixes"]
    record = json.loads(Path("a.json").read_text()) | {"rows": PUZZLE.rows}
    mended = cli("check", "-", input=json.dumps(record))
    assert (mended.exit_code, 'remove "reading"' in mended.stderr) == (0, True)


@pytest.mark.parametrize("flag", ["--overlay", "--to=json -o"])
def test_the_image_is_never_overwritten(cli, flag):
    before = Path("misprint.png").read_bytes()
    assert cli("scan", "misprint.png", *flag.split(), "misprint.png").exit_code == 2
    assert Path("misprint.png").read_bytes() == before


def test_bad_images(cli):
    Path("cut.jpg").write_bytes(Path("photo.jpg").read_bytes()[:3000])
    Path("text.png").write_text("1 2 3")
    Image.new("1", (9000, 9000)).save("huge.png")
    Image.new("L", (4, 400)).save("thin.png")
    causes = {"cut.jpg": "damaged", "text.png": "not a PNG", "huge.png": "over the limit"}
    for name, cause in (causes | {"thin.png": "too small", "absent.png": "cannot read"}).items():
        result = cli("scan", name, "-o", "a.non")
        assert result.exit_code == 2
        assert f"{name}: " in result.stderr
        assert cause in result.stderr
    assert not Path("a.non").exists()


@pytest.mark.parametrize("command", ["scan", "solve"])
def test_without_the_extra_one_line_says_how_to_get_it(tmp_path, command):
    code = "import sys; sys.modules['cv2'] = None; from satgram import *; import satgram.cli as c"
    arguments = [sys.executable, "-c", f"{code}; c.main()", command, tmp_path / "photo.jpg"]
    result = subprocess.run(arguments, capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "satgram[scan]" in line) == (2, True)
