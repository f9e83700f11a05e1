"""This module holds the limits on input. docs/formats.md repeats them, and a test compares both."""

from functools import lru_cache
from math import prod

from satgram.model.errors import LimitError, SatgramError

MAX_SIDE = 2_000
MAX_CELLS = 4_000_000
MAX_LINES = 100_000
MAX_LINE_CHARACTERS = 10_000_000  # The largest puzzle's goal or clues take fewer.
MAX_INKS = 64
MAX_DIGITS = 9  # A length of so many digits still fits every integer type.
MAX_FILE_BYTES = 64 * 2**20  # This limits a puzzle in a batch, or any other file, once unpacked.
MAX_BATCH_BYTES = 16 * 2**30  # A batch is JSON or XML, and is read a puzzle at a time.
MAX_GZIP_RATIO = 256  # This holds past MAX_FILE_BYTES. Real puzzles shrink to a tenth or so.
MAX_NESTING = 32
MAX_IMAGE_PIXELS = 64_000_000
MAX_DRAWN_CELLS = 1_000_000
MAX_MODEL_SIDE = 256  # A .vox scene may be as large as one of its models can be.
MAX_MODEL_CUBES = 32_768  # This limits a puzzle made from a model, or with count clues.
MAX_MODEL_CHUNKS = 20_000
DEFAULT_MAX_CLAUSES = 10_000_000


@lru_cache(maxsize=256)
def check_shape(shape: tuple[int, ...]) -> None:
    """Refuse a grid's size that is over the limits, before anything is allocated for it."""
    if len(shape) not in (2, 3):
        raise SatgramError(f"a puzzle has two or three axes, not {len(shape)}")
    size = "x".join(map(str, shape))
    if min(shape) < 1:
        raise SatgramError(f"the size is {size}, but every side needs at least one cell")
    if max(shape) > MAX_SIDE:
        raise LimitError(f"the size {size} is over the limit of {MAX_SIDE:,} cells a side")
    if prod(shape) > MAX_CELLS:
        raise LimitError(f"the size {size} is over the limit of {MAX_CELLS:,} cells")
    if sum(prod(shape) // side for side in shape) > MAX_LINES:
        raise LimitError(f"the size {size} is over the limit of {MAX_LINES:,} lines")


def check_model_shape(shape: tuple[int, ...], advice: str = "") -> None:
    if prod(shape) > MAX_MODEL_CUBES or max(shape) > MAX_MODEL_SIDE:
        raise LimitError(
            f"a block of {'x'.join(map(str, shape))} is over the limit of {MAX_MODEL_CUBES:,} "
            f"cubes, or {MAX_MODEL_SIDE} a side{advice}"
        )
    check_shape(shape)


def check_blocks(blocks: int) -> None:
    if blocks > MAX_SIDE:
        raise LimitError(f"a clue is over the limit of {MAX_SIDE:,} blocks")


def check_inks(inks: int) -> None:
    if inks > MAX_INKS:
        raise LimitError(f"{inks} inks are over the limit of {MAX_INKS}")
