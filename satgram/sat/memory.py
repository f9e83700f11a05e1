"""This module finds how much memory there is, because a SAT solver that runs out aborts."""

import os
import sys
from contextlib import suppress


def memory_limit() -> float:
    """Return the bytes that this process may use: the least of the machine's memory, a container's
    limit and the process's own cap.
    """
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total)
    import resource

    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    limits += [resource.getrlimit(cap)[0] for cap in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as file:
        limits.append(int(file.read()))
    return min(limit for limit in limits if limit > 0)
