"""Records as JSON, JSON Lines and CSV, a piece at a time so that they can be streamed."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from score2048._record.corrections import CORRECTED
from score2048._record.escaping import spreadsheet_text
from score2048._record.reading import Reading
from score2048._record.record import CSV_COLUMNS, RECORD_FIELDS, plain
from score2048._views.checksums import CHECKSUM, with_checksum

RECORD_NAMES = (*CSV_COLUMNS, CHECKSUM), RECORD_FIELDS  # in CSV, and in JSON


class Layout:
    """A format. Its text is `start()`, then `add(reading)` for each reading, then `end()`."""

    def start(self) -> str:
        return ""

    def add(self, reading: Reading) -> str:
        raise NotImplementedError

    def end(self) -> str:
        return ""

    def whole(self, readings: Iterable[Reading]) -> str:
        return self.start() + "".join(map(self.add, readings)) + self.end()


class JsonLines(Layout):
    def add(self, reading: Reading) -> str:
        return json.dumps(reading.to_dict()) + "\n"


class JsonArray(Layout):
    def __init__(self) -> None:
        self._separator = "\n"

    def start(self) -> str:
        return "["

    def add(self, reading: Reading) -> str:
        separator, self._separator = self._separator, ",\n"
        return separator + json.dumps(reading.to_dict())

    def end(self) -> str:
        return "\n]\n"


class Csv(Layout):
    """Excel takes a file for UTF-8 only if it starts with a byte order mark, which `marked` adds.

    `schema` comes first, so a reader that does not expect the mark garbles no name that matters.
    """

    def __init__(self, *, marked: bool) -> None:
        self._mark = "\ufeff" if marked else ""

    def start(self) -> str:
        return self._mark + csv_line((*CSV_COLUMNS, CHECKSUM))

    def add(self, reading: Reading) -> str:
        return checked_line(map(csv_row(reading).get, CSV_COLUMNS))


def csv_row(reading: Reading) -> dict[str, Any]:
    """The record, with the columns that only CSV has."""
    row = reading.to_dict()
    row |= {f"likely_{name}": value for name, value in (row["likely"] or {}).items()}
    row["remarks"] = plain(reading.shown.remarks)  # CSV has nothing of what was read under the corrections
    row["doubtful_cells"] = [[cell.row, cell.column] for cell in reading.cells if cell.doubtful]
    row["corrected_cells"] = [[cell.row, cell.column] for cell in reading.cells if cell.evidence == CORRECTED]
    return row


def json_text(readings: Iterable[Reading]) -> str:
    return JsonArray().whole(readings)


def csv_text(readings: Iterable[Reading]) -> str:
    """A whole CSV file, byte order mark and CRLF included. Save it as UTF-8 without translating line ends."""
    return Csv(marked=True).whole(readings)


def _csv_field(value: Any) -> str:
    if value is None or value == []:
        return ""
    if not isinstance(value, str):
        return json.dumps(value, separators=(",", ":"))
    return spreadsheet_text(value)


def csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_csv_field, values))
    return line.getvalue()


def checked_line(values: Iterable[Any]) -> str:
    return with_checksum(csv_line(values).removesuffix("\r\n"))
