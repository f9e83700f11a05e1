"""This module ends a solver program with its children, and removes its folder.

A process that is killed, as a worker is, cannot do that itself. So it runs this file as a script
beside it, and writes to the script the id of each solver that it starts, and an empty line when
that one has ended. If the input then closes, the script cleans up. It imports nothing of satgram.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress


def end_with_children(process_id: int) -> None:
    """Kill a process that was started in a session of its own, and all that it has started."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            program = psutil.Process(process_id)
            for process in *program.children(recursive=True), program:
                with suppress(psutil.Error):
                    process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process_id, signal.SIGKILL)


def _clean_up_when_input_closes(folder: str) -> None:
    with open(0) as pipe:
        lines = pipe.read().splitlines()
    if lines and lines[-1]:
        end_with_children(int(lines[-1]))
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _clean_up_when_input_closes(sys.argv[1])
