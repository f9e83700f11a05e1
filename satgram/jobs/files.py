"""This module writes a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from satgram.model.errors import SatgramError


@contextmanager
def atomic_write(path: str) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only if the `with` statement ends without an exception."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".satgram-{os.urandom(6).hex()}.part")
    try:
        is_open_stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
        if is_open_stream or (os.path.exists(path) and not os.path.isfile(path)):
            # A device, a pipe or a log behind /dev/stderr must be added to and not replaced.
            with open(path, "ab") as file:
                yield file
            return
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SatgramError(f"cannot write: {error.strerror}", source=path) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
