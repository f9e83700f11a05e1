"""This module writes puzzles as one HTML file, which plays offline on the studio's own board."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from satgram.formats.json.native import to_json
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls
from satgram.render.document import Sheet

STATIC = Path(__file__).with_name("static")
_ENTRY = "offline.js"
_STYLES = ("base.css", "workbench.css", "shelf.css")
_IMPORT = r'from "(\.[\w./-]+\.js)"'


def playable_page(sheets: Sequence[Sheet | Puzzle], title: str = "Nonograms") -> bytes:
    """Return the bytes of one HTML file in which the puzzles can be played offline.

    If a sheet has a difficulty, its solution is taken to be the only one, and the page checks the
    player's marks against it.
    """
    natives = []
    for sheet in sheets:
        puzzle, solution, difficulty = Sheet(sheet) if isinstance(sheet, Puzzle) else sheet
        only_solution = solution if difficulty else None
        natives.append(to_json(replace(puzzle, goal=only_solution)) | {"difficulty": difficulty})
    if not natives:
        raise SatgramError("there are no puzzles to draw")
    return _html(natives, title)


def _html(puzzles: Sequence[dict[str, Any]], title: str) -> bytes:
    """Return the page that holds these native JSON puzzles, with all its styles and scripts."""
    style = "".join((STATIC / "styles" / name).read_text("utf-8") for name in _STYLES)
    import_map = json.dumps({"imports": _modules(_ENTRY, {})})
    start = f'import "{_ENTRY}";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src data: {_hash(import_map)} {_hash(start)}"
    )
    # With no "<" in it, no title can close the element that holds it.
    data = json.dumps(puzzles).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(without_controls(title))}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<script type="application/json" id="puzzles">{data}</script>
<script type="importmap">{import_map}</script>
<script type="module">{start}</script>
<div id="notices" role="alert"></div>
<main id="screen"><noscript>This page needs JavaScript.</noscript></main>
</html>
""".encode()


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add a JavaScript module and all that it imports to `found` as data URLs, and return that.

    A data URL cannot import by a relative path, so each import is rewritten to a full name.
    """

    def full_name(imported: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))

    if name not in found:
        source = (STATIC / name).read_text("utf-8")
        by_name = re.sub(_IMPORT, lambda match: f'from "{full_name(match[1])}"', source).encode()
        found[name] = f"data:text/javascript;base64,{b64encode(by_name).decode()}"
        for imported in re.findall(_IMPORT, source):
            _modules(full_name(imported), found)
    return found


def _hash(text: str) -> str:
    """Return the hash by which a Content-Security-Policy allows an inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
