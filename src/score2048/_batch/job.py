"""The work on one input. Jobs and results pickle, so that they can cross to a worker process and back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from score2048._errors import Score2048Error
from score2048._media.finding import Input
from score2048._record.reading import Reading, from_error
from score2048._scoring import checked_chance
from score2048._vision.engines import check_engine

if TYPE_CHECKING:
    from score2048._media.load import Picture, Source


@dataclass(frozen=True, slots=True)
class Settings:
    """What is the same for every job of a batch. `preview` draws a small picture of what was read."""

    ocr: str
    four_chance: float
    preview: Callable[[Picture, Reading], bytes | None] | None = None

    def check(self) -> None:
        """Raise now what would otherwise fail every job."""
        checked_chance(self.four_chance)
        check_engine(self.ocr)


@dataclass(frozen=True, slots=True)
class Result:
    """`warning` says that the annotated picture could not be written; the reading stands all the same."""

    reading: Reading
    preview: bytes | None = None
    warning: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """`annotate` saves the annotated picture, or returns a warning. A `known` result spares the reading.

    `progress` is told from time to time what share of a long recording has been read.
    """

    input: Input
    settings: Settings
    annotate: Callable[[Source, Reading], str | None] | None = None
    known: Result | None = None
    progress: Callable[[float | None], None] | None = None
    time_limit: int = 60  # seconds without progress, after which a worker is taken to have hung

    @property
    def needs_decoding(self) -> bool:
        return not self.input.problem and (self.known is None or self.annotate is not None)

    def perform(self) -> Result:
        """Never raises: whatever goes wrong costs this input's record, not the batch."""
        if self.known and not self.annotate:
            return self.known
        try:
            source = self.input.fetch()
            result, source = (self.known, source) if self.known else self._read(source)
            return replace(result, warning=self.annotate(source, result.reading)) if self.annotate else result
        except Score2048Error as error:
            return self.failure(str(error))
        except MemoryError:
            return self.failure("not enough memory to read this picture")
        except Exception as error:
            return self.failure(f"a fault in score2048: {type(error).__name__}: {error}")

    def failure(self, message: str) -> Result:
        return Result(from_error(self.input.path, message))

    def _read(self, source: Source) -> tuple[Result, Source]:
        """Also gives what to annotate, which spares decoding a recording again."""
        from score2048._pipeline import read_source  # a process that only hands out jobs needs no Pillow or OpenCV

        settings = self.settings
        reading, picture = read_source(
            source, path=self.input.path, ocr=settings.ocr, four_chance=settings.four_chance, progress=self.progress
        )
        result = Result(reading, settings.preview(picture, reading) if settings.preview else None)
        return result, source if reading.seconds is None else picture.pixels
