"""This module starts and ends the process quickly, since those two are most of a small run."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Next to nothing here makes cycles, so the collector's frequent passes would be wasted.
    gc.set_threshold(100_000)
    from satgram import cli

    try:
        cli.main()
    except SystemExit as ending:
        gc.freeze()  # This spares the full collection at exit.
        # Taking every module apart is wasted, unless a profiler must report.
        has_more_to_do = sys.getprofile() or sys.gettrace()
        if isinstance(ending.code, int) and not has_more_to_do:
            with suppress(OSError):
                sys.stdout.flush()
                sys.stderr.flush()
            os._exit(ending.code)
        raise


if __name__ == "__main__":
    main()
