"""Check a stored record of any release, from JSON or a row of CSV, and turn its values into a Reading's fields."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import isfinite
from typing import Any, get_args

from score2048._errors import BoardError
from score2048._record.escaping import from_spreadsheet_text
from score2048._record.observation import Board, Box, Cell, Corners, Correction, Position, Status, board_of
from score2048._record.remarks import remarks_in
from score2048._scoring.figures import Likely
from score2048._scoring.totals import POINTS_PER_FOUR, Totals
from score2048._scoring.validation import checked_chance, checked_score, checked_tile, quoted
from score2048._scoring.verdict import Verdict

SCHEMA = 1
_PIXEL_LIMIT = 2**31  # no picture format has larger coordinates
_MALFORMED = (KeyError, TypeError, ValueError, OverflowError, RecursionError)


def fields_from(record: Mapping[str, Any]) -> dict[str, Any]:
    """Raises BoardError for anything but a record. Keys that a later release has added are ignored."""
    if not isinstance(record, Mapping) or record.get("status") not in get_args(Status):
        raise BoardError("that is not a score2048 record")
    if record.get("schema", SCHEMA) not in (SCHEMA, str(SCHEMA)):
        raise BoardError(f"the record has schema {quoted(record['schema'])}, and this version reads only {SCHEMA}")
    is_csv = "likely_score" in record
    fields = {}
    for name, convert in _CONVERTERS.items():
        try:
            value = _csv_value(record, name) if is_csv else record.get(name)
            if value is not None:
                fields[name] = convert(value)
        except _MALFORMED:
            raise BoardError(f"that is not a score2048 record: its {name} is malformed") from None
    fields.setdefault("cells", _bare_cells(fields.get("board", ())))
    has_board = fields["status"] in ("ok", "uncertain")
    if board_of(fields["cells"]) != fields.get("board", ()) or has_board != bool(fields["cells"]):
        raise BoardError("that is not a score2048 record: its status, board and cells disagree")
    return fields if "notes" in record else fields | _inferred(fields)


def _inferred(fields: Mapping[str, Any]) -> dict[str, Any]:
    """What rescoring needs, worked out from the rest. The first release and CSV do not store it."""
    if fields["status"] == "error":
        return {}
    seen = remarks_in(fields.get("message"), fields["cells"])
    inferred: dict[str, Any] = {name: getattr(seen, name) for name in ("cells", "doubt", "notes", "corrections")}
    if "in_game" in fields:
        inferred["in_game_step"] = _coarsest_step(fields["in_game"]) if fields.get("in_game_rounded") else 1
    totals = Totals.of([cell.value or 0 for cell in seen.cells])
    if "estimate" in fields and totals.most_fours:
        chance = (totals.ceiling - Fraction(repr(fields["estimate"]))) / (POINTS_PER_FOUR * totals.most_fours)
        inferred["four_chance"] = float(round(chance, 12)) if 0 <= chance <= 1 else None
    return inferred


def _coarsest_step(score: int) -> int:
    """20,000 may have been "20k" or "20.0k", and gets the benefit of the doubt."""
    most_zeros = 6 if score >= 10**6 else 3
    return next((10**zeros for zeros in range(most_zeros, 1, -1) if score % 10**zeros == 0), 10)


def _csv_value(row: Mapping[str, Any], name: str) -> Any:
    if name == "likely":
        parts = {part: _csv_value(row, f"likely_{part}") for part in ("score", "low", "high")}
        return None if parts["score"] is None else parts
    if not (text := row.get(name)):
        return None
    if _CONVERTERS.get(name) in (_text, _verdict):
        return from_spreadsheet_text(_text(text))
    return json.loads(_text(text).lower())  # spreadsheets save TRUE and FALSE


def _bare_cells(board: Board) -> tuple[Cell, ...]:
    """CSV keeps the tiles, but nothing of how they were read."""
    return tuple(
        Cell(row, column, value, confidence=0.0, evidence=(), box=None)
        for row, values in enumerate(board)
        for column, value in enumerate(values)
    )


def _require(condition: bool, value: Any) -> Any:
    if not condition:
        raise ValueError
    return value


def _optional(convert: Callable[[Any], Any], value: Any) -> Any:
    return None if value is None else convert(value)


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda values: tuple(map(convert, _require(isinstance(values, list | tuple), values)))


def _text(value: Any) -> Any:
    return _require(isinstance(value, str), value)


def _verdict(value: Any) -> Any:
    return _require(value in get_args(Verdict), value)


def _decimal(value: Any) -> float:
    """JavaScript and spreadsheets write 12.0 as 12."""
    return float(_require(isfinite(value), value))


def _tile(value: Any) -> int | None:
    return None if value is None else checked_tile(value, "a cell")


def _pixels(value: Any) -> int:
    return int(_require(abs(value) < _PIXEL_LIMIT, value))


def _box(edges: Any) -> Box:
    return Box(*_each(_pixels)(edges))


def _corners(points: Any) -> Corners:
    return tuple((_pixels(x), _pixels(y)) for x, y in _require(len(points) == 4, points))


def _likely(record: Any) -> Likely:
    return Likely(_decimal(record["score"]), checked_score(record["low"]), checked_score(record["high"]))


def _cell(record: Any) -> Cell:
    return Cell(
        row=checked_score(record["row"]),
        column=checked_score(record["column"]),
        value=_tile(record["value"]),
        confidence=_decimal(record["confidence"]),
        evidence=_each(_text)(record["evidence"]),
        box=_optional(_box, record["box"]),
        doubtful=bool(record["doubtful"]),
        corners=_optional(_corners, record.get("corners")),
    )


def _position(record: Any) -> Position:
    return Position(
        seconds=_decimal(record["seconds"]),
        game=checked_score(record["game"]),
        board=_each(_each(_tile))(record["board"]),
        estimate=_optional(_decimal, record["estimate"]),
        in_game=_optional(checked_score, record["in_game"]),
    )


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("path", "status", "message", "explanation", "rules", "doubt"), _text),
    **dict.fromkeys(("sha256", "taken_at", "duplicate_of"), _text),
    **dict.fromkeys(("in_game", "best", "ceiling", "fours_spawned", "moves"), checked_score),
    **dict.fromkeys(("estimate", "difference", "seconds"), _decimal),
    "board": _each(_each(_tile)),
    "cells": _each(_cell),
    "corrections": _each(lambda value: _require(value in get_args(Correction), value)),
    "four_chance": checked_chance,
    "in_game_rounded": lambda value: _require(isinstance(value, bool), value),
    "in_game_step": lambda value: checked_score(_require(value > 0, value)),
    "label_box": _box,
    "likely": _likely,
    "notes": _each(_text),
    "score_box": _box,
    "timeline": _each(_position),
    "verdict": _verdict,
}
