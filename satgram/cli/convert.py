"""This module is the command `convert`, which rewrites puzzles in another file format."""

from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

import click

from satgram.cli import options
from satgram.cli.inputs import read_items, warn_of
from satgram.cli.output import Exit, complain, complain_of, status_of_error, worst_of
from satgram.cli.saving import save, save_pack, target_format, write_out
from satgram.formats.writing import serialize
from satgram.jobs.items import Item
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle, require_certain_layout

SPOOLED_BYTES = 2**23


@click.command("convert")
@options.files
@options.puzzle_output
@options.selection
@options.timeout
def command(
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    as_json: bool,
    index: int | None,
    format: str | None,
    given: str | None,
    timeout: float | None,
) -> int:
    """Rewrite puzzles in another format.

    It warns of what the target cannot hold, and refuses if the puzzle itself would change. A pack
    takes only unique puzzles, and gives each its goal, difficulty and effort.

    \b
    Examples:
      satgram convert puzzle.xml --to non
      satgram convert levels/ --to pack -o pack.json
    """
    target = target_format(output, to, as_json)
    if target is None:
        raise click.UsageError("Name the format with --to, or a file with -o.")
    statuses = {Exit.YES}
    items = _readable(read_items(files, index, format, given, timeout), statuses)
    # JSON lines wait in a file, so that a batch of any size can be converted to them.
    with SpooledTemporaryFile(SPOOLED_BYTES) as json_lines:
        puzzles, names = [], []
        for item, puzzle in items:
            if target == "json":
                json_lines.write(serialize([puzzle], target).data)
            else:
                puzzles.append(puzzle)
                names.append(item.label)
        status = worst_of(*statuses)
        # The output may be one of the inputs, and must not be replaced by only some of its puzzles.
        if status and (output or target == "pack"):
            complain(f"{output or 'the pack'} was not written")
        elif target == "pack":
            save_pack(puzzles, output, names)
        elif puzzles:
            save(puzzles, output, target)
        elif json_lines.tell():
            json_lines.seek(0)
            write_out(output, iter(partial(json_lines.read, SPOOLED_BYTES), b""))
    return status


def _readable(items: Iterable[Item], statuses: set[int]) -> Iterator[tuple[Item, Puzzle]]:
    """Yield each item that has a puzzle. Report the others, and add their exit codes to a set."""
    for item in items:
        try:
            puzzle = item.puzzle_or_raise()
            require_certain_layout(puzzle)
        except SatgramError as error:
            complain_of(item.placed(error))
            statuses.add(status_of_error(error))
        else:
            warn_of(item)
            yield item, puzzle
