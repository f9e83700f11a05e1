"""How often `satgram diagnose` finds a planted typo, and what that costs."""

import json
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmark.timing import SATGRAM, timed
from satgram import Puzzle, Verdict, check, generate

KINDS = ("wrong", "dropped", "added", "swapped", "joined", "split", "reversed", "exchanged")


def mistype(kind: str, clues: list[list[int]], line: int, rng: Random) -> None:
    """Changes `clues` in place, or leaves them alone if the slip cannot happen on this line."""
    clue = clues[line]
    at = rng.randrange(len(clue) or 1)
    pair = clue[at : at + 2]
    if kind == "wrong" and clue:
        clue[at] = max(1, clue[at] + rng.choice([-3, -2, -1, -1, 1, 1, 2, 3]))
    elif kind == "dropped" and clue:
        del clue[at]
    elif kind == "added":
        clue.insert(rng.randint(0, len(clue)), rng.randint(1, 4))
    elif kind == "swapped":
        clue[at : at + 2] = pair[::-1]
    elif kind == "joined" and len(pair) == 2 and max(pair) < 10:
        clue[at : at + 2] = [10 * pair[0] + pair[1]]
    elif kind == "split" and clue and clue[at] > 10 and clue[at] % 10:
        clue[at : at + 1] = divmod(clue[at], 10)
    elif kind == "reversed":
        clue.reverse()
    elif kind == "exchanged":
        clues[line : line + 2] = clues[line : line + 2][::-1]


def planted(kind: str, rng: Random) -> tuple[dict, dict]:
    """The clues of a unique puzzle, and the same with one typo that leaves no solution."""
    while True:
        size = (rng.randint(10, 30), rng.randint(10, 30))
        style = rng.choice(["shapes", "noise"])
        [puzzle] = generate(size, style=style, seed=rng.getrandbits(32))
        true = {
            axis: [[block.length for block in clue] for clue in clues]
            for axis, clues in zip(("rows", "columns"), puzzle.clues, strict=True)
        }
        for _ in range(50):
            typed = json.loads(json.dumps(true))
            clues = typed[rng.choice(list(typed))]
            mistype(kind, clues, rng.randrange(len(clues)), rng)
            if typed != true and check(Puzzle.from_clues(**typed)).verdict == Verdict.NONE:
                return true, typed


def corrected(typed: dict, fix: dict) -> dict:
    clues = list(typed[fix["axis"] + "s"])
    clues[fix["index"] - 1] = fix["clue"]
    if "other_index" in fix:
        clues[fix["other_index"] - 1] = fix["other_clue"]
    return typed | {fix["axis"] + "s": clues}


@click.command(context_settings={"show_default": True})
@click.option("--count", default=200)
@click.option("--seed", default=1)
def measure(count: int, seed: int) -> None:
    """Plant single typos in unique puzzles of 10 to 30 cells a side, and diagnose them."""
    rng = Random(seed)
    trials = defaultdict(list)
    with TemporaryDirectory() as folder:
        file = Path(folder, "puzzle.json")
        for number in range(count):
            kind = KINDS[number % len(KINDS)]
            true, typed = planted(kind, rng)
            file.write_text(json.dumps(typed))
            checking = timed([*SATGRAM, "check", str(file)])
            diagnosing = timed([*SATGRAM, "diagnose", "--json", str(file)])
            report = json.loads(diagnosing.output)
            offers = [corrected(typed, fix) for fix in report["fixes"]]
            late = not (report["minimal"] and report["complete"])
            trial = (true in offers[:1], true in offers[:5], late, diagnosing.cpu / checking.cpu)
            trials[kind].append(trial)
    trials["all"] = [trial for group in trials.values() for trial in group]
    click.echo(
        "| Typo | Trials | First | In the first five | Out of time | Median cost in checks |"
    )
    click.echo("|---|" + "--:|" * 5)
    for kind, group in trials.items():
        *counts, costs = zip(*group, strict=True)
        cells = [kind, len(group), *map(sum, counts), f"{median(costs):.1f}"]
        click.echo(f"| {' | '.join(map(str, cells))} |")


measure(prog_name="scripts/typos")
