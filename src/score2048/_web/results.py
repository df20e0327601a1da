"""What the page asks about its results. The page holds them, and the collection, if there is one, follows it."""

from __future__ import annotations

import json
from base64 import b64decode
from dataclasses import dataclass
from typing import Any

from starlette.exceptions import HTTPException

from score2048._batch.copies import mark_copies
from score2048._collection.store import Store
from score2048._errors import BoardError
from score2048._record.reading import Reading
from score2048._record.serialisation import csv_text, json_text
from score2048._views.html.overview import overview_of
from score2048._views.html.report import render_report
from score2048._views.html.templating import PREVIEW_PREFIX, data_url, render
from score2048._web.edits import Edits, edited, reading_from, typed

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Results:
    """Each public method takes a request's content and gives that of its response."""

    four_chance: float
    collection: Store | None

    def stored(self) -> list[Json]:
        return [_result(reading, kept=True) for reading in (self.collection.games() if self.collection else ())]

    def add(self, reading: Reading, preview: bytes | None, ocr: str) -> Json:
        """A picture that was just read. It gets its earlier corrections, and comes back if it was removed."""
        if self.collection:
            reading = self._saved(self.collection.add(reading, preview, ocr), preview)
        return self._with_card(reading, preview)

    def load(self, file: bytes) -> list[Json]:
        """The records of a JSON or JSON Lines file. Their cards are made when they are asked for."""
        readings = [self._loaded(reading) for reading in _readings(_records_in(file))]
        return [_result(reading, kept=self._stored(reading) is not None) for reading in readings]

    def card(self, request: Any) -> Json:
        return self._with_card(_reading_in(request))

    def correct(self, request: Any) -> Json:
        match request:
            case {"record": None, "edits": edits}:
                return self._with_card(typed(Edits.from_json(edits), self.four_chance))
            case {"record": record, "edits": edits}:
                sent = reading_from(record, request.get("context"))
                latest = self._stored(sent) or sent  # another tab or program may have corrected it since
                return self._with_card(self._saved(edited(latest, Edits.from_json(edits), self.four_chance)))
        raise HTTPException(400, 'send an object with "record" and "edits"')

    def keep(self, request: Any) -> Json:
        """Undo a correction or a removal, by making an earlier record the present one."""
        return self._with_card(self._saved(_reading_in(request), _preview_in(request)))

    def remove(self, request: Any) -> Json:
        reading = _reading_in(request)
        if self.collection and reading.sha256:
            self.collection.remove(reading.sha256)
        return {}

    def overview(self, records: Any) -> str:
        return render("overview.html", overview=overview_of(list(mark_copies(_readings(records)))))

    def export(self, records: Any, format_name: str, unread: int) -> str:
        readings = list(mark_copies(_readings(records)))
        if format_name != "html":
            return csv_text(readings) if format_name == "csv" else json_text(readings)
        entries = zip(readings, map(_preview_in, records), strict=True)
        return render_report(((game, webp or self._stored_preview(game)) for game, webp in entries), unread=unread)

    def _saved(self, reading: Reading, preview: bytes | None = None) -> Reading:
        """A board typed from nothing cannot be saved, as it has no digest to be known by."""
        if self.collection and reading.sha256 and reading.status != "error":
            self.collection.keep(reading, preview)
        return reading

    def _loaded(self, reading: Reading) -> Reading:
        """An old download can add corrections to a game that has none, but takes nothing back."""
        stored = self._stored(reading)
        return self._saved(stored if stored and (stored.corrections or not reading.corrections) else reading)

    def _stored(self, reading: Reading) -> Reading | None:
        """Of a picture with no board, the collection keeps too little to count."""
        stored = self.collection.get(reading.sha256) if self.collection and reading.sha256 else None
        return stored if stored and stored.cells else None

    def _stored_preview(self, reading: Reading) -> bytes | None:
        return self.collection.preview(reading.sha256) if self.collection and reading.sha256 else None

    def _with_card(self, reading: Reading, preview: bytes | None = None) -> Json:
        kept = self._stored(reading) is not None
        picture = data_url(preview or self._stored_preview(reading))
        unsaved = self.collection is not None and bool(reading.cells) and not kept
        card = render("result.html", reading=reading, picture=picture, unsaved=unsaved)
        # Nothing needs `context` now that the record has it all, but the first release's answers had it.
        context = {"score_step": reading.in_game_step or 1, "doubt": reading.doubt, "notes": reading.notes}
        return _result(reading, kept=kept) | {"context": context, "card": card, "preview": picture}


def _result(reading: Reading, *, kept: bool) -> Json:
    return {"record": reading.to_dict(), "kept": kept}


def _readings(records: Any) -> list[Reading]:
    if not isinstance(records, list):
        raise HTTPException(400, "send an array of records")
    return [reading_from(record) for record in records]


def _reading_in(request: Any) -> Reading:
    if not isinstance(request, dict):
        raise HTTPException(400, 'send an object with "record"')
    return reading_from(request.get("record"))


def _preview_in(content: Json) -> bytes | None:
    try:
        return b64decode((content.get("preview") or "").removeprefix(PREVIEW_PREFIX), validate=True) or None
    except (AttributeError, ValueError):
        raise BoardError("that is not a preview from score2048") from None


def _records_in(file: bytes) -> list[Any]:
    try:
        text = file.decode(json.detect_encoding(file))
        try:
            content = json.loads(text)
        except ValueError:
            content = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError):
        raise BoardError("the file is not JSON or JSON Lines, or it is cut short") from None
    if not content:
        raise BoardError("the file holds no records")
    return content if isinstance(content, list) else [content]
