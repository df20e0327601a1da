"""What the page asks about its results. The page holds them, and saves each change to the collection, if any."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import IO, Any

from starlette.exceptions import HTTPException

from score2048._batch.job import Progress
from score2048._collection import Collection
from score2048._collection.decisions import Decisions, State
from score2048._errors import BoardError, ImageError
from score2048._games.copies import mark_copies
from score2048._games.grouping import with_shared_corrections
from score2048._pipeline import read
from score2048._record.reading import Reading, score_board
from score2048._record.times import now
from score2048._views.formats import csv_text, json_text
from score2048._views.html.overview import Overview, kind_of, overview_of
from score2048._views.html.report import render_report
from score2048._views.html.templating import data_url, render
from score2048._web.requests import (
    CardRequest,
    CorrectionRequest,
    Edits,
    Entry,
    Lists,
    Options,
    Record,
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

    # Entries for the page

    def stored(self) -> list[Json]:
        return list(map(_entry, self.collection.states())) if self.collection else []

    def add(self, file: IO[bytes], name: str, options: Options, progress: Progress) -> Json:
        how: Json = {"name": name, "ocr": self.ocr, "progress": progress}
        try:
            if self.collection and options.keep:
                return self._as_stored(self.collection.read(file, taken_at=options.taken_at, **how))
            reading = read(file, four_chance=self.four_chance, region=options.region, preview=True, **how)
        except ImageError as error:
            return _entry(State(Reading(path=name, error=str(error))))
        reading = replace(reading, taken_at=reading.taken_at or options.taken_at)
        return _entry(State(replace(reading, corrected_at=now()) if options.region else reading))

    def load(self, file: bytes) -> list[Json]:
        """The records of an exported file. One with no digest, such as a typed board's, cannot join a collection."""
        readings = [reading_from(record) for record in records_in(file)]
        for reading in readings:
            if self.collection and reading.sha256 and reading.status != "error":
                self.collection.merge(reading)
        return list(map(self._as_stored, readings))

    def _as_stored(self, reading: Reading) -> Json:
        state = self.collection and self.collection.state(reading.sha256)
        return _entry(state or State(reading)) | {"preview": data_url(reading.preview)}

    # What the entries look like

    def view(self, lists: Lists) -> Json:
        hidden, decisions = list(map(reading_from, lists.removed)), Decisions()
        for reading in hidden:
            decisions.note(reading, is_removed=True)
        listed = overview_of([decisions.without_removed_games(reading_from(each)) for each in lists.listed])
        removed = overview_of(hidden)
        html = render("overview.html", overview=listed, editable=True)
        return {"html": html, "games": listed.games, "listed": _groups(listed), "removed": _groups(removed)}

    def card(self, request: CardRequest) -> str:
        readings = with_shared_corrections(request.readings())
        reading, game = self._with_preview(readings[request.index]), overview_of(readings).row_of.get(request.index)
        return render("result.html", reading=reading, game=game, request=request)

    def export(self, records: list[Record], format_name: str, unread: int) -> str:
        given = (reading_from(record, record.get("preview")) for record in records)
        listed = (each for each in given if not (self.collection and self.collection.is_removed(each.sha256)))
        readings = mark_copies(with_shared_corrections(listed))
        if format_name == "html":
            return render_report(map(self._for_report, readings), unread=unread)
        return csv_text(readings) if format_name == "csv" else json_text(readings)

    def _for_report(self, reading: Reading) -> Reading:
        if self.collection and reading.timeline and (stored := self.collection.get(reading.sha256)):
            reading = replace(reading, removed_games=stored.removed_games)
        return self._with_preview(reading)

    def _with_preview(self, reading: Reading) -> Reading:
        return self.collection.with_preview(reading) if self.collection else reading

    # Changes. Only `save` alters the collection.

    def typed(self, edits: Edits) -> Record:
        score = (edits.score or "").strip() or None
        reading = score_board(typed_rows(edits.board), in_game=score, four_chance=self.four_chance)
        return self._checked(reading, edits).to_dict()

    def correct(self, request: CorrectionRequest) -> list[Record]:
        """The game's records. Copies with corrections of their own get the new one too, so that none contradicts it."""
        readings, edits = request.readings(), request.edits
        reading = with_shared_corrections(readings)[request.index].corrected(
            tiles={(row, column): value for row, column, value in edits.tiles},
            in_game=edits.score,
            board=None if edits.board is None else typed_rows(edits.board),
            confirmed=edits.confirmed,
        )
        readings[request.index] = replace(self._checked(reading, edits), corrected_at=now())
        pairs = zip(readings, with_shared_corrections(readings), strict=True)
        return [(shared if own.corrections else own).to_dict() for own, shared in pairs]

    def save(self, changes: list[tuple[Entry, Entry]]) -> None:
        if self.collection and not self.collection.swap([(old.state(), new.state()) for old, new in changes]):
            raise HTTPException(409, "the game was changed in another tab or program")

    def _checked(self, reading: Reading, edits: Edits) -> Reading:
        if edits.board is not None and len({len(row) for row in reading.board or ()}) > 1:
            raise BoardError(f"these {len(reading.cells)} values leave a gap in the board: type 0 for each empty cell")
        return within_limits(reading.with_four_chance(self.four_chance))


def _entry(state: State) -> Json:
    return {"record": state.reading.to_dict(), "removed": state.removed, "preview": data_url(state.reading.preview)}


def _groups(overview: Overview) -> list[Json]:
    """Each game, and each picture that has none. Its first picture stands for it."""
    return [
        {"kind": kind_of(row.reading), "pictures": [row.number, *(other.number for other in row.others)]}
        for row in (*overview.rows, *overview.no_games)
    ]
