"""The inner loops, which the install compiles with Cython if it finds a C compiler.

The other modules here cannot run uncompiled, so import them only if COMPILED is true. Without
them, line logic runs on Python's integers, beliefs run on NumPy, and there is no annealing.

They are built without bounds checks. So each checks its arguments while it still holds the GIL,
and the tests also run on a build that has the checks.
"""

import os
from functools import cache
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import Any

SHARED = "_shared"  # Cython's own support code
MODULES = (
    *("clue_lists", "checker", "line", "masks", "probing", "steps"),
    *("blocks", "beliefs", "annealing", "processor"),
)
# On x86-64 these are compiled a second time, with this suffix to their names.
VECTORISED, AVX2_SUFFIX = ("beliefs", "annealing"), "_avx2"


def _is_built(name: str) -> bool:
    return os.path.exists(os.path.join(os.path.dirname(__file__), name + EXTENSION_SUFFIXES[0]))


COMPILED = not os.environ.get("SATGRAM_NO_KERNEL") and all(map(_is_built, (SHARED, *MODULES)))


@cache
def instruction_sets() -> dict[str, str]:
    """Those that are compiled and can run here, best first, each with its modules' suffix."""
    from satgram.kernel.processor import BASELINE, HAS_AVX2

    is_compiled = all(_is_built(name + AVX2_SUFFIX) for name in VECTORISED)
    if HAS_AVX2 and is_compiled and not os.environ.get("SATGRAM_NO_AVX2"):
        return {"AVX2": AVX2_SUFFIX, BASELINE: ""}
    return {BASELINE: ""}


def instructions_in_use() -> str:
    return next(iter(instruction_sets()))


def vectorised(name: str, instructions: str | None = None) -> Any:
    """One of the VECTORISED modules, as it was compiled for these instructions or the best."""
    suffix = instruction_sets()[instructions or instructions_in_use()]
    return import_module(f"{__name__}.{name}{suffix}")
