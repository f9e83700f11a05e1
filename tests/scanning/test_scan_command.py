"""These tests give images to the commands."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image
from samples import ROOT
from scenes import Style, drawn, photographed

from satgram import Doubt, Puzzle, Reading, generate, read, scan

[PUZZLE] = generate((10, 8), seed=3)


@pytest.fixture
def images(tmp_path):
    rows = [[clue[0] + 1, *clue[1:]] if at == 2 else clue for at, clue in enumerate(PUZZLE.rows)]
    misprinted = replace(Puzzle.from_clues(rows, PUZZLE.columns), goal=PUZZLE.goal)
    photographed(drawn(PUZZLE, Style(cell=40))).save(tmp_path / "photo.jpg")
    drawn(misprinted, Style()).save(tmp_path / "misprint.png")
    Image.radial_gradient("L").save(tmp_path / "fog.png")


pytestmark = pytest.mark.usefixtures("images")


@pytest.mark.slow
def test_a_sure_reading(cli):
    result = cli("scan", "photo.jpg")
    [record] = result.records
    assert (result.exit_code, record["reading"], record["doubts"]) == (0, "sure", [])
    assert Puzzle.from_clues(record["rows"], record["columns"]).clues == PUZZLE.clues
    assert cli("scan", "photo.jpg", "-o", "a.non", "--overlay", "a.png").exit_code == 0
    assert read("a.non")[0].clues == PUZZLE.clues
    assert Image.open("a.png").width > 500


@pytest.mark.slow
def test_exit_codes_and_a_folder(cli):
    assert cli("scan", "photo.jpg", "misprint.png").exit_code == 1
    result = cli("scan", ".", "--json")
    assert result.exit_code == 2
    outcomes = [record.get("reading") or record["verdict"] for record in result.records]
    assert outcomes == ["error", "doubtful", "sure"]
    assert all(
        set(doubt) == {"axis", "index", "read", "clue"} for doubt in result.records[1]["doubts"]
    )


JUDGING = ["check", "count", "grade", "cnf -o out", "convert -o out.non", "render -o out.svg"]
JUDGING += ["book -o out.pdf", "convert --to pack -o out", "check --proof out"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "check", "hint", "count", "grade", "diagnose"])
def test_other_commands_take_a_sure_image(cli, command):
    sure = cli(command, "photo.jpg", "--json")
    assert (sure.exit_code, sure.stderr, sure.records[0]["reading"]) == (0, "", "sure")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "check", "hint", "count", "grade"])
def test_a_doubtful_image_never_has_no_solution(cli, command):
    doubtful = cli(command, "misprint.png", "--json")
    [record] = doubtful.records
    assert (doubtful.exit_code, record["verdict"], record["reading"]) == (2, "error", "doubtful")
    assert "warning: the reading is doubtful" in doubtful.stderr


@pytest.mark.slow
def test_a_misprint_is_diagnosed_as_it_was_read(cli):
    result = cli("diagnose", "misprint.png", "--json")
    best = result.records[0]["fixes"][0]
    assert (result.exit_code, best["index"], best["clue"]) == (1, 3, PUZZLE.rows[2])


@pytest.fixture(params=["photo.jpg", "saved.json"])
def corrected(request, cli, monkeypatch):
    """Return the name of an image, or of its saved scan, in which row 1 had to be corrected."""
    sure = scan("photo.jpg")
    clue = tuple(PUZZLE.rows[0])
    found = replace(
        sure,
        puzzle=replace(sure.puzzle, reading="corrected"),
        reading=Reading.CORRECTED,
        doubts=(Doubt("row", 1, (*clue, 1), clue),),
        message="the solver changed 1 line",
        needs_confirming=True,
    )
    # A module that was first imported after a patch would keep the patch for good.
    for module in [import_module(name) for name in ("satgram.scanning.scan", "satgram.cli.scan")]:
        monkeypatch.setattr(module, "scan", lambda *_, **__: found)
    assert cli("scan", "photo.jpg", "-o", "saved.json").exit_code == 1
    return request.param


@pytest.mark.slow
def test_a_changed_clue_is_refused_by_all_that_judge_or_store(cli, corrected):
    for line in JUDGING:
        command, *arguments = line.split()
        result = cli(command, corrected, *arguments)
        assert (result.exit_code, result.stdout) == (2, ""), line
        assert '"reading"' in result.stderr
        assert not any(path.is_file() for path in Path().glob("out*"))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "hint"])
def test_an_answer_is_headed_by_the_changed_clues(cli, corrected, command):
    result = cli(command, corrected)
    heading, *answer = result.stdout.splitlines()
    assert (result.exit_code, "row 1" in heading, "#" in "".join(answer)) == (1, True, True)


@pytest.mark.slow
def test_a_saved_doubtful_reading_stays_doubtful_until_it_is_confirmed(cli):
    assert cli("scan", "misprint.png", "-o", "a.json").exit_code == 1
    assert cli("solve", "a.json", "--json").records[0]["verdict"] == "error"
    assert cli("diagnose", "a.json", "--json").records[0]["fixes"]
    record = json.loads(Path("a.json").read_text()) | {"rows": PUZZLE.rows}
    mended = cli("check", "-", input=json.dumps(record))
    assert (mended.exit_code, 'remove "reading"' in mended.stderr) == (2, True)
    del record["reading"]
    assert cli("check", "-", input=json.dumps(record)).exit_code == 0


@pytest.mark.slow
def test_a_doubt_about_empty_lines_alone_is_said_and_stops_nothing(cli):
    shutil.copy(ROOT / "tests" / "data" / "scans" / "crop.png", "crop.png")
    assert cli("scan", "crop.png", "-o", "scanned.json").exit_code == 1
    assert cli("convert", "crop.png", "-o", "converted.json").exit_code == 0
    assert "only empty lines" in cli("check", "crop.png").stderr
    for name in "crop.png", "scanned.json", "converted.json":
        [record] = cli("check", name, "--json").records
        assert (record["verdict"], record["reading"]) == ("unique", "doubtful")
        assert record["warning"]


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("command", ["scan", "solve"])
def test_without_the_extra_one_line_says_how_to_get_it(tmp_path, command):
    code = "import sys; sys.modules['cv2'] = None; from satgram import *; import satgram.cli as c"
    arguments = [sys.executable, "-c", f"{code}; c.main()", command, tmp_path / "photo.jpg"]
    result = subprocess.run(arguments, capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "satgram[scan]" in line) == (2, True)
