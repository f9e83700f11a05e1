"""This module measures how well and how fast `scan` reads a folder of images, and spoilt copies.

The folder's truth.jsonl has a line for each image, with its `file`, `rows` and `columns`.

`python -m benchmark.scans [FIRST_SEED]` needs no folder: it reads only the rendered images.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image, ImageFilter

from benchmark.scan_faults import faults
from benchmark.timing import SATGRAM, timed
from satgram import Puzzle, SatgramError, scan

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests" / "scanning"))  # The tests draw the rendered images too.
EASY = ROOT / "puzzles" / "heart.non"
OUTCOMES = (
    *("sure", "corrected", "doubtful"),
    *("wrong, sure", "wrong, corrected", "wrong, doubtful", "refused"),
)
CROPS = 8
RENDERED = 100
UNSEEN_SEED = 3000  # The border tests were tuned on lower seeds.
HEADER = f"| Images | Count | {' | '.join(OUTCOMES)} |"


def shrunk(image: Image.Image, _: Random) -> Iterator[Image.Image]:
    for share in (0.7, 0.5, 0.35, 0.25):
        yield image.resize([round(share * side) for side in image.size], Image.Resampling.LANCZOS)


def blurred(image: Image.Image, _: Random) -> Iterator[Image.Image]:
    for thousandths in (1, 2, 3, 5):
        yield image.filter(ImageFilter.GaussianBlur(thousandths * min(image.size) / 1000))


def turned(image: Image.Image, _: Random) -> Iterator[Image.Image]:
    for degrees in (90, 180, 270, 8, -35):
        yield image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")


def cropped(image: Image.Image, random: Random) -> Iterator[Image.Image]:
    """Yield copies of an image with up to 30% cut from one to four sides.

    A cut may or may not reach the puzzle.
    """
    for _ in range(CROPS):
        sides = random.sample(range(4), random.randint(1, 4))
        left, top, right, bottom = (
            (side in sides) * random.uniform(0.02, 0.3) * image.size[side % 2] for side in range(4)
        )
        yield image.crop((left, top, image.width - right, image.height - bottom))


SPOILERS = (shrunk, blurred, turned, cropped)


def outcome(image: Image.Image, truth: Puzzle) -> str:
    """Scan an image, and return the column of the table that says how right and how sure it was."""
    try:
        found = scan(image)
    except SatgramError:
        return "refused"
    from boards import with_inks_renamed

    is_right = with_inks_renamed(found.puzzle) == with_inks_renamed(truth)
    return found.reading.value if is_right else f"wrong, {found.reading}"


def scans(folder: Path) -> Iterator[str]:
    """Yield the lines of the whole report on scanning, for a folder of images with known clues."""
    truths = [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]
    yield _cost([folder / truth["file"] for truth in truths])
    yield HEADER
    counters: dict[str, Counter] = {}
    for number, truth in enumerate(truths, 1):
        image = Image.open(folder / truth["file"]).convert("RGB")
        puzzle = Puzzle.from_clues(truth["rows"], truth["columns"])
        part = "every third" if number % 3 == 0 else "the others"
        counters.setdefault(part, Counter())[outcome(image, puzzle)] += 1
        for spoil in SPOILERS:
            outcomes = (outcome(copy, puzzle) for copy in spoil(image, Random(number)))
            counters.setdefault(spoil.__name__, Counter()).update(outcomes)
    yield from _rows(counters)
    yield from badly_lit()
    yield from colour_and_boards()
    yield from pencil_marks()
    yield from faults()


def badly_lit(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Yield a table row on scans of puzzles spoilt by each of glare, shadow and fading.

    The last row is on the same rendered puzzles, well lit.
    """
    from lighting import FAULTS, fault_of, scene

    counters = {name: Counter() for name in (*(fault.__name__ for fault in FAULTS), "well lit")}
    for seed in range(first_seed, first_seed + RENDERED):
        puzzle, clean, spoilt = scene(seed)
        counters[fault_of(seed).__name__][outcome(spoilt, puzzle)] += 1
        counters["well lit"][outcome(clean, puzzle)] += 1
    yield from _rows(counters)


def colour_and_boards(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Yield a table row on rendered colour puzzles, and one on boards that are 80% finished."""
    from boards import colour_scene, finished_scene

    counters = {}
    for scene, count in (colour_scene, RENDERED), (finished_scene, RENDERED // 2):
        scenes = map(scene, range(first_seed, first_seed + count))
        counters[scene.__name__] = Counter(outcome(image, puzzle) for puzzle, image in scenes)
    yield from _rows(counters)


def pencil_marks(first_seed: int = UNSEEN_SEED) -> Iterator[str]:
    """Report how well the marks of half-solved grids are read, in even light and under shadows."""
    import pencil
    import shade

    for name, scene in (("marks", pencil.scene), ("marks under shadows", shade.scene)):
        seeds = range(first_seed, first_seed + RENDERED)
        yield f"{name}: {_marks_read(scene(seed, progress=0.5) for seed in seeds)}"


def _marks_read(scenes: Iterable[tuple[Puzzle, list[str], Image.Image]]) -> str:
    """Scan the scenes, and report how many marks were read rightly, read wrongly or invented.

    Where no grid of the right size is found, no mark counts as read.
    """
    pairs: Counter[str] = Counter()  # Each key is a mark as drawn, followed by that mark as read.
    lost = 0
    for puzzle, marks, image in scenes:
        try:
            found = scan(image).marks
        except SatgramError:
            found = None
        is_found = found is not None and found.shape == puzzle.shape
        lost += not is_found
        read = "".join(found.rows()) if is_found else "?" * puzzle.cell_count
        pairs.update(map("".join, zip("".join(marks), read, strict=True)))
    right, wrong = pairs["##"] + pairs[".."], pairs["#."] + pairs[".#"]
    drawn = right + wrong + pairs["#?"] + pairs[".?"]
    invented = pairs["?#"] + pairs["?."]
    return (
        f"{right} of {drawn} read, {wrong} wrong; {invented} of {invented + pairs['??']} "
        f"open cells taken for marks; {lost} of {RENDERED} grids not found"
    )


def _rows(counters: dict[str, Counter]) -> Iterator[str]:
    for name, counter in counters.items():
        counts = " | ".join(str(counter[column]) for column in OUTCOMES)
        yield f"| {name} | {counter.total()} | {counts} |"


def _cost(files: list[Path]) -> str:
    """Report the time and the memory of scanning the files, beside the time of an easy `check`."""
    commands = [([*SATGRAM, "scan", str(file)], [*SATGRAM, "check", str(EASY)]) for file in files]
    runs = [[tuple(map(timed, pair)) for pair in commands] for _ in range(3)]
    by_image = [median(run[index][0].cpu for run in runs) for index in range(len(files))]
    unit = median(check.cpu for run in runs for _, check in run)
    peak = max(ours.megabytes for run in runs for ours, _ in run)
    return (
        f"scan: median {median(by_image):.2f} s, worst {max(by_image):.2f} s, peak {peak:.0f} MB; "
        f"check: {unit:.3f} s; {median(by_image) / unit:.1f}x"
    )


if __name__ == "__main__":
    seeds = list(map(int, sys.argv[1:]))
    print(HEADER, *badly_lit(*seeds), *colour_and_boards(*seeds), sep="\n")
    print(*pencil_marks(*seeds), sep="\n")
