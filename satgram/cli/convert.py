import click

from satgram.cli import options
from satgram.cli.inputs import read_items, warn_of
from satgram.cli.output import Exit, complain, complain_of
from satgram.cli.saving import save, target_format
from satgram.model.errors import SatgramError


@click.command("convert")
@options.files
@options.to
@options.output("Write to this file; its suffix can stand for --to.")
@options.as_json
@options.selection
def command(
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    as_json: bool,
    index: int | None,
    format: str | None,
    given: str | None,
) -> int:
    """Rewrite puzzles in another format.

    It warns of what the target cannot hold, and refuses if the puzzle itself would change.

    \b
    Example:
      satgram convert puzzle.xml --to non
    """
    target = target_format(output, to, as_json)
    if target is None:
        raise click.UsageError("Name the format with --to, or a file with -o.")
    puzzles, status = [], Exit.YES
    for item in read_items(files, index, format, given):
        if isinstance(item.puzzle, SatgramError):
            complain_of(item.placed(item.puzzle))
            status = Exit.BAD_INPUT
            continue
        warn_of(item)
        puzzles.append(item.puzzle)
    # The output may be one of the inputs, and must not be replaced by only some of its puzzles.
    if status and output:
        complain(f"{output} was not written")
    elif puzzles:
        save(puzzles, output, target)
    return status
