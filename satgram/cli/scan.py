"""This module is the command `scan`, which reads puzzles from photographs and screenshots."""

import os
from dataclasses import replace
from functools import partial

import click

from satgram.cli import options
from satgram.cli.inputs import IMAGES, bytes_of, files_in
from satgram.cli.output import (
    Exit,
    complain_of,
    json_line,
    note,
    status_of_error,
    suffix_of,
    with_flags,
    worst_of,
)
from satgram.cli.saving import save, target_format, write_out, write_stacked
from satgram.jobs import records
from satgram.jobs.outcome import outcome_of
from satgram.model.errors import SatgramError
from satgram.model.picture import size_text
from satgram.model.puzzle import Puzzle
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.scan import DEFAULT_BUDGET, scan


@click.command("scan", epilog=f"Without --timeout it stops after {DEFAULT_BUDGET:g} seconds.")
@options.file_arguments("images", "IMAGE...")
@click.option("--overlay", type=options.PATH, metavar="PNG", help="Draw the reading on the image.")
@options.puzzle_output
@options.timeout
def command(
    images: tuple[str, ...],
    overlay: str | None,
    to: str | None,
    output: str | None,
    as_json: bool,
    timeout: float | None,
) -> int:
    """Read the clues and marks in photographs and screenshots.

    The exit code is 0 if the reading is sure, 1 if it was corrected or is doubtful, and 2 if no
    puzzle was found. `solve`, `check` and `hint` also take an image directly.

    \b
    Example:
      satgram scan photo.jpg -o puzzle.non --overlay reading.png
    """
    output = None if output == "-" else output
    format = target_format(output, to, as_json) or "json"
    if overlay and suffix_of(overlay) != "png":
        raise SatgramError("the name of an overlay must end in .png", source=overlay)
    prints_records = format == "json" and output is None
    puzzles: list[Puzzle] = []
    lines, overlays, statuses = [], [], []
    for path in [path for image in images for path in _paths(image)]:
        found, seconds, _ = outcome_of(partial(_scan_file, path, timeout))
        if isinstance(found, SatgramError):
            found.source = path
            complain_of(found)
            statuses.append(status_of_error(found))
            line = json_line(records.of_file_error(path, found, seconds), found)
        else:
            _describe(path, found)
            statuses.append(Exit.YES if found.reading is Reading.SURE else Exit.NO)
            line = json_line({**records.of_scan(found), "source": path})
            puzzles.append(_with_marks(found))
            lines.append(f"{line}\n".encode())
            if overlay:
                overlays.append(found.overlay())
        if prints_records:
            write_out(None, [f"{line}\n".encode()])
    if puzzles and format != "json":
        save(puzzles, output, format)
    elif puzzles and output:
        write_out(output, lines)
    if overlay and overlays:
        write_stacked(overlay, overlays)
    return worst_of(*statuses)


def _paths(image: str) -> list[str]:
    if not os.path.isdir(image):
        return [image]
    if paths := [path for path in files_in(image, ()) if path.lower().endswith(IMAGES)]:
        return paths
    raise SatgramError("the folder holds no images", source=image)


def _scan_file(path: str, timeout: float | None) -> Scan:
    return scan(bytes_of(path), timeout=timeout)


def _with_marks(found: Scan) -> Puzzle:
    """Return a scan's puzzle with any marks, so that a format which drops them can say so."""
    has_marks = not found.marks.is_all_undecided
    return replace(found.puzzle, marks=found.marks) if has_marks else found.puzzle


def _describe(path: str, found: Scan) -> None:
    why = f": {with_flags(found.message)}" if found.message else ""
    note(f"{path}: {size_text(found.puzzle.shape)}, {found.reading}{why}")
    for doubt in found.doubts:
        note(f"  {doubt}")
