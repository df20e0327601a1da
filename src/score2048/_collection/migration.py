"""Bring a file to the current format: an empty one, or one of format 1, which releases up to 1.4.0 wrote."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from score2048._collection.store import TABLES, Store, Stored
from score2048._errors import Score2048Error
from score2048._games.decisions import Decision, Remove, Separate, decisions_in, new_id
from score2048._games.grouping import Game
from score2048._games.listing import derive
from score2048._games.recordings import keys_of
from score2048._record.observation import AsRead, Observation
from score2048._record.old_records import quoted_remarks
from score2048._record.reading import Reading

FORMAT = 2
_APPLICATION_ID = int.from_bytes(b"2048")


def prepare(store: Store) -> None:
    """Nothing is written until the file has been checked, and then in one transaction: it is all done or not at all."""
    database = store.database
    if _format_of(store) == FORMAT:
        return
    with database.rebuilding():
        found = _format_of(store)  # another process may have got there first
        for table in TABLES:
            database.run(f"CREATE TABLE IF NOT EXISTS {table}")
        if found == 1:
            _migrate(store)
        database.run(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.run(f"PRAGMA user_version = {FORMAT}")


def _format_of(store: Store) -> int:
    """0 for an empty file."""
    database = store.database
    is_empty = database.is_empty()  # first, as another process may fill it meanwhile
    if database.value("PRAGMA application_id") != _APPLICATION_ID and not is_empty:
        raise Score2048Error(f"{database.path} is not a score2048 collection")
    found: int = database.value("PRAGMA user_version")
    if found > FORMAT:
        raise Score2048Error(f"{database.path} is from a newer score2048 (format {found}): upgrade to open it")
    return found


def _migrate(store: Store) -> None:
    """Format 1 kept each picture's record, with the user's changes merged into it."""
    database = store.database
    rows = database.run("SELECT sha256, model, removed, reason, record FROM pictures ORDER BY id")
    records = [_record(store, sha256, reason, text) for sha256, _, _, reason, text in rows]
    decisions = _decisions(records, {sha256 for sha256, _, is_removed, *_ in rows if is_removed})
    for record, (sha256, model, *_) in zip(records, rows, strict=True):
        preview = database.value("SELECT preview FROM pictures WHERE sha256 = ?", sha256)
        database.run("DELETE FROM pictures WHERE sha256 = ?", sha256)  # first, so that its pages are used again
        store.put(record, model)
        store.put_preview(replace(record, preview=preview))
    for decision in decisions:
        store.append(decision)
    database.run("DROP TABLE pictures")


def _record(store: Store, sha256: str, reason: str | None, text: str | None) -> Reading:
    if text is None:
        return Reading(Observation(remarks=quoted_remarks(AsRead(notes=(reason,) if reason else ()))), sha256=sha256)
    try:
        return replace(Reading.from_dict(json.loads(text)), sha256=sha256)
    except ValueError as error:
        raise Score2048Error(f"the collection {store.database.path} has a damaged record: {sha256}") from error


def _decisions(records: list[Reading], removed: set[str]) -> list[Decision]:
    in_order = sorted(records, key=lambda record: record.corrected_at or "")
    decisions: list[Decision] = [decision for record in in_order for decision in decisions_in(record)]
    if keys := tuple(key for each in records if each.sha256 in removed for key in keys_of(each)):
        decisions.append(Remove(pictures=keys, imported=True))
        for game in derive((Stored.of(each).reading(each.chance) for each in records), decisions).removed_games:
            decisions += _keeping_listed(game, removed)
    return decisions


def _keeping_listed(game: Game, removed: set[str]) -> Iterator[Decision]:
    """Format 1 grouped removed pictures apart from the others. A listed one must not now join them and vanish."""
    stills = [each for each in game.readings if each.seconds is None]  # a recording stays for its other games anyway
    if listed := tuple(str(each.sha256) for each in stills if each.sha256 not in removed):
        for each in stills:
            yield from decisions_in(each)  # so that it keeps the corrections which it had from a copy
        yield Separate(new_id(), pictures=listed, imported=True)
