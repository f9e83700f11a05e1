import re
from collections import Counter
from statistics import median

import pytest

from satgram import SatgramError, check, generate, grade, parse
from satgram.create.themes.drafts import artwork_of
from satgram.create.themes.scenery import setting_named
from satgram.create.themes.subjects import THEMES, all_subjects, subjects_for
from satgram.create.tracing.trace import ALL_WEIGHTS
from satgram.model.pencils import BOX, LETTERS


def test_there_are_enough_subjects_and_each_has_its_artwork():
    subjects = all_subjects()
    names = [name for subject in subjects for name in subject.names]
    assert len(set(names)) == len(names)
    assert len({subject.code_point for subject in subjects}) == len(subjects)
    assert {theme for subject in subjects for theme in subject.themes} == set(THEMES) - {"any"}
    assert len(subjects_for("any", (30, 30), 1, 0)) >= 550
    assert [subject.title for subject in subjects if not artwork_of(subject).is_file()] == []


def test_every_staging_names_a_weight_and_a_setting_that_is_drawn_in_pencils():
    for staging in {subject.staging for subject in all_subjects()} - {None}:
        assert (staging.weight in ALL_WEIGHTS, 0.7 < staging.share <= 1) == (True, True)
        setting = setting_named(staging.setting)
        for scenery in setting.edges + setting.extras:
            assert set("".join(scenery.letters.ravel()).lower()) <= {".", *LETTERS}


def test_the_clearest_subjects_come_first_and_a_poor_one_does_not_come():
    subjects = subjects_for("any", (30, 30), 1, 0)
    is_fair = [30 in subject.fair_sides for subject in subjects]
    assert is_fair == sorted(is_fair) != [False] * len(is_fair)
    poor = [subject for subject in all_subjects() if 30 in subject.poor_sides]
    assert poor
    assert not any(subject in subjects for subject in poor)


@pytest.mark.slow
def test_the_readmes_book_has_rich_pictures():
    book = list(generate([(15, 15), (20, 20), (30, 30)], theme="any", count=100, seed=1))
    for side, least_median, least in (20, 2.6, 1.8), (30, 3.2, 2.1):
        of_side = [puzzle for puzzle in book if puzzle.width == side]
        numbers = [sum(map(len, one.rows + one.columns)) / (2 * side) for one in of_side]
        assert median(numbers) >= least_median
        assert min(numbers) >= least
    assert max(sum(one.goal.cells) / one.cell_count for one in book) <= 0.65


@pytest.mark.slow
def test_there_is_food_for_a_small_book():
    assert len(list(generate(18, theme="food", count=20, seed=1))) == 20


@pytest.mark.slow
@pytest.mark.parametrize("palette", [None, "pencils", "#000000, D22222,blue"])
@pytest.mark.parametrize("kind", [None, "blots", "triangles"])
def test_colour_puzzles_really_use_a_few_of_the_allowed_inks(palette, kind):
    allowed = BOX if palette in (None, "pencils") else ("#000000", "#d22222", "#2356b8")
    wishes = {"colors": None if palette else 4, "palette": palette, "kind": kind}
    for puzzle in generate([(15, 15), (25, 25)], theme="animals", count=4, seed=1, **wishes):
        inks = [ink for ink, swatch in enumerate(puzzle.palette) if ink and not swatch.halves]
        counts = list(map(puzzle.goal.cells.count, inks))
        assert {puzzle.palette[ink].rgb for ink in inks} <= set(allowed)
        assert 0 < min(counts) <= max(counts) <= 0.8 * sum(counts)
        assert len(inks) <= 4


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--theme", "any"]])
def test_difficulties_share_the_count_at_each_size(cli, flags):
    command = ["generate", "15,12", "--difficulty", "hard, Easy,medium", "--count", 7, "--seed", 1]
    puzzles = parse(cli(*command, *flags).stdout)
    assert [(puzzle.width, grade(puzzle).difficulty) for puzzle in puzzles] == [
        *[(12, "easy"), (12, "easy"), (12, "medium"), (12, "hard")],
        *[(15, "easy"), (15, "medium"), (15, "hard")],
    ]


def test_random_puzzles_take_the_first_inks_of_a_palette():
    [puzzle] = generate(8, palette=["red", "#0000FF", "green"], colors=2)
    assert [swatch.rgb for swatch in puzzle.palette[1:]] == ["#d22222", "#0000ff"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--palette", "red"], "at least two colours"),
        (["--palette", "red,#ffffff"], "white is the paper"),
        (["--palette", "red,teal"], "'teal', which is not #rrggbb or a pencil"),
        (["--palette", "red,blue", "--colors", 3], "--colors is from 2 to 2"),
        (["--palette", "pencils", "--kind", "counts"], "one ink"),
        (["--difficulty", "easy,tough"], "no difficulty 'tough'"),
    ],
)
def test_a_wrong_palette_or_curve_is_explained(cli, flags, words):
    refused = cli("generate", 10, *flags)
    assert (refused.exit_code, words in refused.stderr) == (2, True)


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
