"""These tests send requests to the routes of a running studio, without a browser."""

import io
import json
import os
import signal
import time
import zipfile
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from samples import AMBIGUOUS, BOX, CASES, ENDLESS, ROOT, TINY
from serving import running

from satgram import Puzzle, check, read
from satgram.formats.json.native import to_json
from satgram.web.operations import OPERATIONS

DIAGONAL = to_json(Puzzle.from_picture(["#.", ".#"]))


@pytest.fixture(scope="module")
def studio():
    with running(ROOT / "puzzles" / "heart.non", ROOT / "puzzles" / "box.json") as served:
        yield served


def workers_of(studio):
    tasks = Path(f"/proc/{studio.process.pid}/task")
    if not tasks.exists():
        pytest.skip("needs /proc")
    children = [pid for file in tasks.glob("*/children") for pid in file.read_text().split()]
    return {
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ((CASES / "deep.json").read_text(), "nested"),
        ("[" + "{}," * 10_000_000 + "{}]", "lists and objects"),
    ],
    ids=["deep", "wide"],
)
def test_a_request_past_the_limits_of_json(studio, body, cause):
    answer = studio.send("/api/assess", body)
    assert (answer.status, cause in json.loads(answer.body)["error"]) == (400, True)


def test_the_page_and_the_library(studio):
    page = studio.send("/")
    assert studio.address.startswith("http://127.0.0.1:")
    assert (page.status, b"satgram studio" in page.body) == (200, True)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    heart, box = json.loads(studio.send("/api/library").body)["opened"]
    assert (heart["puzzle"]["title"], box["puzzle"]["depth"]) == ("Heart", 4)


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/", None, {"Host": "elsewhere.invalid"}, 403),
        ("/api/library", None, {"Host": "127.0.0.1:1"}, 403),
        ("/api/assess", "{}", {"Origin": "http://elsewhere.invalid"}, 403),
        ("/api/assess", "{}", {"Origin": "null"}, 403),
        ("/api/assess", "{}", {"Content-Type": "text/plain"}, 415),
        ("/api/assess", "[", {}, 400),
        ("/api/assess", "[" * 100_000, {}, 400),
        ("/api/assess", '{"seconds": 9999}', {}, 400),
        ("/api/assess", " " * (2**25 + 1), {}, 413),
        ("/api/nothing", "{}", {}, 404),
        ("/../app.py", None, {}, 404),
        ("/%2e%2e/gallery.jsonl", None, {}, 404),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(studio, path, body, headers, status):
    response = studio.send(path, body, headers)
    assert (response.status, "error" in json.loads(response.body)) == (status, True)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_bad_fields_get_a_message(studio, operation):
    names = ("puzzle", "data", "size", "format", "marks", "lock", "symmetry", "theme", "colors")
    for value in (-1, "?", [[]], {"rows": 1}):
        for good in ({}, {"puzzle": DIAGONAL}):
            status, answer = studio.ask(operation, **dict.fromkeys(names, value) | good)
            assert (status, bool(answer.get("error"))) in ((400, True), (200, False))
            assert status == 400 or good


def test_a_request_cannot_name_a_file(studio):
    name = b64encode(str(ROOT / "puzzles" / "teapot.non").encode()).decode()
    assert "error" in studio.ask("read", data=name)[1]["puzzles"][0]
    assert studio.ask("trace", data=name)[0] == 400


@pytest.mark.slow
def test_verdicts(studio):
    unique = studio.ask("assess", puzzle=to_json(TINY))[1]
    assert (unique["verdict"], unique["difficulty"], unique["stalled"]) == ("unique", "easy", [])
    assert len(studio.ask("where", puzzle=to_json(AMBIGUOUS))[1]["varying"]) == 4
    assert studio.ask("assess", puzzle=to_json(ENDLESS), seconds=1)[1]["verdict"] == "timeout"
    assert studio.ask("assess", puzzle=to_json(BOX))[1]["verdict"] == check(BOX).verdict
    assert "cannot take a 3D puzzle" in studio.ask("repair", puzzle=to_json(BOX))[1]["error"]


def test_a_correction_carries_its_puzzle(studio):
    [typo], [sailboat] = (read(ROOT / "puzzles" / f"{name}.non") for name in ("typo", "sailboat"))
    assert (
        studio.ask("diagnose", puzzle=to_json(typo))[1]["fixes"][0]["puzzle"]["rows"]
        == sailboat.rows
    )


def test_repair_respects_locks(studio):
    assert studio.ask("repair", puzzle=DIAGONAL, lock=["##", ".#"])[1]["changed"] == [[2, 1]]
    assert "locked" in studio.ask("repair", puzzle=DIAGONAL, lock=["##", "##"])[1]["error"]


def test_exports(studio):
    def exported(format):
        return b64decode(studio.ask("export", puzzle=to_json(TINY), format=format)[1]["data"])

    starts = {"pdf": b"%PDF", "png": b"\x89PNG", "html": b"<!doctype", "cnf": b"c ", "nin": b"4 3"}
    assert all(exported(format).startswith(start) for format, start in starts.items())
    assert "proof.drat" in zipfile.ZipFile(io.BytesIO(exported("proof"))).namelist()


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "html", "non", "xml"])
def test_an_export_whose_title_has_a_lone_surrogate(studio, format):
    status, answer = studio.ask(
        "export", puzzle=to_json(TINY) | {"title": "a\ud800"}, format=format
    )
    assert (status, bool(answer["data"])) == (200, True)


@pytest.mark.slow
def test_a_solver_that_dies_leaves_the_server_running(studio):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(studio.ask, "assess", puzzle=to_json(ENDLESS), seconds=50)
        time.sleep(1)
        for worker in workers_of(studio):
            os.kill(worker, signal.SIGKILL)
        assert "died" in answer.result()[1]["error"]
    assert studio.ask("assess", puzzle=to_json(TINY))[1]["verdict"] == "unique"


@pytest.mark.slow
def test_hanging_up_ends_the_work(studio):
    for _ in range(2):  # Two endless requests would occupy every worker.
        connection = studio.connect()
        body = json.dumps({"puzzle": to_json(ENDLESS), "seconds": 120})
        connection.request("POST", "/api/assess", body, {"Content-Type": "application/json"})
        time.sleep(0.7)
        connection.close()
    assert studio.ask("assess", puzzle=to_json(TINY))[1]["verdict"] == "unique"


def test_a_port_that_is_taken(cli, studio):
    result = cli("studio", "--no-browser", "--port", studio.port)
    assert (result.exit_code, "cannot listen" in result.stderr) == (2, True)
