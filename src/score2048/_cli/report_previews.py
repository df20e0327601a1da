"""A report's previews wait in a temporary file, since they are most of its size."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from tempfile import SpooledTemporaryFile

from score2048 import Reading
from score2048._cli.drafts import writing

_BYTES_IN_MEMORY = 2**22


class ReportPreviews:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 (see `close`)
        self._places: dict[str | None, tuple[int, int]] = {}

    def take(self, reading: Reading) -> Reading:
        """Keep the reading's preview, and give the reading without it."""
        if not reading.preview:
            return reading
        with writing("the report's previews to a temporary file"):
            self._places[reading.sha256] = self._file.seek(0, os.SEEK_END), self._file.write(reading.preview)
            self._file.flush()
        return replace(reading, preview=None)

    def get(self, reading: Reading) -> bytes | None:
        start, length = self._places.get(reading.sha256, (0, 0))
        self._file.seek(start)
        return self._file.read(length) or None

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, closing repeats the error that `take` has raised
            self._file.close()
