"""What the file holds and what follows from it, each loaded when it is first needed and kept until it changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from score2048._collection.store import Store, Stored
from score2048._errors import Score2048Error
from score2048._games.decisions import Decision, Log, Redo, Undo
from score2048._games.listing import Listing, derive
from score2048._games.replay import Replay
from score2048._record.reading import Reading


class Cache:
    """It is used only within `looking` or `changing`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._data_version = None

    @contextmanager
    def looking(self) -> Iterator[Cache]:
        with self.store.database.lock:
            version = self.store.database.value("PRAGMA data_version")  # it tells of other connections' changes
            if version != self._data_version:
                self._forget("decisions", "log", "pictures", "replay", "listing", "earlier_listing")
                self._data_version = version
            yield self

    @contextmanager
    def changing(self) -> Iterator[Cache]:
        try:
            with self.store.database.transaction(), self.looking():
                yield self
        except BaseException:
            self._data_version = None  # what is in memory may be ahead of the file
            raise

    @cached_property
    def decisions(self) -> list[Decision]:
        return self.store.decisions()

    @cached_property
    def log(self) -> Log:
        return Log(self.decisions)

    @cached_property
    def pictures(self) -> dict[str | None, Reading]:
        return {picture.sha256: picture for picture in self.store.pictures()}

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.store.picture, self.log.in_force())

    @cached_property
    def listing(self) -> Listing:
        return derive(self.pictures.values(), self.decisions)

    @cached_property
    def earlier_listing(self) -> Listing:
        """It is kept while new pictures leave the removed games alone, so that adding one does not group them all."""
        return self.listing

    def marked(self, reading: Reading) -> Reading:
        """The reading, knowing which of its games are removed. Only if there is one are all the pictures grouped."""
        return self.listing.placed(reading) if self.replay.removed and self.earlier_listing.hides(reading) else reading

    def reading_of(self, sha256: str | None) -> Reading:
        """One picture as corrected, without loading all the others. Raises Score2048Error if it is unknown."""
        if (picture := self.store.picture(sha256)) is None:
            raise Score2048Error(f"the collection has no picture with the sha256 {sha256!r}")
        return self.replay.reading_of(picture)

    def has_board(self, sha256: str | None) -> bool:
        return bool((picture := self.store.picture(sha256)) and self.replay.reading_of(picture).cells)

    def append(self, decision: Decision) -> None:
        decisions, log, replay = self.decisions, self.log, self.replay
        self.store.append(decision)
        decisions.append(decision)
        log.append(decision)
        if isinstance(decision, Undo | Redo):
            self._forget("replay")
        else:
            replay.apply(decision)
        self._forget("listing", "earlier_listing")

    def put(self, reading: Reading, model: str | None = None) -> None:
        """Keep the reading's observation and preview."""
        self.store.put(reading, model)
        self.store.put_preview(reading)
        picture = Stored.of(reading).reading(self.store.four_chance)
        if "pictures" in vars(self):
            self.pictures[picture.sha256] = picture
        if "earlier_listing" in vars(self) and self.earlier_listing.is_outdated_by(self.replay.reading_of(picture)):
            self._forget("earlier_listing")
        self._forget("listing")

    def _forget(self, *names: str) -> None:
        for name in names:
            vars(self).pop(name, None)
