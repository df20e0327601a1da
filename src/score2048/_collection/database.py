"""The collection's SQLite file. Its format is described in docs/collection.md."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from score2048._errors import Score2048Error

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


class Database:
    """Threads may share a Database, and processes may share its file. Every failure is a one-line Score2048Error."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.lock = threading.RLock()
        with self._access():
            # The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
            self._connection = sqlite3.connect(
                path.absolute(), _LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, *parameters: object) -> list[Any]:
        """The statement's rows. Outside a transaction, a change is committed at once."""
        with self._access():
            return self._connection.execute(statement, parameters).fetchall()

    def value(self, statement: str, *parameters: object) -> Any:
        rows = self.run(statement, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._access(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    def _prepare(self) -> None:
        """Only an empty file is made into a collection. Nothing is written to any other until it has been checked."""
        if self.value("PRAGMA application_id") == 0 and self._is_empty():
            with self.transaction():
                if self.value("PRAGMA application_id") == 0:  # unless another process got there first
                    self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                    self.run(f"PRAGMA user_version = {FORMAT_VERSION}")
                    for table in _TABLES:
                        self.run(table)
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise Score2048Error(f"{self._path} is not a score2048 collection")
        if (version := self.value("PRAGMA user_version")) > FORMAT_VERSION:
            raise Score2048Error(f"{self._path} is from a newer score2048 (format {version}): upgrade to open it")
        self.run("PRAGMA secure_delete = ON")  # a preview that is replaced must not linger in the file's free pages

    def _is_empty(self) -> bool:
        """On a Mac's FAT volumes, SQLite starts a new file with the one byte "S"."""
        size = self._path.stat().st_size
        return size == 0 or (size == 1 and self._path.read_bytes() == b"S")

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise Score2048Error(f"{self._path} is not a score2048 collection") from error
            raise Score2048Error(f"cannot use the collection {self._path}: {error}") from error
