"""This module measures how often `satgram diagnose` finds a planted typo, and what that costs."""

import json
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmark.timing import SATGRAM, timed
from satgram import Puzzle, Verdict, check, generate

SLIPS = ("wrong", "dropped", "added", "swapped", "joined", "split", "reversed", "exchanged")


def mistype(slip: str, clues: list[list[int]], line: int, rng: Random) -> None:
    """Make one slip in a line of `clues`, in place, unless that slip cannot happen on the line."""
    clue = clues[line]
    at = rng.randrange(len(clue) or 1)
    pair = clue[at : at + 2]
    if slip == "wrong" and clue:
        clue[at] = max(1, clue[at] + rng.choice([-3, -2, -1, -1, 1, 1, 2, 3]))
    elif slip == "dropped" and clue:
        del clue[at]
    elif slip == "added":
        clue.insert(rng.randint(0, len(clue)), rng.randint(1, 4))
    elif slip == "swapped":
        clue[at : at + 2] = pair[::-1]
    elif slip == "joined" and len(pair) == 2 and max(pair) < 10:
        clue[at : at + 2] = [10 * pair[0] + pair[1]]
    elif slip == "split" and clue and clue[at] > 10 and clue[at] % 10:
        clue[at : at + 1] = divmod(clue[at], 10)
    elif slip == "reversed":
        clue.reverse()
    elif slip == "exchanged":
        clues[line : line + 2] = clues[line : line + 2][::-1]


def planted(slip: str, rng: Random) -> tuple[dict, dict]:
    """Return the clues of a unique puzzle, and a copy with one typo that leaves no solution."""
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
            mistype(slip, clues, rng.randrange(len(clues)), rng)
            if typed != true and check(Puzzle.from_clues(**typed)).verdict == Verdict.NONE:
                return true, typed


def corrected(typed: dict, fix: dict) -> dict:
    """Return the typed clues with one of the fixes that `diagnose` offered applied to them."""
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
            slip = SLIPS[number % len(SLIPS)]
            true, typed = planted(slip, rng)
            file.write_text(json.dumps(typed))
            checking = timed([*SATGRAM, "check", str(file)])
            diagnosing = timed([*SATGRAM, "diagnose", "--json", str(file)])
            report = json.loads(diagnosing.output)
            offers = [corrected(typed, fix) for fix in report["fixes"]]
            late = not (report["minimal"] and report["complete"])
            trial = (true in offers[:1], true in offers[:5], late, diagnosing.cpu / checking.cpu)
            trials[slip].append(trial)
    trials["all"] = [trial for group in trials.values() for trial in group]
    click.echo(
        "| Typo | Trials | First | In the first five | Out of time | Median cost in checks |"
    )
    click.echo("|---|" + "--:|" * 5)
    for slip, group in trials.items():
        *counts, costs = zip(*group, strict=True)
        cells = [slip, len(group), *map(sum, counts), f"{median(costs):.1f}"]
        click.echo(f"| {' | '.join(map(str, cells))} |")


measure(prog_name="scripts/typos")
