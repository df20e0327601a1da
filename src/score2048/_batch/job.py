"""The work on one input. Jobs and results pickle, so that they can cross to a worker process and back."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from score2048._errors import Score2048Error
from score2048._media.finding import Input
from score2048._record.reading import Reading, from_error
from score2048._scoring import checked_chance
from score2048._vision.engines import check_engine

if TYPE_CHECKING:
    from score2048._media.load import Picture


@dataclass(frozen=True, slots=True)
class Settings:
    """What is the same for every job of a batch."""

    ocr: str
    four_chance: float
    thumbnails: bool = False

    def check(self) -> None:
        """Raise now what would otherwise fail every job."""
        checked_chance(self.four_chance)
        check_engine(self.ocr)


@dataclass(frozen=True, slots=True)
class Result:
    """`warning` says that the annotated picture could not be written; the reading stands all the same."""

    reading: Reading
    thumbnail: bytes | None = None
    warning: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    input: Input
    settings: Settings
    annotation: Path | None = None

    def perform(self) -> Result:
        """Never raises: whatever goes wrong costs this input's record, not the batch."""
        if self.input.problem:
            return self.failure(self.input.problem)
        try:
            return self._read()
        except Score2048Error as error:
            return self.failure(str(error))
        except MemoryError:
            return self.failure("not enough memory to read this picture")
        except Exception as error:
            return self.failure(f"a fault in score2048: {type(error).__name__}: {error}")

    def failure(self, message: str) -> Result:
        return Result(from_error(self.input.path, message))

    def _read(self) -> Result:
        from score2048._media.load import load
        from score2048._pipeline import read_picture

        picture = load(self.input.fetch(), name=self.input.path)
        reading = read_picture(
            picture, path=self.input.path, ocr=self.settings.ocr, four_chance=self.settings.four_chance
        )
        return Result(reading, self._thumbnail(picture, reading), self._annotate(picture, reading))

    def _thumbnail(self, picture: Picture, reading: Reading) -> bytes | None:
        if not self.settings.thumbnails:
            return None
        from score2048._views.html.report import thumbnail

        return thumbnail(picture, reading)

    def _annotate(self, picture: Picture, reading: Reading) -> str | None:
        if self.annotation is None:
            return None
        from score2048._batch.annotations import save
        from score2048._views.annotation import annotate

        try:
            save(annotate(picture, reading), self.annotation)
        except OSError as error:
            return f"cannot write {self.annotation}: {error.strerror}"
        return None
