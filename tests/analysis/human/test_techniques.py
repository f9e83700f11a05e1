from collections import Counter
from functools import cache

import pytest
from samples import ROOT
from slow import random_puzzle

from satgram import Puzzle, SatgramError, Verdict, check, hint, walk_through
from satgram.analysis.human.step import TECHNIQUES, WITHIN_ONE_LINE
from satgram.logic.grid import Grid
from satgram.model.picture import UNDECIDED, cell_at
from satgram.render.book.techniques import LESSONS


def example(technique):
    return Puzzle.from_clues(LESSONS[technique].rows, LESSONS[technique].columns)


@cache
def walks(inks):
    """Return sparse random puzzles, of which many are ambiguous, each with all of its hints."""
    puzzles = (random_puzzle((6, 5), 0.33, seed, inks) for seed in range(250 * inks))
    return [(puzzle, list(walk_through(puzzle))) for puzzle in puzzles]


def fillings(clue, size):
    if not clue:
        return [(0,) * size]
    (length, ink), rest = clue[0], clue[1:]
    gap = int(bool(rest) and rest[0].colour == ink)
    return [
        (0,) * start + (ink,) * length + (0,) * gap + tail
        for start in range(size - length - gap + 1)
        for tail in fillings(rest, size - start - length - gap)
    ]


def all_solutions(puzzle):
    """Return every solution, by stacking rows' fillings while each column can still be met."""
    columns = [fillings(clue, puzzle.height) for clue in puzzle.clues[1]]
    stacks = [()]
    for depth, clue in enumerate(puzzle.clues[0], 1):
        starts = [{filling[:depth] for filling in column} for column in columns]
        taller = ((*stack, row) for row in fillings(clue, puzzle.width) for stack in stacks)
        stacks = [
            one for one in taller if all(map(set.__contains__, starts, zip(*one, strict=True)))
        ]
    return [bytes(cell for row in stack for cell in row) for stack in stacks]


@pytest.mark.slow
@pytest.mark.parametrize("inks", [1, 2])
def test_every_step_holds_in_all_solutions(inks):
    ambiguous = Counter()
    for puzzle, (*steps, last) in walks(inks):
        used = {step.technique for step in steps} - set(WITHIN_ONE_LINE)
        if used:
            shared = [set(colours) for colours in zip(*all_solutions(puzzle), strict=True)]
            assert last.marks.cells == bytes(min(c) if len(c) == 1 else UNDECIDED for c in shared)
            ambiguous.update(used if last.verdict == Verdict.AMBIGUOUS else ())
    assert {"edge", "two-way"} <= set(ambiguous)


@pytest.mark.parametrize("inks", [1, 2])
def test_several_lines_are_used_only_when_no_single_one_helps(inks):
    for puzzle, (*steps, _) in walks(inks):
        before = bytes([UNDECIDED]) * puzzle.cell_count
        for step in steps:
            assert step.technique in TECHNIQUES
            assert all(before[cell_at(puzzle.shape, at)] != UNDECIDED for *at, _ in step.rests_on)
            if step.technique not in WITHIN_ONE_LINE:
                grid = Grid(puzzle).marked(before)
                grid.propagate()
                assert grid.cells() == before
            before = step.marks.cells


@pytest.mark.parametrize("technique", LESSONS)
def test_each_lesson_is_the_first_hint_for_its_example(technique):
    found = hint(example(technique))
    assert (found.technique, found.marks.rows()) == (technique, LESSONS[technique].marks)
    assert check(example(technique)).verdict == Verdict.UNIQUE


def test_edge_logic_in_a_players_words():
    found = hint(example("edge"))
    assert found.reason == (
        "Edge logic. Row 1, clue 2 1: the 2 cannot begin in column 3, because the blocks that it "
        "would start in the columns break row 2, clue 3. That leaves column 2 filled."
    )
    assert found.lines == (("row", 1), ("row", 2), ("column", 3), ("column", 4))


def test_a_trial_runs_from_its_supposition_to_the_line_that_fails():
    found = hint(example("trial"))
    assert found.reason.startswith("If the cell at row 1, column 1 were blank, column 2 could not")
    assert (found.chain[0].axis, found.chain[-1].index, found.chain[-1].cells) == (None, 2, ())


def test_a_smile_in_colour_and_on_its_side():
    palette = {".": "#ffffff", "r": "#ff0000", "b": "#0000ff"}
    puzzle = Puzzle.from_picture(["r..b", ".r.b", ".r.b", "r..b"], palette=palette)
    [smile] = [step for step in walk_through(puzzle) if step.technique == "smile"]
    assert (len(smile.cells), smile.marks) == (8, puzzle.goal)


def test_no_smile_is_assumed_where_the_block_has_two_places():
    puzzle = Puzzle.from_clues([[1, 1], [1, 1]], [[1]] * 4)
    assert hint(puzzle).verdict == Verdict.AMBIGUOUS


@pytest.mark.parametrize("technique", LESSONS)
def test_a_nudge_gives_away_no_cell(cli, saved, technique):
    [record] = cli("hint", saved(example(technique)), "--level", "nudge", "--json").records
    assert (record["technique"], record["cells"], record["chain"]) == (technique, [], [])
    assert len(record["lines"]) == sum(map(str.isdigit, record["reason"])) == 1


def test_the_terminal_points_at_the_clues_involved(cli, saved):
    drawing = cli("hint", saved(example("edge"))).stdout.splitlines()
    assert [line[0] for line in drawing if line.endswith("<")] == ["1", "2"]
    assert "".join(drawing).count("^") == 2


def test_of_equal_steps_the_nearest_is_taken():
    frame = Puzzle.from_picture(["#####", *["#...#"] * 3, "#####"])
    assert hint(frame, near=(5, 3)).lines == (("row", 5),)
    assert hint(frame, near=(3, 5)).lines == (("column", 5),)
    with pytest.raises(SatgramError, match="`near`"):
        hint(frame, near=(6, 1))


@pytest.mark.parametrize("technique", ["smile", "edge", "two-way"])
def test_the_manual_draws_the_lessons(technique):
    manual, lesson = (ROOT / "docs" / "techniques.md").read_text("utf-8"), LESSONS[technique]
    rows = zip(lesson.marks, lesson.rows, strict=True)
    assert (
        "".join(f"{' '.join(row)}   {' '.join(map(str, clue))}\n" for row, clue in rows) in manual
    )
