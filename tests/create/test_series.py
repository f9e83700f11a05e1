from dataclasses import replace

import pytest

from satgram import SatgramError, generate, read
from satgram.create.themes.subjects import all_subjects


def titles(path):
    return [puzzle.title for puzzle in read(path)]


@pytest.mark.slow
def test_volumes_in_several_sizes_share_no_subject(cli, tmp_path):
    first, second = tmp_path / "1.json", tmp_path / "2.json"
    command = ["generate", "20x20,15x15", "--theme", "animals", "--count", 5, "--seed", 1]
    assert cli(*command, "-o", first).exit_code == 0
    assert cli(*command, "--exclude", first, "-o", second).exit_code == 0
    assert [puzzle.width for puzzle in read(second)] == [15, 15, 15, 20, 20]
    assert len({*titles(first), *titles(second)}) == 10


def test_an_earlier_volume_is_not_overwritten(cli, tmp_path):
    volume = tmp_path / "1.json"
    cli("generate", 8, "--seed", 1, "-o", volume)
    before = volume.read_bytes()
    assert cli("generate", 8, "--exclude", volume, "-o", volume).exit_code == 2
    assert volume.read_bytes() == before


def test_random_puzzles_do_not_come_again():
    first = list(generate([(6, 6), (5, 5)], count=4, seed=1))
    second = list(generate([(6, 6), (5, 5)], count=4, seed=1, exclude=first))
    assert [puzzle.title for puzzle in second] == [f"Puzzle {n}" for n in (1, 2, 3, 4)]
    assert len({puzzle.clues for puzzle in first + second}) == 8


@pytest.mark.slow
def test_a_retitled_puzzle_does_not_come_again():
    [first] = generate(15, theme="food", seed=1)
    [second] = generate(15, theme="food", seed=1, exclude=[replace(first, title="Mine")])
    assert second.title != first.title


def test_subjects_are_excluded_by_their_former_titles_until_they_run_out():
    [other] = generate(5)
    subjects = all_subjects()
    former = [min(one.names - {one.title.casefold()}, default=one.title) for one in subjects]
    assert former != [subject.title for subject in subjects]
    earlier = [replace(other, title=title) for title in former]
    with pytest.raises(SatgramError, match=r"run out.* has 0 subjects .* already used"):
        list(generate(30, theme="any", exclude=earlier))
