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
    """A misprint passes `check` if its scan needs no confirming and is a unique puzzle."""
    from misprints import CELL_PIXELS, scene

    tallies = {pixels: Counter(images=0, passes=0, corrected=0) for pixels in CELL_PIXELS}
    for seed in range(first_seed, first_seed + RENDERED):
        printed, line, image = scene(seed)
        tally = tallies[CELL_PIXELS[seed % len(CELL_PIXELS)]]
        tally["images"] += 1
        if not (found := _scanned(image)):
            tally["refused"] += 1
            continue
        lines = [(fix.axis, fix.index) for fix in diagnose(found.as_read).fixes]
        tally["passes"] += not found.needs_confirming and check(found.puzzle).verdict == "unique"
        tally["corrected"] += found.reading == "corrected"
        tally["read as printed"] += found.as_read.clues == printed.clues
        tally["called a misprint"] += found.may_be_misprint
        tally["line named"] += line in lines
        tally["line named first"] += line in lines[:1]
    for pixels, tally in tallies.items():
        yield _line(f"misprints, cells of {pixels} pixels", tally)


def shadows(first_seed: int = UNSEEN_SEED) -> str:
    """The grids are empty, so any mark that is read was made by the shadow."""
    from shade import scene

    tally = Counter(images=RENDERED)
    for seed in range(first_seed, first_seed + RENDERED):
        found = _scanned(scene(seed).image)
        tally["refused"] += not found
        tally["with a mark"] += bool(found and set("".join(found.marks.rows())) != {"?"})
    return _line("empty grids under shadows", tally)


def false_ends(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Empty lines are cropped or covered exactly on a line, or buttons look like one more."""
    from false_ends import FAULTS, fault_of, scene

    tallies = {fault: Counter(images=0) for fault in FAULTS}
    for seed in range(first_seed, first_seed + RENDERED):
        puzzle, image = scene(seed)
        found, tally = _scanned(image), tallies[fault_of(seed)]
        is_wrong = found is not None and found.puzzle.clues != puzzle.clues
        tally["images"] += 1
        tally["wrong"] += is_wrong
        tally["wrong and sure"] += bool(is_wrong and found and found.reading == "sure")
    for fault, tally in tallies.items():
        yield _line(fault.__name__, tally)


def faults(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    yield from misprints(first_seed)
    yield shadows(first_seed)
    yield from false_ends(first_seed)


def _scanned(image: Image.Image) -> Scan | None:
    try:
        return scan(image)
    except SatgramError:
        return None


def _line(name: str, tally: Counter[str]) -> str:
    return f"{name}: {', '.join(f'{what} {count}' for what, count in tally.items())}"


if __name__ == "__main__":
    print(*faults(*map(int, sys.argv[1:])), sep="\n")
