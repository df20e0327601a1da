"""Observations and decisions, kept in one file. All that follows from them is derived in `_games`.

`adding` decides what to keep of a picture, `cache` holds what was loaded and derived, and `store` has the rows.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from score2048._batch import Sources, check_options, inputs_in, with_copies_marked
from score2048._batch.job import Progress
from score2048._collection.adding import Adding, merged
from score2048._collection.cache import Cache
from score2048._collection.database import Database
from score2048._collection.identity import called, digest_of
from score2048._collection.migration import prepare
from score2048._collection.store import Store
from score2048._collection.transfer import exported, imported
from score2048._errors import BoardError
from score2048._games.decisions import Correct, Decision, Redo, Reframe, Remove, Restore, Separate, Step, Undo
from score2048._games.grouping import Game
from score2048._media.finding import Input
from score2048._record.corrections import Edits
from score2048._record.reading import Reading
from score2048._scoring import DEFAULT_FOUR_CHANCE, Tiles, checked_chance

if TYPE_CHECKING:
    from score2048._media.load import Source


class Collection:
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

    # Looking up

    def __iter__(self) -> Iterator[Reading]:
        with self._cache.looking() as cache:
            return iter(cache.listing.readings)

    def games(self) -> list[Game]:
        with self._cache.looking() as cache:
            return list(cache.listing.games)

    def removed(self) -> Iterator[Reading]:
        """The pictures of the games that were removed."""
        with self._cache.looking() as cache:
            return iter(cache.listing.removed)

    def removed_games(self) -> list[Game]:
        with self._cache.looking() as cache:
            return list(cache.listing.removed_games)

    def get(self, sha256: str | None) -> Reading | None:
        """This picture with its corrections and those of its copies, even if it was removed. None if it has no game."""
        with self._cache.looking() as cache:
            return cache.marked(cache.reading_of(sha256)) if cache.has_board(sha256) else None

    def digests(self) -> set[str | None]:
        """The sha256 of every picture that it has read, including those with no board."""
        with self._cache.looking() as cache:
            return set(cache.pictures)

    def find(self, name: str) -> list[Reading]:
        """The pictures, removed or not, that have this sha256, path or file name, or else this file's content."""
        return called(name, list({each.sha256: each for each in (*self.removed(), *self)}.values()))

    def is_removed(self, sha256: str | None) -> bool:
        return bool((reading := self.get(sha256)) and reading.removed)

    def placed(self, reading: Reading) -> Reading:
        """The reading, knowing whether it is now `removed`, and in which game `score2048.games` is to put it."""
        with self._cache.looking() as cache:
            return cache.listing.placed(reading) if cache.replay.removed else reading

    def with_preview(self, reading: Reading) -> Reading:
        """The reading with the preview that is stored for its picture, unless it has one already."""
        return replace(reading, preview=reading.preview or self._store.preview_of(reading))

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

    # Deciding. Each call is one step to undo, unless it changes nothing.

    def correct(
        self,
        sha256: str,
        *,
        tiles: Mapping[tuple[int, int], int] | None = None,
        in_game: int | str | None = None,
        board: Tiles | str | None = None,
        confirmed: bool = False,
    ) -> Reading:
        """Correct a picture, and so its copies, as `Reading.corrected` does. Raises Score2048Error if it is unknown."""
        with self._cache.changing() as cache:
            before = cache.reading_of(sha256)
            edits = Edits.asked_of(before.shown, tiles, in_game, board, confirmed)
            if before.edited(edits) != before:
                cache.append(Correct(edits, pictures=(sha256,)))
            return cache.reading_of(sha256)

    def frame(self, reading: Reading) -> Reading:
        """Use this reading of a picture, which `score2048.read` made with a `region`, in place of the one that is kept.

        A corrected score stays, and so do corrected tiles if the board is the same. Raises BoardError if there is none.
        """
        if not (reading.cells and reading.region):
            raise BoardError("no board was read in a region of this picture")
        with self._cache.changing() as cache:
            before = cache.reading_of(sha256 := str(reading.sha256))
            is_worse = before.status == "ok" and reading.status != "ok" and reading.seen.has_grid_of(before.seen)
            if before.seen != reading.seen and not is_worse:
                cache.append(Reframe(reading.seen, pictures=(sha256,)))
                self._store.put_preview(reading)
            return cache.reading_of(sha256)

    def remove(self, sha256: str) -> list[str]:
        """Hide the game of this picture, and return the sha256 of each picture that is hidden with it.

        They stay in the file, so that the game can be restored, and neither they nor new copies are added again.
        """
        with self._naming(sha256) as cache:
            return self._move(cache.listing.removal(sha256))

    def restore(self, sha256: str) -> list[str]:
        """Bring back the game of this picture, and return the sha256 of each picture that comes back with it."""
        with self._naming(sha256) as cache:
            return self._move(cache.listing.restoration(sha256))

    def separate(self, *sha256s: str) -> None:
        """Say that these pictures are not of the same game as any other. `rejoin` takes that back."""
        with self._naming(*sha256s) as cache:
            self._decide(cache.listing.separation(sha256s))

    def rejoin(self, *sha256s: str) -> None:
        with self._naming(*sha256s) as cache:
            if any(cache.reading_of(sha256).apart for sha256 in sha256s):
                cache.append(Separate(None, pictures=sha256s))

    def join(self, *sha256s: str) -> None:
        """Say that the games of these pictures are one."""
        with self._naming(*sha256s) as cache:
            self._decide(cache.listing.joining(sha256s))

    @property
    def undoable(self) -> Step | None:
        """The decision that `undo` would take back."""
        with self._cache.looking() as cache:
            return next(reversed(cache.log.done.values()), None)

    @property
    def redoable(self) -> Step | None:
        """The decision that `redo` would make again."""
        with self._cache.looking() as cache:
            return next(reversed(cache.log.undone.values()), None)

    def undo(self, id: str | None = None) -> bool:
        """Take back the last decision, or the one with this id. Returns whether there was one."""
        with self._cache.changing() as cache:
            step = self.undoable if id is None else cache.log.done.get(id)
            return self._decide(step and Undo(step.id))

    def redo(self, id: str | None = None) -> bool:
        """Make again the decision that was last undone, or the one with this id. Returns whether there was one."""
        with self._cache.changing() as cache:
            step = self.redoable if id is None else cache.log.steps.get(id)
            return self._decide(Redo(step.id) if step and step not in cache.log.in_force() else None)

    @contextmanager
    def _naming(self, *sha256s: str) -> Iterator[Cache]:
        with self._cache.changing() as cache:
            for sha256 in sha256s:
                cache.reading_of(sha256)
            yield cache

    def _decide(self, decision: Decision | None) -> bool:
        if decision:
            self._cache.append(decision)
        return decision is not None

    def _move(self, decision: Remove | Restore | None) -> list[str]:
        moved = self._cache.listing.moved_by(decision) if decision else []
        self._decide(decision)
        return moved
