from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    """The folder of other people's puzzles and pictures, which is no part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "puzzles" / "expected.tsv").exists():
        pytest.skip("the third-party puzzles in ../shared are absent")
    return folder
