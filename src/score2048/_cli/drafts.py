"""Write a file under a hidden name, so that it replaces another only once it is whole."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from score2048 import Score2048Error

# On Windows a file cannot be replaced while another program has it open. A virus scanner soon lets go; Excel does not.
_RETRY_SECONDS = (0.1, 0.3, 0.6, 1.0)


class Draft:
    """A hidden file beside `path`. It is deleted when closed, unless it was published."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path.with_name(f".score2048-{os.urandom(6).hex()}.tmp")
        self._file = self._draft.open("xb")

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    def publish(self) -> Path:
        """Returns the name that the file got, which is a new one if `path` stays locked."""
        self._file.close()  # Windows cannot rename an open file
        with suppress(OSError):
            self._draft.chmod(self.path.stat().st_mode)
        for seconds in _RETRY_SECONDS:
            with suppress(PermissionError):
                return self._draft.replace(self.path)
            time.sleep(seconds)
        return self._draft.replace(free_name(self.path, "new"))

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, closing repeats the error that `write` has raised
            self._file.close()
        self._draft.unlink(missing_ok=True)


def free_name(path: Path, word: str) -> Path:
    """games.new.csv for games.csv and "new", or games.new-2.csv if that is taken."""
    names = (path.with_stem(f"{path.stem}.{word}{f'-{number}' if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Windows reports a pipe that its reader has closed as EINVAL.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise BrokenPipeError from error
        raise Score2048Error(f"cannot write {name}: {error.strerror}") from error
