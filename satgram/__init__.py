"""A nonogram solver, checker and generator built on SAT. Only `__all__` is public.

Every function that searches takes these options, by keyword:

timeout      seconds; by default there is no limit
seed         varies the search, and picks what is generated; 0 by default
backend      the SAT solver: "cadical" (the default), "glucose" or "minisat"
encoding     "order" (the default), "direct" or "automaton"
presolve     False skips line logic, probing and annealing, so that SAT gets the whole grid
max_clauses  a larger formula is refused; ten million by default
stats        a `Stats()` to fill in with what the search cost

`solve`, `solutions`, `check` and `count` also take a `solver_command`, such as "kissat -q {}".
"""

from typing import Any

import lazy_loader

from satgram.model import hooks as _hooks

__version__ = "0.1.0"

# The names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _svg_of(shown: Any) -> str | None:
    from satgram.render.notebook import svg_of

    return svg_of(shown)


def _clues_from_json(*arguments: Any) -> Any:
    from satgram.clue_lists import clues_from_json

    return clues_from_json(*arguments)


_hooks.svg_of, _hooks.clues_from_json = _svg_of, _clues_from_json
