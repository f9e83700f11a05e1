"""What this processor can run. This module itself needs only the baseline instructions."""

from cython.cimports.satgram.kernel.bits import has_avx2
from cython.cimports.satgram.kernel.lanes import INSTRUCTIONS

BASELINE: str = INSTRUCTIONS.decode()
HAS_AVX2 = bool(has_avx2())
