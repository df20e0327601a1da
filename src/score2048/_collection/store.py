"""The collection's rows: observations, decisions, previews, and the stamps of files. See docs/collection.md."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from score2048._collection.database import Database
from score2048._errors import Score2048Error
from score2048._games.decisions import Decision
from score2048._record.observation import Observation
from score2048._record.reading import Reading

TABLES = (
    "observations (id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, model TEXT, observation TEXT NOT NULL)",
    "decisions (id INTEGER PRIMARY KEY, decision TEXT NOT NULL)",
    "previews (sha256 TEXT NOT NULL, region TEXT NOT NULL, preview BLOB NOT NULL, UNIQUE (sha256, region))",
    "files (stamp BLOB PRIMARY KEY, sha256 TEXT NOT NULL) WITHOUT ROWID",
)


class Stored(Struct):
    """An observation, with the file that it is of."""

    sha256: str
    path: str | None
    taken_at: str | None
    seen: Observation

    @classmethod
    def of(cls, reading: Reading) -> Stored:
        return cls(str(reading.sha256), reading.path, reading.taken_at, reading.seen)

    def reading(self, four_chance: float) -> Reading:
        return Reading(self.seen, four_chance=four_chance, path=self.path, sha256=self.sha256, taken_at=self.taken_at)


class Store:
    """A picture goes in and comes out as a Reading with nothing decided about it."""

    def __init__(self, database: Database, four_chance: float) -> None:
        self.database = database
        self.four_chance = four_chance

    def picture(self, sha256: str | None) -> Reading | None:
        return next(self._pictures("WHERE sha256 = ?", sha256), None)

    def pictures(self) -> Iterator[Reading]:
        return self._pictures("ORDER BY id")

    def put(self, picture: Reading, model: str | None = None) -> None:
        """A picture that is here already keeps its place, and its model unless another is given."""
        statement = """INSERT INTO observations (sha256, model, observation) VALUES (?, ?, ?) ON CONFLICT (sha256)
            DO UPDATE SET model = coalesce(excluded.model, model), observation = excluded.observation"""
        self.database.run(statement, picture.sha256, model, _text(Stored.of(picture)))

    def model_of(self, sha256: str | None) -> str | None:
        model: str | None = self.database.value("SELECT model FROM observations WHERE sha256 = ?", sha256)
        return model

    def decisions(self) -> list[Decision]:
        return [
            self._parsed(text, Decision) for (text,) in self.database.run("SELECT decision FROM decisions ORDER BY id")
        ]

    def append(self, decision: Decision) -> None:
        self.database.run("INSERT INTO decisions (decision) VALUES (?)", _text(decision))

    def preview_of(self, reading: Reading) -> bytes | None:
        query = "SELECT preview FROM previews WHERE sha256 = ? AND region = ?"
        preview: bytes | None = self.database.value(query, reading.sha256, _text(reading.region))
        return preview

    def put_preview(self, reading: Reading) -> None:
        """A picture that turns out to have no board loses the preview that it had."""
        key = reading.sha256, _text(reading.region)
        if reading.preview:
            self.database.run("INSERT OR REPLACE INTO previews VALUES (?, ?, ?)", *key, reading.preview)
        elif not reading.cells:
            self.database.run("DELETE FROM previews WHERE sha256 = ? AND region = ?", *key)

    def digest_for(self, stamp: bytes | None) -> str | None:
        digest: str | None = self.database.value("SELECT sha256 FROM files WHERE stamp = ?", stamp)
        return digest

    def put_stamp(self, stamp: bytes, sha256: str | None) -> None:
        self.database.run("INSERT OR REPLACE INTO files VALUES (?, ?)", stamp, sha256)

    def _pictures(self, clause: str, *parameters: object) -> Iterator[Reading]:
        for (text,) in self.database.run(f"SELECT observation FROM observations {clause}", *parameters):
            yield self._parsed(text, Stored).reading(self.four_chance)

    def _parsed(self, text: str, shape: Any) -> Any:
        try:
            return convert(json.loads(text), shape)
        except (ValidationError, ValueError, TypeError) as error:
            raise Score2048Error(f"the collection {self.database.path} has a damaged row: {error}") from error


def _text(value: object) -> str:
    """msgspec's own JSON refuses the surrogates that stand for undecodable bytes in a file's name."""
    return json.dumps(to_builtins(value), separators=(",", ":"))
