"""Writing puzzles, for the commands that make or convert them."""

from collections.abc import Sequence

from satgram.cli.output import complain, write_out
from satgram.formats import format_of_suffix, serialize
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle


def target_format(output: str | None, to: str | None, as_json: bool = False) -> str | None:
    """The format that --to or the output's suffix names; None if neither was given."""
    if as_json:
        if (to or format_of_suffix(output or "")) not in (None, "json"):
            raise SatgramError("--json contradicts the format that --to or -o names")
        return "json"
    if to or output in (None, "-"):
        return to
    if format := format_of_suffix(output or ""):
        return format
    raise SatgramError("the suffix names no puzzle format; add --to FORMAT", source=output)


def save(puzzles: Sequence[Puzzle], output: str | None, format: str) -> None:
    written = serialize(puzzles, format)
    write_out(output, [written.data])
    if written.dropped:
        complain(f"warning: {format} cannot hold, and drops: {', '.join(written.dropped)}")
