"""The collection's SQLite file. Its format is described in docs/collection.md."""

from __future__ import annotations

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

from score2048._batch.copies import mark_copies
from score2048._errors import Score2048Error
from score2048._record.corrections import with_corrections_of
from score2048._record.observation import NO_GRID, Observation
from score2048._record.reading import Reading, from_observation, observation_of, rescored
from score2048._scoring import DEFAULT_FOUR_CHANCE, checked_chance
from score2048._vision.engines import MODEL_NAME

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"2048")
_LOCK_WAIT_SECONDS = 30  # another process holds the file only while it writes one picture
_TABLES = (
    """CREATE TABLE pictures (
        id INTEGER PRIMARY KEY,
        sha256 TEXT NOT NULL UNIQUE,
        model TEXT,
        removed INTEGER NOT NULL DEFAULT 0,
        reason TEXT,
        record TEXT,
        preview BLOB
    )""",
    "CREATE TABLE files (stamp BLOB PRIMARY KEY, sha256 TEXT NOT NULL) WITHOUT ROWID",
)


class Store:
    """Every change is committed at once. Threads may share a Store, and processes may share its file.

    Readings come out scored at `four_chance`. Every failure is a Score2048Error with a one-line reason.
    """

    def __init__(self, path: str | os.PathLike[str], four_chance: float = DEFAULT_FOUR_CHANCE) -> None:
        self.path = Path(path)
        self.four_chance = checked_chance(four_chance)
        self._lock = threading.RLock()
        with self._access():
            # The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
            self._database = sqlite3.connect(
                self.path.absolute(), _LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def games(self) -> Iterator[Reading]:
        """In the order in which they were added, with copies marked. No lock is held between two of them."""
        rows = self._query("SELECT sha256 FROM pictures WHERE record IS NOT NULL AND NOT removed ORDER BY id")
        return mark_copies(filter(None, (self.get(sha256) for (sha256,) in rows)))

    def get(self, sha256: str) -> Reading | None:
        """The picture's reading with its corrections, even if it has no board or was removed."""
        for reason, record in self._query("SELECT reason, record FROM pictures WHERE sha256 = ?", sha256):
            if record is None:
                no_board = from_observation(Observation(notes=(reason,)), four_chance=self.four_chance)
                return replace(no_board, sha256=sha256)
            try:
                reading = Reading.from_dict(json.loads(record))
            except ValueError as error:
                raise Score2048Error(f"the collection {self.path} has a damaged record: {sha256}") from error
            same_chance = reading.four_chance == self.four_chance
            return reading if same_chance else rescored(reading, four_chance=self.four_chance)
        return None

    def is_up_to_date(self, sha256: str, ocr: str) -> bool:
        """Whether the present model has read this picture, with this engine."""
        return bool(self._query("SELECT 1 FROM pictures WHERE sha256 = ? AND model = ?", sha256, f"{MODEL_NAME} {ocr}"))

    def preview(self, sha256: str) -> bytes | None:
        return cast("bytes | None", self._value("SELECT preview FROM pictures WHERE sha256 = ?", sha256))

    def digest_of(self, stamp: bytes) -> str | None:
        """The sha256 of the file that was added with this stamp."""
        return cast("str | None", self._value("SELECT sha256 FROM files WHERE stamp = ?", stamp))

    def add(self, reading: Reading, preview: bytes | None, ocr: str, stamp: bytes | None = None) -> Reading:
        """Keep what the model has read, and return it with any earlier corrections. A removed game stays removed."""
        if reading.sha256 is None or reading.status == "error":
            return reading
        with self._transaction():
            if earlier := self.get(reading.sha256):
                reading = _carried_over(reading, earlier)
            self._write(reading, preview)
            update = "UPDATE pictures SET model = ?, preview = ? WHERE sha256 = ?"
            self._query(update, f"{MODEL_NAME} {ocr}", preview, reading.sha256)
            if stamp:
                self._query("INSERT OR REPLACE INTO files VALUES (?, ?)", stamp, reading.sha256)
        return reading

    def keep(self, reading: Reading, preview: bytes | None = None) -> None:
        """Make this reading the picture's present state, and bring the game back if it was removed."""
        if reading.sha256 is None:
            raise Score2048Error("a collection knows a picture by its sha256, and this record has none")
        with self._transaction():
            self._write(reading, preview)
            self._query("UPDATE pictures SET removed = 0 WHERE sha256 = ?", reading.sha256)

    def correct(self, sha256: str, tiles: Mapping[tuple[int, int], int] | None, in_game: int | str | None) -> Reading:
        with self._transaction():
            reading = self.get(sha256)
            if reading is None:
                raise Score2048Error(f"the collection has no picture with the sha256 {sha256!r}")
            reading = reading.corrected(tiles=tiles, in_game=in_game)
            self._write(reading, None)
        return reading

    def remove(self, sha256: str) -> None:
        """Hide a game. Its row stays, so that this can be undone and a later run does not add the game again."""
        self._query("UPDATE pictures SET removed = 1 WHERE sha256 = ?", sha256)

    def _write(self, reading: Reading, preview: bytes | None) -> None:
        """A picture that is not a game may be private, so its name, date and preview are not kept."""
        self._query("INSERT OR IGNORE INTO pictures (sha256) VALUES (?)", reading.sha256)
        if reading.cells:
            record = json.dumps(replace(reading, duplicate_of=None).to_dict(), separators=(",", ":"))
            update = "UPDATE pictures SET reason = NULL, record = ?, preview = coalesce(?, preview) WHERE sha256 = ?"
            self._query(update, record, preview, reading.sha256)
        else:
            update = "UPDATE pictures SET reason = ?, record = NULL, preview = NULL WHERE sha256 = ?"
            self._query(update, reading.message or NO_GRID, reading.sha256)

    def _prepare(self) -> None:
        """Only an empty file is made into a collection. Nothing is written to any other until it has been checked."""
        if self._value("PRAGMA application_id") == 0 and self._is_empty():
            with self._transaction():
                if self._is_empty():  # unless another process got there first
                    self._query(f"PRAGMA application_id = {_APPLICATION_ID}")
                    self._query(f"PRAGMA user_version = {FORMAT_VERSION}")
                    for table in _TABLES:
                        self._query(table)
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise Score2048Error(f"{self.path} is not a score2048 collection")
        if (version := self._value("PRAGMA user_version")) > FORMAT_VERSION:
            raise Score2048Error(f"{self.path} is from a newer score2048 (format {version}): upgrade to open it")

    def _is_empty(self) -> bool:
        return self.path.stat().st_size == 0

    def _value(self, statement: str, *parameters: object) -> Any:
        rows = self._query(statement, *parameters)
        return rows[0][0] if rows else None

    def _query(self, statement: str, *parameters: object) -> list[Any]:
        with self._access():
            return self._database.execute(statement, parameters).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._access(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise Score2048Error(f"{self.path} is not a score2048 collection") from error
            raise Score2048Error(f"cannot use the collection {self.path}: {error}") from error


def _carried_over(new: Reading, earlier: Reading) -> Reading:
    """A new reading of a picture, with the user's corrections and whatever else only the earlier one knows."""
    if earlier.corrections:
        seen = observation_of(earlier)
        new = rescored(new, with_corrections_of(observation_of(new), seen) if new.cells else seen)
    return replace(new, path=new.path or earlier.path, taken_at=earlier.taken_at or new.taken_at)
