"""What `score2048 PATH...` was asked to do."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from score2048._record.observation import ShownScore

STANDARD_STREAM = "-"


@dataclass(frozen=True, slots=True)
class Request:
    paths: tuple[str, ...]
    format_name: str | None
    output: Path | None
    report: Path | None
    annotate: Path | None
    recordings: bool
    games_only: bool
    sort: str | None
    collection: Path | None
    score: ShownScore | None
    watch: bool
    jobs: int | None
    ocr: str
    four_chance: float
