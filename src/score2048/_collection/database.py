"""An SQLite connection that threads may share, and whose every failure is a one-line Score2048Error."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from score2048._errors import Score2048Error

_LOCK_WAIT_SECONDS = 30  # another process holds the file only while it writes one picture, or migrates


class Database:
    """With no path, it is in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.lock = threading.RLock()
        with self._access():
            self._connection = _connect(path)
            self.run("PRAGMA secure_delete = ON")  # a preview that is replaced must not linger in the file's free pages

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

    @contextmanager
    def rebuilding(self) -> Iterator[None]:
        """A transaction for a change of format. A file that is read-only gets it in a copy in memory."""
        is_read_only = self.path and not all(os.access(each, os.W_OK) for each in (self.path, self.path.parent))
        if is_read_only:
            with self._access(), closing(self._connection) as file:
                self._connection = _connect(None)
                file.backup(self._connection)
        with self.transaction():
            yield
        self.run(f"PRAGMA query_only = {bool(is_read_only)}")

    def is_empty(self) -> bool:
        """On a Mac's FAT volumes, SQLite starts a new file with the one byte "S"."""
        if self.path is None:
            return True
        self.run("PRAGMA schema_version")  # which rolls back what a killed process left unfinished
        size = self.path.stat().st_size
        return size == 0 or (size == 1 and self.path.read_bytes() == b"S")

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise Score2048Error(f"{self.path} is not a score2048 collection") from error
            raise Score2048Error(f"cannot use the collection {self.path}: {error}") from error


def _connect(path: Path | None) -> sqlite3.Connection:
    # The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
    name = path.absolute() if path else ":memory:"
    return sqlite3.connect(name, _LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
