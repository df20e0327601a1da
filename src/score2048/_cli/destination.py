"""Where results go: standard output, or a file that replaces an earlier one only when there is something to show."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from score2048._cli.drafts import Draft, free_name
from score2048._cli.messages import complain, tell
from score2048._errors import Score2048Error
from score2048._views.terminal.screen import Screen


class StandardOutput:
    def __init__(self, format_name: str) -> None:
        self.format_name = format_name
        self.screen = Screen.of(sys.stdout) if format_name == "table" else Screen()
        self.is_new_file = _is_empty_file(sys.stdout.fileno())
        self._is_terminal = sys.stdout.isatty()
        self.prints_data = format_name != "table" and self._is_terminal
        if format_name != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # data is the same bytes on every system

    def write(self, text: str) -> None:
        with _writing("the results"):
            try:
                sys.stdout.write(text)
                sys.stdout.flush()
            except OSError:
                # Later writes, and Python's flush at exit, would only repeat the failure.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                if not self._is_terminal:  # a terminal fails when it is closed, and the report must still be written
                    raise

    def publish(self, *, keep_earlier: bool = False) -> None:
        """What was written is out already."""

    def close(self) -> None:
        """The stream stays open until exit."""


class OutputFile:
    """Opened at once, so that a path that cannot be written is found before the work starts.

    `path` changes if the file has to be kept under another name.
    """

    screen = Screen()
    is_new_file = True
    prints_data = False

    def __init__(self, path: Path, format_name: str) -> None:
        self.path = path
        self.format_name = format_name
        is_device = (path.exists() and not path.is_file()) or path.parent == Path("/dev")  # these are never replaced
        self._file = path.open("ab", buffering=0) if is_device else Draft(Path(os.path.realpath(path)))
        self._failure: Score2048Error | None = None

    def write(self, text: str) -> None:
        if self._failure:  # a file that has lost a record must not be completed and published
            raise self._failure
        try:
            with _writing(str(self.path)):
                self._write(text.encode("utf-8", "backslashreplace"))
        except Score2048Error as error:
            self._failure = error
            raise

    def publish(self, *, keep_earlier: bool = False) -> None:
        """With `keep_earlier`, for a run that failed or was cut short, a file of this name is moved aside."""
        if not isinstance(self._file, Draft):
            return
        target = self._file.path
        with _writing(str(self.path)):
            if keep_earlier and target.exists():
                with suppress(PermissionError):  # it is locked, so it cannot be replaced either
                    tell(f"The earlier {self.path} is kept as {target.rename(free_name(target, 'earlier')).name}")
            if (published := self._file.publish()) != target:
                complain(f"{self.path} is locked by another program, so the new file is kept as {published}")
                self.path = published

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        self._file.write(data)


class GrowingFile(OutputFile):
    """For --watch. Once published, it is opened by name for each record, because an editor may have replaced it."""

    def __init__(self, path: Path, format_name: str) -> None:
        super().__init__(path, format_name)
        self._everything = bytearray()
        self._is_published = False

    def publish(self, *, keep_earlier: bool = False) -> None:
        if not self._is_published:
            super().publish(keep_earlier=keep_earlier)
            self._is_published = isinstance(self._file, Draft)

    def _write(self, data: bytes) -> None:
        at_line_start = self._everything.endswith(b"\n")
        self._everything += data
        if not self._is_published:
            self._file.write(data)
            return
        try:
            with self.path.open("r+b") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                lost_line_end = file.read(1) not in (b"", b"\n") and at_line_start  # some editors drop the last one
                file.write(b"\n" * lost_line_end + data)
        except (FileNotFoundError, PermissionError):  # it was deleted or is locked, so all of it is written again
            self._file = Draft(Path(os.path.realpath(self.path)))
            self._file.write(bytes(self._everything))
            super().publish()


Destination = StandardOutput | OutputFile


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
