"""Add to a collection: pictures, which are read unless it has read them before, and records from elsewhere."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from score2048._batch import pool
from score2048._batch.job import Job, Progress
from score2048._collection.cache import Cache
from score2048._collection.identity import digest_of, digest_of_content, stamp_of
from score2048._errors import Score2048Error
from score2048._games.listing import Listing
from score2048._games.recordings import keys_of
from score2048._games.replay import Replay
from score2048._media.finding import Input
from score2048._media.name_dates import date_in_name
from score2048._record.reading import Reading
from score2048._vision.engines import MODEL_NAME


class Adding:
    """One batch. It goes by the decisions at its start, or else each write by another process would reload them."""

    def __init__(self, cache: Cache, ocr: str) -> None:
        self._cache, self._store, self._ocr = cache, cache.store, ocr
        self._model = f"{MODEL_NAME} {ocr}"
        self._met: set[str | None] = set()
        with cache.looking():
            self._replay = cache.replay

    def read_all(
        self, inputs: Iterable[Input], jobs: int | None, progress: Progress | None
    ) -> Generator[Reading, None, None]:
        under_way: deque[tuple[object, str | None, bytes | None, bool]] = deque()

        def work() -> Iterator[Job | Reading]:
            for found in inputs:
                stamp = stamp_of(found.source)
                stamped = self._store.digest_for(stamp)
                sha256 = stamped or digest_of(found)
                known = self._recalled(sha256, found)
                under_way.append((found.source, sha256, None if stamped else stamp, known is None))
                yield known or Job(found, self._ocr, self._store.four_chance, preview=True)

        with closing(pool.run_jobs(work(), jobs, progress)) as readings:
            for reading in readings:
                source, sha256, new_stamp, is_new = under_way.popleft()
                if reading.status != "error":
                    reading = replace(reading, sha256=reading.sha256 or sha256)
                    reading = self.remember(reading, source, new_stamp, is_new=is_new)
                yield self._listing.placed(reading) if reading.cells and self._replay.removed else reading

    @cached_property
    def _listing(self) -> Listing:
        with self._cache.looking() as cache:
            return cache.earlier_listing

    def remember(self, reading: Reading, source: object, stamp: bytes | None = None, *, is_new: bool = True) -> Reading:
        """Save a picture that has just been read, or a known one if it has moved. It comes back as corrected."""
        with self._store.database.lock:
            kept, earlier = reading, self._store.picture(reading.sha256)
            if earlier:
                kept = reading = _renewed(earlier, reading, self._replay) if is_new else reading
                if not self._is_better_named(reading, source, earlier):
                    kept = replace(reading, path=earlier.path, taken_at=earlier.taken_at)
            self._met.add(reading.sha256)
            corrected = self._replay.reading_of(reading)
            kept = kept if corrected.cells else _nameless(kept)
            is_news = (is_new or kept != earlier) and not (earlier and self._would_spoil(earlier))
            if is_news or stamp:
                with self._cache.changing() as cache:
                    if is_news:
                        cache.put(kept, self._model)
                    if stamp:
                        self._store.put_stamp(stamp, reading.sha256)
        return replace(corrected, preview=None) if corrected.region else corrected  # a frame has its own preview

    def _recalled(self, sha256: str | None, found: Input) -> Reading | None:
        """What reading this input would give, if the collection can tell."""
        if self._store.model_of(sha256) != self._model or not (stored := self._store.picture(sha256)):
            return None
        if stored.taken_at and date_in_name(found.path) != date_in_name(stored.path):
            return None  # only the file can tell whether its date depends on its name
        return replace(stored, path=found.path, taken_at=found.date(inside=stored.taken_at))

    def _is_better_named(self, reading: Reading, source: object, earlier: Reading) -> bool:
        """A picture is named after the first file in a batch that holds it, but a dated name goes first."""
        if not reading.path:
            return False
        if reading.sha256 in self._met:
            return bool(reading.taken_at and not earlier.taken_at)
        if reading.taken_at or not earlier.taken_at:
            return True
        # Only a file that was renamed gives up its date. An upload cannot tell whether the dated one is gone.
        return bool(stamp_of(source)) and self._store.digest_for(stamp_of(earlier.path)) != earlier.sha256

    def _would_spoil(self, earlier: Reading) -> bool:
        """Tesseract reads worse, so trying it once must not replace the boards that the default engine has read."""
        return self._ocr == "tesseract" and bool(earlier.cells) and self._store.model_of(earlier.sha256) != self._model


def merged(cache: Cache, record: Reading) -> Reading:
    """Keep the record's observation if it tells more than the collection's, and whatever is new of its decisions."""
    if record.status == "error":
        raise Score2048Error("a collection keeps no errors")
    record = replace(record, sha256=(sha256 := record.sha256 or digest_of_content(record)))
    earlier = cache.store.picture(sha256)
    if not (earlier and earlier.cells) or (record.timeline and not earlier.timeline):
        kept = _renewed(earlier, record, cache.replay) if earlier else record
        cache.put(kept if record.cells or cache.has_board(sha256) else _nameless(kept))
    present = cache.reading_of(sha256)
    is_other_game = present.seconds != record.seconds and not record.region  # of the same recording
    news = [] if is_other_game else list(cache.log.newer_in(record, present))
    if news and not (record.region or present.region):  # its corrections may have a place only on its own board
        cache.put(replace(present, seen=present.with_corrections_of(record).seen))
    for decision in news:
        cache.append(decision)
    return cache.reading_of(sha256)


def _renewed(earlier: Reading, new: Reading, replay: Replay) -> Reading:
    """The new reading of a picture, unless what the user decided has a place only on the earlier one."""
    present, games = replay.reading_of(earlier), keys_of(earlier)
    would_renumber_removed = games != keys_of(new) and not replay.removed.isdisjoint(games)  # in a recording
    keeps_earlier = present.region or would_renumber_removed
    seen = earlier.seen if keeps_earlier else new.with_corrections_of(present).seen
    from_sidecar = None if date_in_name(earlier.path) else earlier.taken_at  # which may have been deleted since
    return replace(new, seen=seen, taken_at=new.taken_at or from_sidecar)


def _nameless(reading: Reading) -> Reading:
    """A picture that is not a game may be private, so its name and date are not kept."""
    return replace(reading, path=None, taken_at=None)
