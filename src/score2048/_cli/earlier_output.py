"""Whether a file is wholly an earlier output. JSON is known by its fields, and other text by a checksum."""

from __future__ import annotations

import csv
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from score2048 import Reading
from score2048._views.checksums import CHECKSUM, with_checksum

SEALS = {  # the last line of each format that is made for people
    "table": "Written by score2048 (checksum {:08x})\n",
    "report": "<!-- score2048 report {:08x} -->\n",
    "leaderboard": "<!-- score2048 leaderboard {:08x} -->\n",
}


def is_earlier_output(path: Path, format_name: str, fields: Sequence[str]) -> bool:
    """A record of an earlier release has the first few of today's `fields`."""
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
        return not isinstance(records, dict) and all([*each] == [*fields][: max(len(each), 2)] for each in records)
    return False
