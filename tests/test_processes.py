"""Workers, signals and pipes. Waits here are generous guards against hangs, not speed tests."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from samples import AMBIGUOUS, ENDLESS, IMPOSSIBLE, ROSETTA, SATGRAM, TINY

from satgram import OutOfTimeError, SatgramError
from satgram.batch import race, run_in_order

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def test_a_worker_that_dies_or_hangs_costs_only_its_own_task():
    tasks = [partial(abs, -1), partial(os._exit, 9), partial(time.sleep, 600), partial(abs, -4)]
    first, died, hung, last = (outcome.value for outcome in run_in_order(tasks, 2, timeout=0.5))
    assert (first, last) == (1, 4)
    assert type(died) is SatgramError
    assert "status 9" in str(died)
    assert type(hung) is OutOfTimeError


def test_running_out_of_memory_is_an_error_of_that_task():
    greedy, modest = run_in_order([partial(bytearray, 2**60), partial(abs, -1)], 2)
    assert (str(greedy.value), modest.value) == ("out of memory", 1)


def test_a_race_ends_with_the_first_decisive_result():
    assert race([partial(time.sleep, 600), partial(abs, 0), partial(abs, -3)], bool).value == 3


def test_jobs_keep_the_order_and_the_answers(cli, saved):
    file = saved(*ROSETTA, IMPOSSIBLE, AMBIGUOUS, TINY)
    alone, together = (cli("check", file, "missing", "--json", "--jobs", jobs) for jobs in (1, 2))
    for record in alone.records + together.records:
        del record["seconds"]
    assert (together.records, together.exit_code) == (alone.records, 2)
    assert "8 puzzles" in together.stderr
    assert "5 unique" in together.stderr


def test_one_puzzle_is_raced(cli, saved):
    assert cli("check", saved(AMBIGUOUS), "--json", "-j", 2).records[0]["verdict"] == "multiple"
    assert cli("check", saved(ENDLESS), "-j", 2, "--timeout", 0.3).exit_code == 3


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
