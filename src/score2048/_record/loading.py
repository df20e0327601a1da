"""Turn a record, or a row of CSV, back into a Reading. Only its facts are read: the figures are derived again."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, ValidationError, convert

from score2048._errors import BoardError
from score2048._record.corrections import CORRECTED, Correction, Edits
from score2048._record.escaping import from_spreadsheet_text, printable
from score2048._record.observation import Board, Box, Cell, Observation, Position, ShownScore, Status, board_of
from score2048._record.old_records import upgraded
from score2048._record.reading import Reading
from score2048._record.typed_board import TYPED
from score2048._record.writing import CSV_COLUMNS, TEXT_COLUMNS
from score2048._scoring.validation import checked_score, checked_tile, quoted

_NUMBER_LIMIT = 2**31  # of pixels or seconds; no file format has larger ones


class _Record(Struct):
    status: Status
    message: str | None = None
    board: Board | None = None
    cells: tuple[Cell, ...] | None = None
    doubtful_cells: frozenset[tuple[int, int]] = frozenset()
    corrected_cells: frozenset[tuple[int, int]] = frozenset()
    doubt: str | None = None
    notes: tuple[str, ...] = ()
    in_game: int | None = None
    in_game_step: int | None = None
    score_box: Box | None = None
    label_box: Box | None = None
    claimed: int | None = None
    on_screen: ShownScore | None = None
    best: int | None = None
    corrections: tuple[Correction, ...] = ()
    as_read: Observation | None = None
    four_chance: Annotated[float, Meta(ge=0, le=1)] | None = None
    path: str | None = None
    sha256: str | None = None
    taken_at: str | None = None
    duplicate_of: str | None = None
    timeline: tuple[Position, ...] | None = None
    seconds: float | None = None
    board_colour: Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")] | None = None
    pictures: tuple[str | None, ...] | None = None
    apart: str | None = None
    corrected_at: str | None = None
    region: Box | None = None


def loaded(record: Mapping[str, Any]) -> Reading:
    """Raises BoardError for anything but a record. Keys that a later release has added are ignored."""
    if not isinstance(record, Mapping) or record.get("status") not in get_args(Status):
        raise BoardError("that is not a score2048 record")
    if record.get("schema", Reading.schema) not in (Reading.schema, str(Reading.schema)):
        raise BoardError(f"the record has schema {quoted(record['schema'])}, and this version reads only 1")
    try:
        given = _from_csv(record) if "likely_score" in record else record
        values = {key: value for key, value in given.items() if value is not None}
        return _reading(convert(values if "notes" in record else upgraded(values), _Record, strict=False))
    except (ValidationError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise BoardError(f"that is not a score2048 record: {printable(str(error))}") from None


def _from_csv(row: Mapping[str, Any]) -> dict[str, Any]:
    def value(column: str, text: str) -> Any:
        if column in TEXT_COLUMNS:
            return from_spreadsheet_text(text)
        return json.loads(text.lower() if text in ("TRUE", "FALSE", "True", "False") else text)  # as spreadsheets save

    return {column: value(column, row[column]) for column in CSV_COLUMNS if row.get(column)}


def _reading(record: _Record) -> Reading:
    cells = _cells_of_a_row(record) if record.cells is None else record.cells
    if board_of(cells) != (record.board or ()) or bool(cells) != (record.status in ("ok", "uncertain")):
        raise BoardError("its status, board and cells disagree")
    score = None if record.in_game is None else ShownScore(record.in_game, record.in_game_step or 1)
    if record.claimed is None:
        claim, on_screen = None, score and replace(score, box=record.score_box, label_box=record.label_box)
    else:
        claim, on_screen = score, record.on_screen
    best = None if record.best is None else ShownScore(record.best)
    shown = Observation(cells, on_screen, best, record.notes, record.doubt)
    edits = Edits.found_in(shown, record.corrections)
    if record.status == "uncertain" and not shown.is_in_doubt:  # loading must never make a board trusted
        shown = replace(shown, doubt="the record calls this board uncertain")
    # A record that was changed by hand may no longer follow from `as_read`, and then what it shows counts.
    seen = record.as_read if record.as_read and edits.applied_to(record.as_read) == shown else shown
    reading = Reading(
        seen,
        edits=edits,
        claim=claim,
        error=(record.message or "") if record.status == "error" else None,
        four_chance=record.four_chance,
        path=record.path,
        sha256=record.sha256,
        taken_at=record.taken_at,
        duplicate_of=record.duplicate_of,
        timeline=record.timeline,
        seconds=record.seconds,
        board_colour=record.board_colour,
        pictures=record.pictures,
        apart=record.apart,
        corrected_at=record.corrected_at,
        region=record.region,
    )
    _check_numbers(reading)
    return reading


def _cells_of_a_row(record: _Record) -> tuple[Cell, ...]:
    """CSV keeps the tiles and which of them are doubtful or corrected, but nothing of how they were read."""

    def cell(row: int, column: int, value: int | None) -> Cell:
        evidence = CORRECTED if (row, column) in record.corrected_cells else TYPED * ("board" in record.corrections)
        return Cell(row, column, value, float(bool(evidence)), evidence, None, (row, column) in record.doubtful_cells)

    rows = enumerate(record.board or ())
    return tuple(cell(row, column, value) for row, values in rows for column, value in enumerate(values))


def _check_numbers(reading: Reading) -> None:
    """Refuse values that have the right type, but that no game or picture can have."""
    cells, positions = reading.seen.cells + reading.edits.cells, reading.timeline or ()
    tiles = {cell.value for cell in cells} | {tile for each in positions for row in each.board for tile in row}
    for tile in filter(None, tiles):
        checked_tile(tile, "a cell")
    scores = list(filter(None, (reading.seen.score, reading.shown.score, reading.shown.best, reading.claim)))
    for number in (*(n for score in scores for n in (score.value, score.step - 1)), *(p.in_game for p in positions)):
        checked_score(number or 0)
    sizes = [reading.seconds or 0, *(reading.region or ()), *(position.seconds for position in positions)]
    for score in scores:
        sizes += [*(score.box or ()), *(score.label_box or ())]
    for cell in cells:
        sizes += [cell.row, cell.column, cell.confidence, *(cell.box or ()), *sum(cell.corners or (), ())]
    has_four_corners = all(cell.corners is None or len(cell.corners) == 4 for cell in cells)
    if not (has_four_corners and all(abs(size) < _NUMBER_LIMIT for size in sizes)):
        raise BoardError("it has a place or time that cannot be")
    if not all(0 <= (position.estimate or 0) < float("inf") for position in positions):
        raise BoardError("its timeline has an estimate that cannot be")
