import re
from collections import Counter

import pytest

from satgram import SatgramError, check, generate, grade
from satgram.create.themes.puzzles import _artwork_of
from satgram.create.themes.subjects import THEMES, all_subjects, subjects_for


def test_there_are_enough_subjects_and_each_has_its_artwork():
    subjects = all_subjects()
    names = [name for subject in subjects for name in subject.names]
    assert len(set(names)) == len(names)
    assert len({subject.code_point for subject in subjects}) == len(subjects)
    assert {theme for subject in subjects for theme in subject.themes} == set(THEMES) - {"any"}
    assert len(subjects_for("any", (30, 30), 1, 0)) >= 550
    assert [subject.title for subject in subjects if not _artwork_of(subject).is_file()] == []


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_a_dozen_subjects(theme):
    assert len(subjects_for(theme, (30, 30), 1, 0)) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 4])
@pytest.mark.parametrize("size", [(10, 10), (25, 15), (50, 50)])
def test_themed_puzzles_are_unique_titled_and_credited(size, colors):
    batch = list(generate(size, theme="any", count=3, colors=colors, seed=2))
    assert len({puzzle.title for puzzle in batch}) == 3
    for puzzle in batch:
        assert (puzzle.shape, check(puzzle).line_solvable) == (size, True)
        assert min(colors, 2) <= puzzle.inks <= colors
        assert "Twemoji" in puzzle.copyright
        assert "CC BY 4.0" in puzzle.copyright


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_the_difficulty_is_the_one_asked_for(difficulty):
    batch = generate(15, theme="animals", count=3, difficulty=difficulty)
    assert Counter(grade(puzzle).difficulty for puzzle in batch) == {difficulty: 3}


@pytest.mark.slow
def test_the_seed_decides_for_any_number_of_jobs(cli):
    command = ["generate", 15, "--theme", "food", "--count", 4, "--seed", 3]
    assert cli(*command).records == cli(*command, "--jobs", 2).records != []


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--colors", 3]])
def test_a_theme_that_runs_out_says_how_many_it_has(cli, flags):
    command = ["generate", 15, "--theme", "music", "--seed", 1, *flags, "--count"]
    refused = cli(*command, 99)
    available = int(re.search(r"has (\d+) subjects", refused.stderr)[1])
    assert (refused.exit_code, len(cli(*command, available).records)) == (2, available)


@pytest.mark.parametrize(
    "request_", [{"size": 9}, {"size": (10, 10, 10)}, {"size": 10, "style": "noise"}]
)
def test_what_a_theme_cannot_do(request_):
    with pytest.raises(SatgramError, match="`theme`"):
        generate(theme="any", **request_)
