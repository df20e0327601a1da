"""The methods of a Collection that make decisions. Each call is one step to undo, unless it changes nothing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from score2048._collection.cache import Cache
from score2048._errors import BoardError
from score2048._games.decisions import Correct, Decision, Redo, Reframe, Remove, Restore, Separate, Step, Undo
from score2048._record.corrections import Edits
from score2048._record.reading import Reading
from score2048._scoring import Tiles


class Deciding:
    _cache: Cache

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
                cache.store.put_preview(reading)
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
