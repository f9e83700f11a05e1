"""This module times one process, together with its children."""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from signal import SIGKILL
from typing import NamedTuple

SATGRAM = [os.path.join(os.path.dirname(sys.executable), "satgram")]
MEMORY_CAP = 16 * 2**30

# A forked child starts with its parent's peak memory on record. So a tiny process does the fork.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
report = usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss
os.write(int(sys.argv[1]), " ".join(map(str, report)).encode())
"""


class Timing(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    stopped: int  # This many processes reached the time limit.
    output: str


def summed(timings: Sequence[Timing]) -> Timing:
    cpu, wall, megabytes, stopped, _ = zip(*timings, strict=True)
    return Timing(sum(cpu), sum(wall), max(megabytes), sum(stopped), "")


def timed(command: list[str], limit: float = 600) -> Timing:
    """Run a command, and return its times, its peak memory and its output.

    A run that reaches `limit` CPU seconds is stopped, and counts as taking exactly that long.
    """

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (ceil(limit), ceil(limit)))
        # A cap that the caller has set cannot be raised.
        if resource.getrlimit(resource.RLIMIT_AS)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as report:
        process = subprocess.Popen(
            [sys.executable, "-SIc", _LAUNCHER, str(report.fileno()), *command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            pass_fds=[report.fileno()],
            preexec_fn=confine,
            start_new_session=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        try:
            process.wait(2 * limit + 10)
        except subprocess.TimeoutExpired:
            return Timing(limit, limit, 0, True, "")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, SIGKILL)
        if process.returncode:
            raise SystemExit(f"cannot run {command[0]}")
        report.seek(0)
        output.seek(0)
        cpu, wall, kilobytes = map(float, report.read().split())
        stopped = cpu >= 0.995 * limit
        text = output.read().decode(errors="replace")
        return Timing(limit if stopped else cpu, wall, kilobytes / 1024, stopped, text)
