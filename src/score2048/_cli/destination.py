"""Where results go: standard output, or a file that replaces an earlier one only when there is something to show."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from score2048._batch.safe_writing import Draft
from score2048._cli.messages import tell
from score2048._errors import Score2048Error
from score2048._views.terminal.screen import Screen


class StandardOutput:
    def __init__(self, format_name: str) -> None:
        self.format_name = format_name
        self.screen = Screen.of(sys.stdout) if format_name == "table" else Screen()
        self.is_new_file = _is_empty_file(sys.stdout.fileno())
        if format_name != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # data is the same bytes on every system

    def write(self, text: str) -> None:
        with _writing("the results"):
            try:
                sys.stdout.write(text)
                sys.stdout.flush()
            except OSError:
                # Python flushes the stream again at exit, and would print that failure too.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise

    def publish(self, *, keep_earlier: bool = False) -> None:
        """What was written is out already."""


class OutputFile:
    """Opened at once, so that a path that cannot be written is found before the work starts."""

    screen = Screen()
    is_new_file = True

    def __init__(self, path: Path, format_name: str, stack: ExitStack) -> None:
        self.path = path
        self.format_name = format_name
        self._file: Draft | io.FileIO
        if (path.exists() and not path.is_file()) or path.parent == Path("/dev"):  # never replace a pipe or device
            self._file = stack.enter_context(path.open("ab", buffering=0))
        else:
            self._file = stack.enter_context(Draft(Path(os.path.realpath(path))))

    def write(self, text: str) -> None:
        with _writing(str(self.path)):
            self._file.write(text.encode("utf-8", "backslashreplace"))

    def publish(self, *, keep_earlier: bool = False) -> None:
        """With `keep_earlier`, for a run that failed or was cut short, a file of this name is moved aside."""
        if not isinstance(self._file, Draft) or self._file.published:
            return
        with _writing(str(self.path)):
            if keep_earlier and self._file.path.exists():
                tell(f"The earlier {self.path} is kept as {_move_aside(self._file.path).name}")
            self._file.publish()


Destination = StandardOutput | OutputFile


def _move_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.earlier{f'-{number}' if number > 1 else ''}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def _is_empty_file(descriptor: int) -> bool:
    status = os.fstat(descriptor)
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Windows reports a pipe that its reader has closed as EINVAL.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise BrokenPipeError from error
        raise Score2048Error(f"cannot write {name}: {error.strerror}") from error
