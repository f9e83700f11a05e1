"""This module says which vector instructions the processor can run.

It needs only the baseline instructions itself, so it is safe to import on any processor.
"""

from cython.cimports.satgram.kernel.bits import has_avx2
from cython.cimports.satgram.kernel.lanes import INSTRUCTIONS

BASELINE: str = INSTRUCTIONS.decode()
HAS_AVX2 = bool(has_avx2())
