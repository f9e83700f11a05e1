"""Prints each dependency that a user gets, pinned to its lower bound."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["scan"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
