"""Whether a file is wholly an earlier output. JSON is known by its records, and other text by a checksum."""

from __future__ import annotations

import csv
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from score2048 import Reading
from score2048._views.checksums import CHECKSUM, with_checksum
from score2048._views.formats import RECORD_NAMES

_TODAYS_KEYS = RECORD_NAMES[1]
SEALS = {  # the last line of each format that is made for people
    "table": "Written by score2048 (checksum {:08x})\n",
    "report": "<!-- score2048 report {:08x} -->\n",
    "leaderboard": "<!-- score2048 leaderboard {:08x} -->\n",
}


def is_earlier_output(path: Path, format_name: str, fields: Sequence[str]) -> bool:
    """`fields` are today's columns or keys. An earlier release wrote the first few of them."""
    with suppress(Exception), path.open(encoding="utf-8-sig", newline="") as file:  # other files fail in many ways
        if format_name in SEALS:
            checksum, last = 0, ""
            for line in file:
                checksum, last = crc32(last.encode(), checksum), line
            return last == SEALS[format_name].format(checksum)
        if format_name == "csv":
            rows = csv.DictReader(file)
            *names, last = rows.fieldnames or ()
            if last == CHECKSUM:
                is_whole = all(line == with_checksum(line.rpartition(",")[0]) for line in file)
            else:
                names, is_whole = [*names, last], all(None not in row and Reading.from_dict(row) for row in rows)
            return is_whole and names == [*fields][: len(names)]
        records = json.load(file) if format_name == "json" else map(json.loads, file)
        return not isinstance(records, dict) and all(_is_as_written(each, fields) for each in records)
    return False


def _is_as_written(record: dict[str, Any], keys: Sequence[str]) -> bool:
    """JSON has no place for a checksum. But most of a record is derived, so an edit makes it disagree with itself."""
    if [*record] != [*keys][: max(len(record), 2)]:
        return False
    return tuple(record) != _TODAYS_KEYS or Reading.from_dict(record).to_dict() == record
