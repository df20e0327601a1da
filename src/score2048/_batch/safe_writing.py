"""Writing a file so that what had its name before is lost only once the new one is ready."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Self


class Draft:
    """A hidden file beside `path`. `publish` gives it that name; closed without that, it is deleted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.published = False
        self._draft = path.with_name(f".score2048-{os.urandom(6).hex()}.tmp")
        self._file = self._draft.open("xb")

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    def publish(self) -> None:
        """Later writes go on at the end of the published file."""
        if self.published:
            return
        self._file.close()  # Windows cannot rename an open file
        with suppress(OSError):
            self._draft.chmod(self.path.stat().st_mode)
        self._draft.replace(self.path)
        self.published = True
        self._file = self.path.open("ab")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # on a full disk, closing repeats the error that `write` has raised
            self._file.close()
        self._draft.unlink(missing_ok=True)
