"""This is the heart of satgram: encode, solve, block, and solve again.

A puzzle is unique exactly if its formula becomes unsatisfiable once one solution is blocked. All
else in this package only finds solutions sooner, or spares the formula on easy puzzles.
"""

from collections.abc import Callable, Iterable, Iterator

from satgram.search.state import SearchState


def remaining_solutions(
    state: SearchState,
    known: Iterable[bytes],
    proved_otherwise: Callable[[int], bool] | None = None,
) -> Iterator[bytes]:
    """Yield each solution that is not among the `known` ones, until there is provably no other.

    In its pauses, the SAT solver asks whether that has been `proved_otherwise`, and stops if so.
    """
    formula = state.formula()  # Encode the clues as clauses over cell and start variables.
    for picture in known:
        formula.block(picture)
    while formula.solve(until=proved_otherwise):  # Ask the SAT solver for a model.
        picture = formula.picture()
        yield picture
        formula.block(picture)  # Add the clause "some cell differs from this picture".
