"""A checked sheet as JSON, JSON Lines or CSV."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from score2048._contest.entry import FIRST_KEYS, LAST_KEYS, Entry
from score2048._record.record import CSV_COLUMNS, RECORD_FIELDS
from score2048._views.checksums import CHECKSUM
from score2048._views.formats import checked_line, csv_line, csv_row

COLUMNS = tuple(dict.fromkeys(("schema", *FIRST_KEYS, *CSV_COLUMNS, *LAST_KEYS, CHECKSUM)))
KEYS = tuple(dict.fromkeys(("schema", *FIRST_KEYS, *RECORD_FIELDS, *LAST_KEYS)))


def entry_records(entries: Sequence[Entry], format_name: str, *, marked: bool) -> Iterator[str]:
    """`marked` starts CSV with the byte order mark that Excel needs."""
    records = (json.dumps(entry.to_dict()) for entry in entries)
    if format_name == "jsonl":
        yield from (f"{record}\n" for record in records)
    elif format_name == "json":
        yield from (f"{',' if index else '['}\n{record}" for index, record in enumerate(records))
        yield "\n]\n"
    else:
        yield "\ufeff" * marked + csv_line(COLUMNS)
        for entry in entries:
            row = csv_row(entry.reading) | entry.to_dict() | {"sentences": " ".join(entry.sentences)}
            yield checked_line(map(row.get, COLUMNS[:-1]))
