"""The files that results are written to."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from score2048 import Score2048Error
from score2048._cli.console import complain, tell
from score2048._cli.drafts import Draft, free_name, writing
from score2048._cli.earlier_output import SEALS
from score2048._cli.standard_output import StandardOutput
from score2048._views.terminal.screen import Screen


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
        self._checksum = 0

    def write(self, text: str) -> None:
        if self._failure:  # a file that has lost a record must not be completed and published
            raise self._failure
        data = text.encode("utf-8", "backslashreplace")
        self._checksum = crc32(data, self._checksum)
        try:
            with writing(str(self.path)):
                self._write(data)
        except Score2048Error as error:
            self._failure = error
            raise

    def publish(self, *, keep_earlier: bool = False) -> None:
        """With `keep_earlier`, for a run that failed or was cut short, a file of this name is moved aside."""
        self._seal()
        self._put_in_place(keep_earlier=keep_earlier)

    def close(self) -> None:
        self._file.close()

    def _seal(self) -> None:
        if self.format_name in SEALS and isinstance(self._file, Draft):
            self.write("\n")
            self.write(SEALS[self.format_name].format(self._checksum))

    def _put_in_place(self, *, keep_earlier: bool = False) -> None:
        if not isinstance(self._file, Draft):
            return
        target = self._file.path
        with writing(str(self.path)):
            if keep_earlier and target.exists():
                with suppress(PermissionError):  # it is locked, so it cannot be replaced either
                    tell(f"The earlier {self.path} is kept as {target.rename(free_name(target, 'earlier')).name}")
            if (published := self._file.publish()) != target:
                complain(f"{self.path} is locked by another program, so the new file is kept as {published}")
                self.path = published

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
            self._put_in_place(keep_earlier=keep_earlier)
            self._is_published = isinstance(self._file, Draft)

    def close(self) -> None:
        with closing(self._file), suppress(Score2048Error):  # a failure to write has been reported already
            self._seal()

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
            self._put_in_place()


Destination = StandardOutput | OutputFile


def write_page(path: Path, format_name: str, pieces: Iterable[str], *, keep_earlier: bool) -> Path:
    """Returns the name that the file got."""
    with closing(OutputFile(path, format_name)) as file:
        for piece in pieces:
            file.write(piece)
        file.publish(keep_earlier=keep_earlier)
    return file.path
