"""These tests cover workers, signals and pipes. Their long waits only guard against hangs."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from copy import copy
from dataclasses import replace
from functools import partial
from operator import attrgetter

import click
import pytest
from samples import AMBIGUOUS, ENDLESS, IMPOSSIBLE, ROSETTA, SATGRAM, TINY

from satgram import OutOfTimeError, Result, SatgramError, Verdict, check
from satgram.cli.inputs import readers_of
from satgram.jobs.items import Item
from satgram.jobs.job import Job
from satgram.jobs.outcome import CancelledError, outcome_of
from satgram.jobs.workers import Workers

TIMED_OUT = Result(Verdict.TIMEOUT)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def tasks(*calls):
    return [partial(outcome_of, partial(*call)) for call in calls]


def values(*calls, timeout=None, tries=1):
    with Workers(2, timeout, threading.Event()) as workers:
        return [outcome.value for outcome in workers.in_order(tasks(*calls), 999, tries)]


@pytest.mark.slow
def test_a_worker_that_dies_or_hangs_costs_only_its_own_task():
    easy = [(abs, -number) for number in range(50)]
    found = values(*easy, (os._exit, 9), *easy, (time.sleep, 600), *easy, timeout=0.5)
    hung, died = found.pop(101), found.pop(50)
    assert found == [*range(50)] * 3
    assert type(died) is SatgramError
    assert "status 9" in str(died)
    assert type(hung) is OutOfTimeError


@pytest.mark.slow
@posix_only
def test_a_task_whose_worker_dies_is_tried_again(tmp_path):
    dies_once = f"mkdir {tmp_path}/once 2>/dev/null && kill -9 $PPID; true"
    assert values((os.system, dies_once), (abs, -1), tries=2) == [0, 1]
    assert (tmp_path / "once").exists()


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0, 0.5])
def test_work_goes_on_after_an_idle_worker_dies(pause):
    with Workers(2, None, threading.Event()) as workers:
        assert next(workers.in_order(tasks((abs, -1)), 10)).value == 1
        for worker in multiprocessing.active_children():
            worker.kill()
        time.sleep(pause)
        outcomes = workers.in_order(tasks((abs, -2), (abs, -3), (abs, -4)), 10)
        assert [outcome.value for outcome in outcomes] == [2, 3, 4]
    assert multiprocessing.active_children() == []


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)


@pytest.mark.slow
def test_the_tasks_behind_a_slow_one_go_to_another_worker(tmp_path):
    last = tmp_path / "last"
    calls = [(wait_for, last), (last.touch,), *[(abs, -1)] * 200]
    assert values(*calls, timeout=60) == [None, None, *[1] * 200]


def test_a_fault_in_a_worker_is_raised_with_its_traceback():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        values((divmod, 1, 0))


class FatalToReceive:
    def __reduce__(self):
        return os._exit, (9,)


@pytest.mark.slow
def test_a_task_that_kills_every_worker_on_arrival_is_given_up_and_the_next_is_done():
    before, fatal, *after = values((abs, -1), (id, FatalToReceive()), *[(abs, -2)] * 6)
    assert (before, "keep dying" in str(fatal), after) == (1, True, [2] * 6)


def test_a_worker_can_be_ended_in_the_middle_of_compiled_code():
    assert values((signal.getsignal, signal.SIGTERM)) == [signal.SIG_DFL]


def test_workers_beyond_those_that_windows_can_wait_on_are_polled(monkeypatch):
    monkeypatch.setattr("satgram.jobs.workers._MOST_AWAITED", 1)
    assert values((abs, -1), (abs, -2), (abs, -3)) == [1, 2, 3]


def test_running_out_of_memory_is_an_error_of_that_task():
    greedy, modest = values((bytearray, 2**60), (abs, -1))
    assert (str(greedy), modest) == ("out of memory", 1)


@pytest.mark.slow
def test_a_race_ends_with_the_first_decisive_result():
    with Workers(3, None, threading.Event()) as workers:
        assert workers.race(tasks((time.sleep, 600), (abs, 0), (abs, -3)), bool).value == 3


@pytest.mark.slow
@pytest.mark.parametrize(("workers", "puzzles"), [(1, 1), (2, 1), (2, 3)])
def test_a_search_is_cancelled_from_another_thread_and_leaves_no_process(workers, puzzles):
    job = Job({}, workers, isolated=True)
    threading.Timer(1, job.cancel).start()
    with pytest.raises(CancelledError):
        list(job.results([partial(Item, "-", 1, ENDLESS)] * puzzles, check, TIMED_OUT, str))
    assert multiprocessing.active_children() == []


def test_a_job_reports_its_progress():
    done = []
    job = Job({}, progress=done.append)
    readers = [partial(Item, "-", 1, TINY)] * 3
    verdicts = list(job.results(readers, check, TIMED_OUT, attrgetter("value.verdict")))
    assert (done, verdicts[0]) == ([1, 2, 3], "unique")


def check_unless_titled(puzzle, **options):
    if puzzle.title == "dies":
        os._exit(9)
    time.sleep(600 * (puzzle.title == "hangs"))
    return check(puzzle)


@pytest.mark.slow
def test_a_puzzle_whose_worker_is_lost_is_still_read_and_reported(saved):
    titles = [*"abcdefg", "dies", *"hijklmn", "hangs", *"opq"]
    readers = readers_of([str(saved(*(replace(TINY, title=title) for title in titles)))])
    with click.Context(click.Command("check")):
        results = list(
            Job({"timeout": 0.3}, 2).results(readers, check_unless_titled, TIMED_OUT, copy)
        )
    assert [result.item.puzzle.title for result in results] == titles
    hung, died = results.pop(15), results.pop(7)
    assert (hung.value, "status 9" in died.error.cause) == (TIMED_OUT, True)
    assert {result.value.verdict for result in results} == {"unique"}


@pytest.mark.parametrize("threads", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_jobs_keep_the_order_and_the_answers(cli, saved, monkeypatch, threads):
    if threads > 1:  # Then the workers are spawned, as on other systems than Linux.
        monkeypatch.setattr(threading, "active_count", lambda: threads)
    file = saved(*ROSETTA, IMPOSSIBLE, AMBIGUOUS, TINY)
    alone, together = (cli("check", file, "missing", "--json", "--jobs", jobs) for jobs in (1, 2))
    for record in alone.records + together.records:
        del record["seconds"]
    assert (together.records, together.exit_code) == (alone.records, 2)
    assert "8 puzzles" in together.stderr
    assert "5 unique" in together.stderr


@pytest.mark.slow
def test_one_puzzle_is_raced(cli, saved):
    assert cli("check", saved(AMBIGUOUS), "--json", "-j", 2).records[0]["verdict"] == "multiple"
    assert cli("check", saved(ENDLESS), "-j", 2, "--timeout", 0.3).exit_code == 3


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("jobs", "stop"), [(1, "interrupt"), (2, "interrupt"), (2, "kill")])
def test_stopping_the_command_is_quiet_and_ends_every_process(saved, jobs, stop):
    process = subprocess.Popen(
        [*SATGRAM, "check", saved(TINY, ENDLESS, ENDLESS), "--jobs", str(jobs)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )
    assert b"unique" in process.stdout.readline()
    time.sleep(1)
    if stop == "interrupt":
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.kill()
    # Workers hold the pipes too, so this returns only once all of them have gone.
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == (130 if stop == "interrupt" else -signal.SIGKILL)


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*SATGRAM, "line", ",".join("1" * 15), "--length", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"a-b-c-")
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")
