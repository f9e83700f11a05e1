"""This module is the command `convert`, which rewrites puzzles in another file format."""

import click

from satgram.cli import options
from satgram.cli.inputs import read_items, warn_of
from satgram.cli.output import Exit, complain, complain_of, status_of_error, worst_of
from satgram.cli.saving import save, save_pack, target_format
from satgram.model.errors import SatgramError
from satgram.model.puzzle import require_certain_layout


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
    puzzles, names, status = [], [], Exit.YES
    for item in read_items(files, index, format, given, timeout):
        try:
            puzzle = item.puzzle_or_raise()
            require_certain_layout(puzzle)
        except SatgramError as error:
            complain_of(item.placed(error))
            status = worst_of(status, status_of_error(error))
            continue
        warn_of(item)
        puzzles.append(puzzle)
        names.append(item.label)
    # The output may be one of the inputs, and must not be replaced by only some of its puzzles.
    if status and (output or target == "pack"):
        complain(f"{output or 'the pack'} was not written")
    elif target == "pack":
        save_pack(puzzles, output, names)
    elif puzzles:
        save(puzzles, output, target)
    return status
