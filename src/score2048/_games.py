"""The library's `Collection`, which joins the store, the batch and the drawing of previews."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Self

from score2048._batch import jobs_for, readings_of
from score2048._batch.job import Settings
from score2048._collection.remembering import run_remembering
from score2048._collection.store import Store
from score2048._record.reading import Reading, rescored
from score2048._scoring import DEFAULT_FOUR_CHANCE, checked_chance
from score2048._views.html.previews import preview

if TYPE_CHECKING:
    from score2048._media.load import Source


class Collection:
    """Readings and corrections, remembered in one SQLite file, which is created if it is missing.

    Iterating gives every game's Reading, in the order in which they were added and scored at `four_chance`.
    Raises Score2048Error, and leaves the file alone, if it is not a collection or is from a newer version.
    """

    def __init__(self, path: str | os.PathLike[str], *, four_chance: float = DEFAULT_FOUR_CHANCE) -> None:
        self._store = Store(path, four_chance)

    def add(
        self,
        sources: Source | Iterable[Source],
        *,
        jobs: int | None = None,
        ocr: str = "auto",
        four_chance: float | None = None,
        recordings: bool = False,
    ) -> list[Reading]:
        """Read the sources as `read_all` does, except for pictures that the collection has read before.

        Returns a Reading for each picture, with its corrections. Each is saved as soon as it is read.
        """
        own_chance = self._store.four_chance
        chance = own_chance if four_chance is None else checked_chance(four_chance)
        batch = jobs_for(sources, Settings(ocr, own_chance, preview), jobs, videos=recordings)
        readings = readings_of(run_remembering(self._store, batch, jobs))
        return [reading if chance == own_chance else rescored(reading, four_chance=chance) for reading in readings]

    def correct(
        self, sha256: str, *, tiles: Mapping[tuple[int, int], int] | None = None, in_game: int | str | None = None
    ) -> Reading:
        """Correct a game as `Reading.corrected` does, and save it. Raises Score2048Error for an unknown `sha256`."""
        return self._store.correct(sha256, tiles, in_game)

    def close(self) -> None:
        self._store.close()

    def __iter__(self) -> Iterator[Reading]:
        return self._store.games()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
