"""What the file holds and what follows from it, each loaded when it is first needed and kept until it changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from score2048._collection.store import Store, Stored
from score2048._games.decisions import Decision, Log, Redo, Undo
from score2048._games.listing import Listing, derive
from score2048._games.replay import Replay
from score2048._record.reading import Reading


class Contents:
    """It is used only within `looking` or `changing`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._data_version = None

    @contextmanager
    def looking(self) -> Iterator[Contents]:
        with self.store.database.lock:
            version = self.store.database.value("PRAGMA data_version")  # it tells of other connections' changes
            if version != self._data_version:
                self._forget("decisions", "log", "pictures", "replay", "listing")
                self._data_version = version
            yield self

    @contextmanager
    def changing(self) -> Iterator[Contents]:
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

    def append(self, decision: Decision) -> None:
        decisions, log, replay = self.decisions, self.log, self.replay
        self.store.append(decision)
        decisions.append(decision)
        log.append(decision)
        if isinstance(decision, Undo | Redo):
            self._forget("replay")
        else:
            replay.apply(decision)
        self._forget("listing")

    def put(self, reading: Reading, model: str | None = None) -> None:
        """Keep the reading's observation and preview."""
        self.store.put(reading, model)
        self.store.put_preview(reading)
        if "pictures" in vars(self):
            self.pictures[reading.sha256] = Stored.of(reading).reading(self.store.four_chance)
        self._forget("listing")

    def _forget(self, *names: str) -> None:
        for name in names:
            vars(self).pop(name, None)


def renewed(earlier: Reading, new: Reading, replay: Replay) -> Reading:
    """The new reading of a picture, unless what the user decided has a place only on the earlier one."""
    present = replay.reading_of(earlier)
    return replace(new, seen=earlier.seen if present.region else new.with_corrections_of(present).seen)


def nameless(reading: Reading) -> Reading:
    """A picture that is not a game may be private, so its name and date are not kept."""
    return replace(reading, path=None, taken_at=None)
