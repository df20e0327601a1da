"""Take the facts out of a record, or a row of CSV. Its figures are not read, but derived again."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, cast, get_args

from msgspec import ValidationError, convert

from score2048._errors import BoardError
from score2048._record.corrections import CORRECTED, NO_SCORE, Edits, Place
from score2048._record.escaping import from_spreadsheet_text, printable
from score2048._record.observation import AsRead, Cell, Observation, ShownScore, Status
from score2048._record.old_records import quoted_remarks, upgraded
from score2048._record.record import CSV_COLUMNS, SCHEMA, Record
from score2048._record.remarks import Remark
from score2048._record.timelines import ending_on, scored
from score2048._record.typed_board import TYPED, typed_observation
from score2048._scoring.validation import Tiles, checked_chance, checked_score, checked_tile, quoted

_NUMBER_LIMIT = 2**31  # of pixels or seconds; no file format has larger ones
_COLOUR = re.compile("#[0-9a-f]{6}")


class _Loaded(Record, total=False):
    doubtful_cells: frozenset[Place]
    corrected_cells: frozenset[Place]


def facts_in(record: Mapping[str, Any]) -> dict[str, Any]:
    """The record's keys, typed and checked, and its `seen`, `edits`, `claim` and `error`.

    Raises BoardError for anything but a record. Keys that a later release has added are ignored.
    """
    if not isinstance(record, Mapping) or record.get("status") not in get_args(Status):
        raise BoardError("that is not a score2048 record")
    if record.get("schema", SCHEMA) not in (SCHEMA, str(SCHEMA)):
        raise BoardError(f"the record has schema {quoted(record['schema'])}, and this version reads only {SCHEMA}")
    with refused_as("a score2048 record"):
        given = _from_csv(record) if "likely_score" in record else record
        values = {key: value for key, value in given.items() if value is not None}
        if "notes" not in record:
            values = {key: value for key, value in upgraded(values).items() if value is not None}
        return _facts(convert(values, _Loaded, strict=False))


@contextmanager
def refused_as(what: str) -> Iterator[None]:
    """Data from outside can be wrong in many ways, and each becomes a BoardError."""
    try:
        yield
    except (ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as e:
        raise BoardError(f"that is not {what}: {printable(str(e))}") from None


def check_observation(seen: Observation) -> None:
    """Refuse values that have the right type, but that no game or picture can have."""
    cells, positions, scores = seen.cells, seen.timeline or (), list(filter(None, (seen.score, seen.best)))
    tiles = {cell.value for cell in cells} | {tile for each in positions for row in each.board for tile in row}
    for tile in filter(None, tiles):
        checked_tile(tile, "a cell")
    for number in (*(n for score in scores for n in (score.value, score.step - 1)), *(p.in_game for p in positions)):
        checked_score(number or 0)
    sizes = [seen.seconds or 0, *(seen.region or ()), *(position.seconds for position in positions)]
    for score in scores:
        sizes += [*(score.box or ()), *(score.label_box or ())]
    for cell in cells:
        sizes += [cell.row, cell.column, cell.confidence, *(cell.box or ()), *sum(cell.corners or (), ())]
    has_four_corners = all(cell.corners is None or len(cell.corners) == 4 for cell in cells)
    if not (has_four_corners and all(abs(size) < _NUMBER_LIMIT for size in sizes)):
        raise BoardError("it has a place or time that cannot be")
    if seen.board_colour is not None and not _COLOUR.fullmatch(seen.board_colour):
        raise BoardError("its board_colour is not a colour")
    seen.as_read()  # which puts each remark into words


def check_edits(edits: Edits) -> None:
    typed = typed_observation(cast("Tiles", edits.board)) if edits.board else Observation()
    values = (*(value for *_, value in edits.tiles), *(value for row in edits.confirmed or () for value in row))
    for value in filter(None, values):
        checked_tile(value, "a cell")
    check_observation(replace(typed, score=None if edits.score == NO_SCORE else edits.score))


def _from_csv(row: Mapping[str, Any]) -> dict[str, Any]:
    def value(column: str, text: str) -> Any:
        if Record.__annotations__.get(column) in (str, Status):
            return from_spreadsheet_text(text)
        return json.loads(text.lower() if text in ("TRUE", "FALSE", "True", "False") else text)  # as spreadsheets save

    return {column: value(column, row[column]) for column in CSV_COLUMNS if row.get(column)}


def _facts(record: _Loaded) -> dict[str, Any]:
    score = claim = None
    if "in_game" in record:
        score = ShownScore(record["in_game"], record.get("in_game_step") or 1)
    if "claimed" in record:
        claim, score = score, record.get("on_screen")
    elif score:
        score = replace(score, box=record.get("score_box"), label_box=record.get("label_box"))
    shown = _shown(record, score)
    edits = _edits(record, shown)
    seen = _seen(record, shown, edits)
    for each in (shown, seen, Observation(score=claim)):
        check_observation(each)
    checked_chance(record.get("four_chance", 0))
    error = record.get("message", "") if record["status"] == "error" else None
    return {**record, "seen": seen, "edits": edits, "claim": claim, "error": error}


def _shown(record: _Loaded, score: ShownScore | None) -> Observation:
    cells = record["cells"] if "cells" in record else _cells_of_a_row(record)
    best = ShownScore(record["best"]) if "best" in record else None
    timeline = tuple(scored(position, None) for position in record["timeline"]) if "timeline" in record else None
    shown = Observation(
        board_colour=record.get("board_colour"),
        region=record.get("region"),
        timeline=timeline,
        seconds=record.get("seconds"),
    )
    shown = _with(shown, AsRead(cells, score, best, record.get("notes", ()), record.get("doubt")), record)
    if shown.board != record.get("board", ()) or bool(cells) != (record["status"] in ("ok", "uncertain")):
        raise BoardError("its status, board and cells disagree")
    if record["status"] == "uncertain" and not shown.is_in_doubt:  # loading must never make a board trusted
        return replace(shown, remarks=(Remark("doubt", ("the record calls this board uncertain",)), *shown.remarks))
    return shown


def _edits(record: _Loaded, shown: Observation) -> Edits:
    kinds = record.get("corrections", ())
    tiles = ((cell.row, cell.column, cell.value or 0) for cell in shown.cells if cell.evidence == CORRECTED)
    return Edits(
        board=shown.board if "board" in kinds else None,
        tiles=tuple(tiles) if "tiles" in kinds else (),
        score=(shown.score or NO_SCORE) if "in_game" in kinds else None,
        confirmed=shown.board if "confirmed" in kinds else None,
    )


def _seen(record: _Loaded, shown: Observation, edits: Edits) -> Observation:
    """What was read under the corrections. If the record does not say, or was changed by hand, that is unknown."""
    if not edits:
        return shown
    seen = _with(shown, record["as_read"], record) if "as_read" in record else None
    if seen is None or edits.applied_to(seen).as_read() != shown.as_read():
        unread = {(row, column) for row, column, _ in edits.tiles}
        cells = (replace(cell, value=None) if (cell.row, cell.column) in unread else cell for cell in shown.cells)
        return replace(shown, cells=() if edits.board else tuple(cells), score=None if edits.score else shown.score)
    if shown.timeline and shown.timeline[-1].board == shown.board and seen.cells:
        return replace(seen, timeline=ending_on(shown, seen))
    return seen


def _with(rest: Observation, read: AsRead, record: _Loaded) -> Observation:
    """The record's codes count if they stand for its sentences. Those of a later release may be unknown here."""
    seen = replace(rest, cells=read.cells, score=read.score, best=read.best)
    with suppress(BoardError), refused_as("a list of remarks"):
        coded = replace(seen, remarks=convert(record["remarks"], tuple[Remark, ...]))
        if coded.as_read() == read:
            return coded
    return replace(seen, remarks=quoted_remarks(read))


def _cells_of_a_row(record: _Loaded) -> tuple[Cell, ...]:
    """CSV keeps the tiles and which of them are doubtful or corrected, but nothing of how they were read."""
    doubtful, corrected = record.get("doubtful_cells", ()), record.get("corrected_cells", ())
    is_typed = "board" in record.get("corrections", ())

    def cell(row: int, column: int, value: int | None) -> Cell:
        evidence = CORRECTED if (row, column) in corrected else TYPED * is_typed
        return Cell(row, column, value, float(bool(evidence)), evidence, None, (row, column) in doubtful)

    rows = enumerate(record.get("board", ()))
    return tuple(cell(row, column, value) for row, values in rows for column, value in enumerate(values))
