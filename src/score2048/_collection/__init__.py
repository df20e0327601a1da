"""Observations and decisions, kept in one file. All that follows from them is derived in `_games`.

A Collection is opened and added to here, and has its other methods from `lookups` and `deciding`. `adding` chooses
what to keep of a picture, `cache` holds what was loaded and derived, and `store` has the rows.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from score2048._batch import Sources, check_options, inputs_in, with_copies_marked
from score2048._batch.job import Progress
from score2048._collection.adding import Adding, merged
from score2048._collection.cache import Cache
from score2048._collection.database import Database
from score2048._collection.deciding import Deciding
from score2048._collection.identity import digest_of
from score2048._collection.lookups import Lookups
from score2048._collection.migration import prepare
from score2048._collection.store import Store
from score2048._collection.transfer import exported, imported
from score2048._media.finding import Input
from score2048._record.reading import Reading
from score2048._scoring import DEFAULT_FOUR_CHANCE, checked_chance

if TYPE_CHECKING:
    from score2048._media.load import Source


class Collection(Lookups, Deciding):
    """Pictures and what the user decided about them: in memory, or in an SQLite file that is created if missing.

    Iterating gives a Reading for each picture of a game, in the order of adding and scored at `four_chance`.
    Every change is saved at once. Threads may share a Collection, and processes may share its file.
    Raises Score2048Error, and leaves the file alone, if it is not a collection or is from a newer version.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, four_chance: float = DEFAULT_FOUR_CHANCE) -> None:
        self.path = None if path is None else Path(path)
        self.four_chance = checked_chance(four_chance)
        self._store = Store(Database(self.path), self.four_chance)
        self._cache = Cache(self._store)
        try:
            prepare(self._store)
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_dict(cls, content: Mapping[str, Any], *, four_chance: float = DEFAULT_FOUR_CHANCE) -> Collection:
        """A collection in memory, from what `to_dict` gave. Raises BoardError for anything else."""
        pictures, decisions = imported(content, four_chance)
        collection = cls(four_chance=four_chance)
        for picture in pictures:
            collection._store.put(picture)
        for decision in decisions:
            collection._store.append(decision)
        return collection

    def to_dict(self) -> dict[str, Any]:
        """The lists of `observations` and `decisions`, in the types that JSON has. Previews are left out."""
        with self._cache.looking() as cache:
            return exported(cache.pictures.values(), cache.decisions)

    def close(self) -> None:
        self._store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Adding, which is no step to undo

    def read(
        self,
        source: Source,
        *,
        name: str | None = None,
        taken_at: str | None = None,
        ocr: str = "auto",
        progress: Progress | None = None,
    ) -> Reading:
        """Read one picture as `score2048.read` does, and save it. It comes back with its corrections and preview.

        `taken_at` dates a picture that has no date of its own.
        """
        from score2048._pipeline import read

        reading = read(source, name=name, ocr=ocr, four_chance=self.four_chance, preview=True, progress=progress)
        sha256 = reading.sha256 or digest_of(Input(source))
        reading = replace(reading, sha256=sha256, taken_at=reading.taken_at or taken_at)
        return self.with_preview(Adding(self._cache, ocr).remember(reading, source))

    def read_all(
        self,
        sources: Sources,
        *,
        jobs: int | None = None,
        ocr: str = "auto",
        recordings: bool = False,
        preview: bool = False,
        progress: Progress | None = None,
        with_removed: bool = False,
    ) -> Generator[Reading, None, None]:
        """As `score2048.read_all`, except that a picture is not read twice by the same model and engine.

        Each Reading has its corrections, and is saved before it is yielded. The pictures of removed games are left
        out, unless `with_removed` is set.
        """
        check_options(jobs, ocr, self.four_chance)
        inputs = inputs_in(sources, recordings=recordings)

        def wanted() -> Generator[Reading, None, None]:
            with closing(Adding(self._cache, ocr).read_all(inputs, jobs, progress)) as readings:
                for reading in readings:
                    if with_removed or not reading.removed:
                        yield self.with_preview(reading) if preview else replace(reading, preview=None)

        return with_copies_marked(wanted())

    def add(
        self,
        sources: Sources,
        *,
        jobs: int | None = None,
        ocr: str = "auto",
        four_chance: float | None = None,
        recordings: bool = False,
    ) -> list[Reading]:
        """Run `read_all` to its end, and return the readings, scored at `four_chance` if that is given."""
        chance = self.four_chance if four_chance is None else checked_chance(four_chance)
        readings = list(self.read_all(sources, jobs=jobs, ocr=ocr, recordings=recordings))
        if len(readings) > 1:  # a later picture may have tied an earlier one to a removed game
            readings = [reading for reading in map(self.placed, readings) if not reading.removed]
        return [reading.with_four_chance(chance) for reading in readings]

    def merge(self, reading: Reading) -> Reading:
        """Add a reading from elsewhere, such as an exported record, and return what the collection then holds.

        Its corrections count only if they are newer than the game's, and a removed game stays removed.
        """
        with self._cache.changing() as cache:
            return merged(cache, reading)

    def keep(self, reading: Reading) -> None:
        """Keep the name and date of a picture with no board, as the user is about to type or frame one."""
        with self._cache.changing() as cache:
            if reading.sha256 and not cache.has_board(reading.sha256):
                cache.put(reading)
