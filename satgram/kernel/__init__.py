"""The inner loops, which the install compiles with Cython if it finds a C compiler.

The other modules here cannot run uncompiled, so import them only if COMPILED is true. Without
them, line logic runs on Python's integers, beliefs run on NumPy, and there is no annealing.

They are built without bounds checks. So each checks its arguments while it still holds the GIL,
and the tests also run on a build that has the checks.
"""

import os
from importlib.machinery import EXTENSION_SUFFIXES

MODULES = ("lines", "blocks", "beliefs", "annealing")

COMPILED = not os.environ.get("SATGRAM_NO_KERNEL") and all(
    os.path.exists(os.path.join(os.path.dirname(__file__), name + EXTENSION_SUFFIXES[0]))
    for name in MODULES
)
