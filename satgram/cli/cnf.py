import click

from satgram.analysis.exchange import encode
from satgram.cli import options
from satgram.cli.inputs import bytes_of, grid_for, only_puzzle
from satgram.cli.output import complain
from satgram.cli.saving import write_out
from satgram.model.checker import fault_in
from satgram.model.errors import SatgramError
from satgram.sat.encodings import ENCODINGS


@click.command("cnf")
@options.one_file
@click.option(
    "--encoding", type=click.Choice(list(ENCODINGS)), default="order", help="Default: order."
)
@click.option("--exclude", type=options.PATH, metavar="GRID", help="Block this solution.")
@options.output("Write the CNF to this file.")
@options.selection
@options.encoding
def command(
    file: str,
    encoding: str,
    exclude: str | None,
    output: str | None,
    no_presolve: bool,
    max_clauses: int,
    index: int | None,
    format: str | None,
    given: str | None,
) -> None:
    """Write a puzzle as DIMACS CNF.

    Its models are the puzzle's solutions, one to one.

    \b
    Example:
      satgram cnf puzzle.non -o puzzle.cnf
    """
    item, puzzle = only_puzzle(file, index, format, given)
    blocked = None if exclude is None else grid_for(puzzle, bytes_of(exclude), exclude)
    try:
        cnf = encode(
            puzzle,
            encoding=encoding,
            exclude=blocked,
            presolve=not no_presolve,
            max_clauses=max_clauses,
        )
    except SatgramError as error:
        raise SatgramError(item.explain(error)) from None
    if blocked and (fault := fault_in(puzzle, blocked.cells)):
        complain(f"{exclude}: warning: this is not a solution, so nothing is excluded: {fault}")
    write_out(output, map(str.encode, cnf.lines()))
