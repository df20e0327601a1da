"""Readings and corrections, remembered in one file."""

from __future__ import annotations

import json
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from score2048._batch import Sources, check_options, inputs_in, pool, with_copies_marked
from score2048._batch.job import Job, Progress
from score2048._collection.database import Database
from score2048._collection.decisions import Decisions, State
from score2048._collection.identity import digest_of, stamp_of
from score2048._errors import Score2048Error
from score2048._games.copies import mark_copies
from score2048._games.grouping import Game, companions, games
from score2048._media.finding import Input
from score2048._media.name_dates import date_in_name
from score2048._record.corrections import Edits
from score2048._record.observation import AsRead, Observation
from score2048._record.old_records import quoted_remarks
from score2048._record.reading import Reading
from score2048._record.times import now
from score2048._scoring import DEFAULT_FOUR_CHANCE, Tiles, checked_chance
from score2048._vision.engines import MODEL_NAME

if TYPE_CHECKING:
    from score2048._media.load import Source

# In every release, the message of a corrected record has these words. Parsing all the records would be far slower.
_DECIDED = """SELECT sha256, removed FROM pictures
    WHERE removed OR instr(record, 'by the user') OR instr(record, '"corrected_at":"') ORDER BY id"""


class Collection:
    """Readings and corrections, remembered in one SQLite file, which is created if it is missing.

    Iterating gives a Reading for each picture of a game, in the order of adding and scored at `four_chance`.
    Every change is saved at once. Threads may share a Collection, and processes may share its file.
    Raises Score2048Error, and leaves the file alone, if it is not a collection or is from a newer version.
    """

    def __init__(self, path: str | os.PathLike[str], *, four_chance: float = DEFAULT_FOUR_CHANCE) -> None:
        self.path = Path(path)
        self.four_chance = checked_chance(four_chance)
        self._database = Database(self.path)
        self._cached: tuple[int, Decisions] | None = None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Looking up

    def __iter__(self) -> Iterator[Reading]:
        return mark_copies(self._pictures(removed=False))

    def games(self) -> list[Game]:
        """The games, as `score2048.games` groups them."""
        return games(self)

    def removed(self) -> Iterator[Reading]:
        """The pictures of the games that were removed."""
        return mark_copies(self._pictures(removed=True))

    def get(self, sha256: str | None) -> Reading | None:
        """This picture with its corrections and those of its copies, even if it was removed. None if it has no game."""
        stored = self._stored(sha256)
        return stored and self._decisions().applied_to(stored)

    def is_removed(self, sha256: str | None) -> bool:
        return bool(self._database.value("SELECT removed FROM pictures WHERE sha256 = ?", sha256))

    def with_preview(self, reading: Reading) -> Reading:
        """The reading with the preview that is stored for its picture, unless it has one already."""
        stored = self._database.value("SELECT preview FROM pictures WHERE sha256 = ?", reading.sha256)
        return replace(reading, preview=reading.preview or stored)

    def state(self, sha256: str | None) -> State | None:
        """This picture with only its own corrections, and whether it is removed. None if it has no game."""
        stored = self._stored(sha256)
        return State(stored, self.is_removed(sha256)) if stored else None

    def states(self) -> Iterator[State]:
        rows = self._database.run("SELECT sha256 FROM pictures WHERE record IS NOT NULL ORDER BY id")
        return filter(None, (self.state(sha256) for (sha256,) in rows))

    # Changing

    def correct(
        self,
        sha256: str,
        *,
        tiles: Mapping[tuple[int, int], int] | None = None,
        in_game: int | str | None = None,
        board: Tiles | None = None,
        confirmed: bool = False,
    ) -> Reading:
        """Correct a picture, and so its copies, as `Reading.corrected` does. Raises Score2048Error if it is unknown."""
        with self._database.transaction():
            reading = self._known(sha256).corrected(tiles=tiles, in_game=in_game, board=board, confirmed=confirmed)
            self._decide(reading := replace(reading, corrected_at=now()))
        return reading

    def swap(self, changes: Iterable[tuple[State, State]]) -> bool:
        """Take each picture from the first state to the second. The same pairs in reverse undo that.

        Returns False, and changes nothing, if any picture has been corrected, removed or set apart since its first
        state was taken.
        """
        with self._database.transaction():
            steps = [(self.state(old.reading.sha256), old, new) for old, new in changes]
            if not all(old.agrees_with(present) for present, old, _ in steps):
                return False
            for present, old, (reading, removed) in steps:
                if (reading.edits, reading.region) != (old.reading.edits, old.reading.region):
                    reading = replace(reading, corrected_at=now())
                elif present:
                    reading = replace(present.reading, apart=reading.apart)
                self._decide(reading)
                update = "UPDATE pictures SET removed = ?, preview = coalesce(?, preview) WHERE sha256 = ?"
                self._database.run(update, removed, reading.preview if reading.cells else None, reading.sha256)
        return True

    def merge(self, reading: Reading) -> Reading:
        """Add a reading from elsewhere, such as an exported record, and return what the collection then holds.

        Its corrections count only if they are newer than the game's, and a removed game stays removed.
        """
        with self._database.transaction():
            decisions, stored = self._decisions(), self._stored(reading.sha256)
            if stored and reading.timeline and not stored.timeline:  # one game of this recording came before it
                stored = reading.with_corrections_of(stored)
            is_news = bool(reading.corrections or reading.region) and decisions.are_older_than(reading)
            is_news &= not stored or stored.seconds == reading.seconds  # and so not another game of a recording
            if stored and is_news:
                reading = stored.with_corrections_of(replace(reading, apart=stored.apart))
                self._cached = None if stored.corrections else self._cached
            elif stored:
                reading = stored
            elif not is_news and reading.seen.cells:
                reading = replace(reading, edits=Edits(), corrected_at=None)
            self._write(reading, hide=not stored and decisions.hide(reading))
            if is_news:
                decisions.note(reading)
        return decisions.applied_to(reading)

    def remove(self, sha256: str) -> list[str]:
        """Hide the game of this picture, and return the sha256 of each picture that is hidden with it.

        They stay in the file, so that the game can be restored, and neither they nor new copies are added again.
        """
        return self._set_removed(sha256, to=True)

    def restore(self, sha256: str) -> list[str]:
        """Bring back the game of this picture, and return the sha256 of each picture that comes back with it."""
        return self._set_removed(sha256, to=False)

    def separate(self, *sha256s: str) -> None:
        """Say that these pictures are not of the same game as any other. `rejoin` takes that back."""
        self._label(sha256s, os.urandom(8).hex())

    def rejoin(self, *sha256s: str) -> None:
        self._label(sha256s, None)

    def _label(self, sha256s: Iterable[str], label: str | None) -> None:
        with self._database.transaction():
            for sha256 in sha256s:
                self._decide(replace(self._stored(sha256) or self._known(sha256), apart=label))

    def _set_removed(self, sha256: str, *, to: bool) -> list[str]:
        with self._database.transaction():
            if not self._known(sha256).cells or self.is_removed(sha256) == to:
                return []
            pictures = list(self._pictures(removed=not to))
            index = next(index for index, each in enumerate(pictures) if each.sha256 == sha256)
            changed = [str(pictures[each].sha256) for each in companions(pictures, index)]
            for each in changed:
                self._database.run("UPDATE pictures SET removed = ? WHERE sha256 = ?", to, each)
            self._cached = None
        return changed

    # Reading pictures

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
        reading = replace(reading, sha256=reading.sha256 or digest_of(Input(source)))
        reading = replace(reading, taken_at=reading.taken_at or taken_at)
        decisions = self._decisions()
        return self.with_preview(decisions.applied_to(self._remember(reading, ocr, decisions, is_first=True)))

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
        return with_copies_marked(self._read_all(inputs, jobs, ocr, preview, progress, with_removed))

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
        readings = self.read_all(sources, jobs=jobs, ocr=ocr, recordings=recordings)
        return [reading.with_four_chance(chance) for reading in readings]

    def _read_all(
        self,
        inputs: Iterable[Input],
        jobs: int | None,
        ocr: str,
        preview: bool,
        progress: Progress | None,
        with_removed: bool,
    ) -> Generator[Reading, None, None]:
        under_way: deque[tuple[str | None, bytes | None, bool]] = deque()
        met: set[str | None] = set()
        decisions = cache(self._decisions)  # another process that adds pictures must not cause a search for each

        def work() -> Iterator[Job | Reading]:
            for found in inputs:
                stamp = stamp_of(found.source)
                stamped = self._digest_for(stamp)
                sha256 = stamped or digest_of(found)
                known = self._recalled(sha256, found, ocr)
                under_way.append((sha256, None if stamped else stamp, known is not None))
                yield known or Job(found, ocr, self.four_chance, preview=True)

        with closing(pool.run(work(), jobs, progress)) as readings:
            for reading in readings:
                sha256, new_stamp, was_known = under_way.popleft()
                if reading.status != "error":
                    reading = replace(reading, sha256=reading.sha256 or sha256)
                    is_first = reading.sha256 not in met
                    met.add(reading.sha256)
                    if not was_known:
                        reading = self._remember(reading, ocr, decisions(), is_first=is_first, stamp=new_stamp)
                    elif new_stamp or (is_first and self._has_moved(reading)):
                        reading = self._remember(reading, None, decisions(), is_first=is_first, stamp=new_stamp)
                    if not with_removed and self.is_removed(reading.sha256):
                        continue
                    reading = decisions().applied_to(reading)
                yield self.with_preview(reading) if preview else replace(reading, preview=None)

    def _recalled(self, sha256: str | None, found: Input, ocr: str) -> Reading | None:
        """What reading this input would give, if the collection can tell."""
        if self._reader_of(sha256) != _reader(ocr) or not (
            stored := self._stored(sha256) or self._without_board(sha256)
        ):
            return None
        date = date_in_name(found.path)
        if stored.taken_at and date != date_in_name(stored.path):
            return None  # only the file can tell whether its date depends on its name
        return found.dated(replace(stored, path=found.path, taken_at=stored.taken_at or date))

    def _remember(
        self, reading: Reading, ocr: str | None, decisions: Decisions, *, is_first: bool, stamp: bytes | None = None
    ) -> Reading:
        """Save a picture that `ocr` has just read, or a known one that has moved, and add its corrections.

        Of identical files, the game is named after the first in a batch.
        """
        with self._database.transaction():
            kept = reading
            if earlier := self._stored(reading.sha256):
                kept = reading = reading.with_corrections_of(earlier)
                if not (is_first and self._is_better_named(reading, earlier)):
                    kept = replace(reading, path=earlier.path, taken_at=earlier.taken_at)
            # Tesseract reads worse, so trying it once must not spoil the games that the default engine has read.
            if not (earlier and ocr == "tesseract" and self._reader_of(reading.sha256) != _reader(ocr)):
                self._write(kept, hide=not earlier and decisions.hide(kept))
                if ocr:
                    update = "UPDATE pictures SET model = ?, preview = coalesce(?, preview) WHERE sha256 = ?"
                    self._database.run(update, _reader(ocr), reading.preview, reading.sha256)
            if stamp:
                self._database.run("INSERT OR REPLACE INTO files VALUES (?, ?)", stamp, reading.sha256)
        return reading

    def _has_moved(self, reading: Reading) -> bool:
        """Whether the game is stored under another path or date."""
        stored = self._stored(reading.sha256)
        return stored is not None and (stored.path, stored.taken_at) != (reading.path, reading.taken_at)

    def _is_better_named(self, reading: Reading, earlier: Reading) -> bool:
        """A game takes its picture's new path, but does not give up a dated file that is still there for a copy."""
        loses_date = earlier.taken_at and not reading.taken_at and reading.path != earlier.path
        return bool(reading.path) and not (loses_date and self._digest_for(stamp_of(earlier.path)) == earlier.sha256)

    # Rows

    def _pictures(self, *, removed: bool) -> Iterator[Reading]:
        query = "SELECT sha256 FROM pictures WHERE record IS NOT NULL AND removed = ? ORDER BY id"
        stored = (self._stored(sha256) for (sha256,) in self._database.run(query, removed))
        return map(self._decisions().applied_to, filter(None, stored))

    def _stored(self, sha256: str | None) -> Reading | None:
        record = self._database.value("SELECT record FROM pictures WHERE sha256 = ?", sha256)
        try:
            return None if record is None else Reading.from_dict(json.loads(record)).with_four_chance(self.four_chance)
        except ValueError as error:
            raise Score2048Error(f"the collection {self.path} has a damaged record: {sha256}") from error

    def _known(self, sha256: str) -> Reading:
        reading = self.get(sha256) or self._without_board(sha256)
        if reading is None:
            raise Score2048Error(f"the collection has no picture with the sha256 {sha256!r}")
        return reading

    def _decisions(self) -> Decisions:
        """They are looked up again once another connection has written to the file."""
        with self._database.lock:
            version = self._database.value("PRAGMA data_version")
            if self._cached is None or self._cached[0] != version:
                decisions = Decisions()
                for sha256, removed in self._database.run(_DECIDED):
                    if reading := self._stored(sha256):
                        decisions.note(reading, is_removed=removed)
                self._cached = version, decisions
            return self._cached[1]

    def _decide(self, reading: Reading) -> None:
        self._write(reading)
        self._cached = None

    def _write(self, reading: Reading, *, hide: bool = False) -> None:
        """A picture that is not a game may be private, so its name, date and preview are not kept."""
        if reading.sha256 is None:
            raise Score2048Error("a collection knows a picture by its sha256, and this record has none")
        self._database.run("INSERT OR IGNORE INTO pictures (sha256) VALUES (?)", reading.sha256)
        if reading.cells:
            record = json.dumps(
                replace(reading, duplicate_of=None, claim=None, pictures=None).to_dict(), separators=(",", ":")
            )
            update = "UPDATE pictures SET reason = NULL, record = ?, preview = coalesce(preview, ?) WHERE sha256 = ?"
            self._database.run(update, record, reading.preview, reading.sha256)
            if hide:
                self._database.run("UPDATE pictures SET removed = 1 WHERE sha256 = ?", reading.sha256)
        else:
            update = "UPDATE pictures SET reason = ?, record = NULL, preview = NULL WHERE sha256 = ?"
            self._database.run(update, reading.message, reading.sha256)

    def _without_board(self, sha256: str | None) -> Reading | None:
        reason = self._database.value("SELECT reason FROM pictures WHERE sha256 = ?", sha256)
        seen = Observation(remarks=quoted_remarks(AsRead(notes=(reason or "",))))
        return Reading(seen, four_chance=self.four_chance, sha256=sha256) if reason else None

    def _reader_of(self, sha256: str | None) -> object:
        return self._database.value("SELECT model FROM pictures WHERE sha256 = ?", sha256)

    def _digest_for(self, stamp: bytes | None) -> str | None:
        digest: str | None = self._database.value("SELECT sha256 FROM files WHERE stamp = ?", stamp)
        return digest


def _reader(ocr: str) -> str:
    return f"{MODEL_NAME} {ocr}"
