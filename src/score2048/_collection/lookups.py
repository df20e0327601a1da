"""The methods of a Collection that change nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from score2048._collection.cache import Cache
from score2048._collection.identity import called
from score2048._games.grouping import Game
from score2048._record.reading import Reading


class Lookups:
    _cache: Cache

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
        return replace(reading, preview=reading.preview or self._cache.store.preview_of(reading))
