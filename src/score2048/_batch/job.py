"""The work on one input. A job pickles, so that it can be sent to a worker process."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from score2048._errors import Score2048Error
from score2048._media.finding import Input
from score2048._record.reading import Reading

Progress: TypeAlias = Callable[[str | None, float | None], None]  # a recording's path, and the share that is read


@dataclass(frozen=True, slots=True)
class Job:
    input: Input
    ocr: str
    four_chance: float
    preview: bool = False

    def perform(self, progress: Progress | None = None) -> Reading:
        """Never raises: whatever goes wrong costs this input's record, not the batch."""
        try:
            from score2048._pipeline import read  # a process that only hands out jobs needs no Pillow or OpenCV

            return read(self.input, ocr=self.ocr, four_chance=self.four_chance, preview=self.preview, progress=progress)
        except Score2048Error as error:
            return self.failure(str(error))
        except MemoryError:
            return self.failure("not enough memory to read this picture")
        except Exception as error:
            reason = error.strerror if isinstance(error, OSError) else None  # it has no path, and reports are shared
            return self.failure(f"a fault in score2048: {type(error).__name__}: {reason or error}")

    def failure(self, message: str) -> Reading:
        return Reading(path=self.input.path, error=message)
