"""What the page asks about its results. The page holds them, and the collection, if there is one, follows it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import IO, Any

from score2048._batch.job import Progress
from score2048._collection import Collection
from score2048._errors import BoardError, ImageError
from score2048._games.copies import mark_copies
from score2048._games.grouping import companions, with_shared_corrections
from score2048._pipeline import read
from score2048._record.reading import Reading, from_error, score_board
from score2048._record.times import now
from score2048._record.writing import csv_text, json_text
from score2048._views.html.overview import overview_of
from score2048._views.html.report import render_report
from score2048._views.html.templating import data_url, render
from score2048._web.requests import (
    CorrectionRequest,
    Game,
    Record,
    Removal,
    reading_from,
    records_in,
    typed_rows,
    within_limits,
)

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Results:
    """Each public method takes a request's content and gives that of its response."""

    ocr: str
    four_chance: float
    collection: Collection | None

    def stored(self) -> list[Json]:
        return [{"record": game.to_dict(), "kept": True} for game in self.collection or ()]

    def add(self, file: IO[bytes], name: str, progress: Progress) -> Json:
        """Read a picture. In a collection it gets its earlier corrections, and may be marked as removed."""
        try:
            if self.collection is None:
                options: Json = {"four_chance": self.four_chance, "preview": True}
                return self._with_card(read(file, name=name, ocr=self.ocr, progress=progress, **options))
            reading = self.collection.read(file, name=name, ocr=self.ocr, progress=progress)
        except ImageError as error:
            return self._with_card(from_error(name, str(error)))
        return self._with_card(reading) | {"removed": self.collection.is_removed(reading.sha256)}

    def load(self, file: bytes) -> list[Json]:
        """The records of an exported file. Their cards are made when they are asked for."""
        readings = [reading_from(record) for record in records_in(file)]
        for index, reading in enumerate(readings):
            if self.collection and _can_be_saved(reading):
                readings[index] = self.collection.merge(reading)
        return [
            {"record": each.to_dict(), "kept": self._is_kept(each), "removed": self._is_removed(each)}
            for each in readings
        ]

    def card(self, game: Game) -> Json:
        return self._with_card(with_shared_corrections(map(reading_from, [game.record, *game.corrected]))[0])

    def correct(self, request: CorrectionRequest) -> Json:
        changes = request.edits
        tiles = {(row, column): value for row, column, value in changes.tiles}
        if request.record is None:
            score = (changes.score or "").strip() or None
            reading = score_board(typed_rows(changes.board), in_game=score, four_chance=self.four_chance)
            reading = reading.corrected(tiles=tiles)
        else:
            reading = reading_from(request.record)
            if self.collection:  # another tab or program may have corrected the game since
                reading = self.collection.get(reading.sha256) or reading
            board = None if changes.board is None else typed_rows(changes.board)
            reading = reading.corrected(tiles=tiles, in_game=changes.score, board=board, confirmed=changes.confirmed)
            reading = replace(reading, corrected_at=now())
        if changes.board is not None and len({len(row) for row in reading.board or ()}) > 1:
            raise BoardError(f"these {len(reading.cells)} values leave a gap in the board: type 0 for each empty cell")
        return self._saved(within_limits(reading.with_four_chance(self.four_chance)))

    def keep(self, game: Game) -> Json:
        """Undo a correction or a removal, by making an earlier record the present one."""
        reading = reading_from(game.record, game.preview)
        if self.collection and self._is_removed(reading):
            self.collection.restore(str(reading.sha256))
            return self._with_card(reading)
        return self._saved(reading)

    def remove(self, request: Removal) -> list[int]:
        """The indices of the records that go with the chosen one, itself included."""
        readings = [reading_from(record) for record in request.records]
        if request.index not in range(len(readings)):
            raise BoardError("there is no such record to remove")
        chosen = readings[request.index]
        if not (self.collection and self._is_kept(chosen)):
            return [each for each in companions(readings, request.index) if not self._is_kept(readings[each])]
        hidden = {chosen.sha256, *self.collection.remove(str(chosen.sha256))}
        return [index for index, reading in enumerate(readings) if reading.sha256 in hidden]

    def overview(self, records: list[Record]) -> str:
        return render("overview.html", overview=overview_of(list(map(reading_from, records))))

    def export(self, records: list[Record], format_name: str, unread: int) -> str:
        given = (reading_from(record, record.get("preview")) for record in records)
        readings = mark_copies(with_shared_corrections(each for each in given if not self._is_removed(each)))
        if format_name == "html":
            return render_report(map(self._with_preview, readings), unread=unread)
        return csv_text(readings) if format_name == "csv" else json_text(readings)

    def _saved(self, reading: Reading) -> Json:
        if self.collection and _can_be_saved(reading):
            self.collection.save(reading)
        return self._with_card(reading)

    def _is_kept(self, reading: Reading) -> bool:
        return bool(self.collection and self.collection.get(reading.sha256))

    def _is_removed(self, reading: Reading) -> bool:
        return bool(self.collection and self.collection.is_removed(reading.sha256))

    def _with_preview(self, reading: Reading) -> Reading:
        return self.collection.with_preview(reading) if self.collection else reading

    def _with_card(self, reading: Reading) -> Json:
        kept, picture = self._is_kept(reading), data_url(self._with_preview(reading).preview)
        unsaved = self.collection is not None and bool(reading.cells) and not kept
        card = render("result.html", reading=reading, picture=picture, unsaved=unsaved)
        return {"record": reading.to_dict(), "kept": kept, "card": card, "preview": picture}


def _can_be_saved(reading: Reading) -> bool:
    """A board typed from nothing has no digest to be known by."""
    return reading.sha256 is not None and reading.status != "error"
