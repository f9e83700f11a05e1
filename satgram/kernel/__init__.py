"""This package holds the inner loops, which the install compiles if it finds a C compiler.

Each of these modules is the compiled twin of plain Python elsewhere. Read the twin first, since it
does the same job in fewer words.

    line.py        solves one line, as `logic/line.py`, `patterns.py` and `tallies.py` do.
    masks.py       holds a grid and applies line logic to it, as `logic/masks.py` does.
    probing.py     tries colours in those masks, as `logic/probing.py` does.
    steps.py       counts a player's steps, as `analysis/human/line_steps.py` does.
    supposer.py    follows suppositions, as `analysis/human/stalls/supposer.py` does.
    beliefs.py     propagates beliefs, as `search/beliefs.py` does.
    checker.py     tests pictures and totals, as `satgram/checker.py` does.
    clue_lists.py  builds clues from lists and text, as `satgram/clue_lists.py` does.

`annealing.py` looks for a solution by local search, and its only twin is in the tests. `weights.py`
guesses a proof of uniqueness, which `search/weights.py` checks. They and `beliefs.py` work on the
flat arrays that `blocks.py` builds. `processor.py` says which vector instructions can run here.
The `.pxd` and `.h` files declare what the modules share.

The modules are written in Cython's pure-Python mode, but they cannot run uncompiled, so import them
only if COMPILED is true. Without them, line logic runs on Python's integers, beliefs run on NumPy,
and the search neither probes nor anneals.

They are built without bounds checks. So each module checks its arguments while it still holds the
GIL, and the tests also run on a build that has the checks.
"""

import os
from functools import cache
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # The build runs this file by itself.
    from satgram.model.clue_kind import ClueKind

SHARED = "_shared"  # This module holds Cython's own support code.
MODULES = (
    *("clue_lists", "checker", "line", "masks", "probing", "steps", "supposer"),
    *("blocks", "beliefs", "annealing", "weights", "processor"),
)
# On x86-64 these modules are compiled a second time, for AVX2, with this suffix to their names.
VECTORISED, AVX2_SUFFIX = ("beliefs", "annealing"), "_avx2"


def _is_built(name: str) -> bool:
    return os.path.exists(os.path.join(os.path.dirname(__file__), name + EXTENSION_SUFFIXES[0]))


COMPILED = not os.environ.get("SATGRAM_NO_KERNEL") and all(map(_is_built, (SHARED, *MODULES)))


def serves(kind: "ClueKind") -> bool:
    """Say whether the kernel is there, and can solve and check lines with this kind of clue."""
    return COMPILED and kind.name in ("plain", "blots", "glued", "counts")


@cache
def instruction_sets() -> dict[str, str]:
    """Return the instruction sets that the kernel was compiled for and this processor can run.

    The best comes first, and each maps to the suffix in the names of its modules.
    """
    from satgram.kernel.processor import BASELINE, HAS_AVX2

    is_compiled = all(_is_built(name + AVX2_SUFFIX) for name in VECTORISED)
    if HAS_AVX2 and is_compiled and not os.environ.get("SATGRAM_NO_AVX2"):
        return {"AVX2": AVX2_SUFFIX, BASELINE: ""}
    return {BASELINE: ""}


def instructions_in_use() -> str:
    """Return the name of the best instruction set that the kernel can use here, such as "AVX2"."""
    return next(iter(instruction_sets()))


def vectorised(name: str, instructions: str | None = None) -> Any:
    """Import and return one of the VECTORISED modules, as it was compiled for an instruction set.

    Without `instructions`, the best set that can run here is taken.
    """
    suffix = instruction_sets()[instructions or instructions_in_use()]
    return import_module(f"{__name__}.{name}{suffix}")
