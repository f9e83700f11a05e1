from array import array
from typing import TypeAlias

Word: TypeAlias = int

Bytes: TypeAlias = bytearray
Ints: TypeAlias = array[int]
Longs: TypeAlias = array[int]
Words: TypeAlias = array[int]
Floats: TypeAlias = array[float]
Doubles: TypeAlias = array[float]

BITS: int
UNDECIDED: int
PLACES: int
