import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from satgram import serialize
from satgram.cli import cli as commands

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test that drives a browser as slow."""
    for item in items:
        if {"browser", "person"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test that needs resvg where Windows cannot load it, as under Wine 8."""
    try:
        return (yield)
    except ImportError as error:
        if "DLL load failed while importing resvg_py" not in str(error):
            raise
        pytest.skip("this system cannot load resvg, which draws the themes")


@pytest.fixture
def shared():
    """The folder of other people's puzzles and pictures, which is no part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "puzzles" / "expected.tsv").exists():
        pytest.skip("the third-party puzzles in ../shared are absent")
    return folder


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. `records` is its JSON output."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None):
        result = CliRunner().invoke(
            commands, list(map(str, arguments)), input, catch_exceptions=False
        )
        lines = result.stdout.splitlines()
        result.records = [json.loads(line) for line in lines if line.startswith("{")]
        return result

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes puzzles to a native file and returns its path."""

    def save(*puzzles, name="puzzle.json"):
        (tmp_path / name).write_bytes(serialize(puzzles, "json").data)
        return tmp_path / name

    return save
