from array import array
from typing import TypeAlias

Word: TypeAlias = int

Bytes: TypeAlias = bytearray
Shorts: TypeAlias = array[int]
Ints: TypeAlias = array[int]
Words: TypeAlias = array[int]
Floats: TypeAlias = array[float]
Doubles: TypeAlias = array[float]

BITS: int
UNDECIDED: int
