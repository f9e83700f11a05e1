"""This module measures whether a misprint, a shadow or a false end of the grid misleads `scan`.

`python -m benchmark.scan_faults [FIRST_SEED]` runs it alone. The tests draw the same images.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from satgram import SatgramError, Scan, check, diagnose, scan

sys.path.append(str(Path(__file__).parents[2] / "tests" / "scanning"))

RENDERED = 100
UNSEEN_SEED = 7000  # The rules were tuned on lower seeds.


def misprints(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Scan rendered misprints, and yield a line of counts for each size of cell.

    A misprint passes `check` if its scan needs no confirming and is a unique puzzle.
    """
    from misprints import CELL_PIXELS, scene

    counters = {pixels: Counter(images=0, passes=0, corrected=0) for pixels in CELL_PIXELS}
    for seed in range(first_seed, first_seed + RENDERED):
        printed, line, image = scene(seed)
        counter = counters[CELL_PIXELS[seed % len(CELL_PIXELS)]]
        counter["images"] += 1
        if not (found := _scanned(image)):
            counter["refused"] += 1
            continue
        lines = [(fix.axis, fix.index) for fix in diagnose(found.as_read).fixes]
        counter["passes"] += not found.needs_confirming and check(found.puzzle).verdict == "unique"
        counter["corrected"] += found.reading == "corrected"
        counter["read as printed"] += found.as_read.clues == printed.clues
        counter["called a misprint"] += found.may_be_misprint
        counter["line named"] += line in lines
        counter["line named first"] += line in lines[:1]
    for pixels, counter in counters.items():
        yield _line(f"misprints, cells of {pixels} pixels", counter)


def shadows(first_seed: int = UNSEEN_SEED) -> str:
    """Scan empty grids under shadows, and report in how many a shadow was read as a mark."""
    from shade import scene

    counter = Counter(images=RENDERED)
    for seed in range(first_seed, first_seed + RENDERED):
        found = _scanned(scene(seed).image)
        counter["refused"] += not found
        counter["with a mark"] += bool(found and set("".join(found.marks.rows())) != {"?"})
    return _line("empty grids under shadows", counter)


def false_ends(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Scan grids that seem to end in the wrong place, and yield a line of counts for each cause.

    Empty lines are cropped or covered exactly on a ruled line, or buttons look like one more line.
    """
    from false_ends import FAULTS, fault_of, scene

    counters = {fault: Counter(images=0) for fault in FAULTS}
    for seed in range(first_seed, first_seed + RENDERED):
        puzzle, image = scene(seed)
        found, counter = _scanned(image), counters[fault_of(seed)]
        is_wrong = found is not None and found.puzzle.clues != puzzle.clues
        counter["images"] += 1
        counter["wrong"] += is_wrong
        counter["wrong and sure"] += bool(is_wrong and found and found.reading == "sure")
    for fault, counter in counters.items():
        yield _line(fault.__name__, counter)


def faults(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    yield from misprints(first_seed)
    yield shadows(first_seed)
    yield from false_ends(first_seed)


def _scanned(image: Image.Image) -> Scan | None:
    try:
        return scan(image)
    except SatgramError:
        return None


def _line(name: str, counter: Counter[str]) -> str:
    return f"{name}: {', '.join(f'{what} {count}' for what, count in counter.items())}"


if __name__ == "__main__":
    print(*faults(*map(int, sys.argv[1:])), sep="\n")
