"""Turn what the page sends into Readings: its records, and the user's edits to them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from score2048._errors import BoardError
from score2048._record.corrections import confirmed, with_board, with_score, with_tiles
from score2048._record.observation import ShownScore
from score2048._record.reading import Reading, observation_of, rescored, score_board
from score2048._record.typed_board import parse_board, parse_score

MAX_CELLS = 1024  # a 32×32 board; a card of many more would keep other requests waiting
MAX_FIGURE = 10**15 - 1  # JavaScript would round a longer number, and so spoil its record

_EMPTY_BOARD = "0 " * 16


@dataclass(frozen=True, slots=True)
class Edits:
    """`board` and `score` are text as typed. With `rectangular`, a typed board must fill all its rows."""

    board: str | None = None
    score: str | None = None
    tiles: dict[tuple[int, int], int] = field(default_factory=dict)
    confirmed: bool = False
    rectangular: bool = False

    @classmethod
    def from_json(cls, edits: Any) -> Edits:
        try:
            board, score = (None if edits.get(name) is None else str(edits[name]) for name in ("board", "score"))
            tiles = {(int(row), int(column)): int(value) for row, column, value in edits.get("tiles", ())}
            return cls(board, score, tiles, bool(edits.get("confirmed")), bool(edits.get("rectangular")))
        except (AttributeError, TypeError, ValueError, OverflowError):
            raise BoardError("those are not edits to a board") from None


def reading_from(record: Any, context: Any = None) -> Reading:
    """Raises BoardError unless the page can hold the record. The first release sent a score's step in `context`."""
    match record:
        case {"cells": list(cells)}:
            _check_count(len(cells))
    reading = _within_limits(Reading.from_dict(record))
    match context:
        case {"score_step": int(step)} if reading.in_game_rounded and 1 < step <= MAX_FIGURE:
            return replace(reading, in_game_step=step)
    return reading


def typed(edits: Edits, four_chance: float) -> Reading:
    """A board typed from nothing. Raises BoardError for a bad tile or score."""
    score = edits.score if _typed_score(edits.score or "") else None
    reading = score_board(_typed_rows(edits), in_game=score, four_chance=four_chance)
    return _checked(reading.corrected(tiles=edits.tiles or None), edits)


def edited(reading: Reading, edits: Edits, four_chance: float) -> Reading:
    """As `Reading.corrected`, which cannot replace or confirm the whole board, or remove the score."""
    seen = observation_of(reading)
    if edits.board is not None:
        seen = with_board(seen, _typed_rows(edits))
    seen = with_tiles(seen, edits.tiles)
    if edits.score is not None:
        seen = with_score(seen, _typed_score(edits.score))
    if edits.confirmed:
        seen = confirmed(seen)
    return _checked(rescored(reading, seen, four_chance=four_chance), edits)


def _typed_rows(edits: Edits) -> tuple[tuple[int, ...], ...]:
    rows = parse_board(edits.board if edits.board and edits.board.strip() else _EMPTY_BOARD)
    _check_count(sum(map(len, rows)))
    return rows


def _typed_score(text: str) -> ShownScore | None:
    return parse_score(text) if text.strip() else None


def _checked(reading: Reading, edits: Edits) -> Reading:
    if edits.rectangular and len({len(row) for row in reading.board or ()}) > 1:
        raise BoardError(f"these {len(reading.cells)} values leave a gap in the board: type 0 for each empty cell")
    return _within_limits(reading)


def _within_limits(reading: Reading) -> Reading:
    _check_count(sum(map(len, reading.board or ())))
    if max(reading.in_game or 0, reading.best or 0) > MAX_FIGURE:
        raise BoardError("that score is too large: the page takes up to 15 digits")
    if max(reading.ceiling or 0, reading.top_tile or 0) > MAX_FIGURE:
        raise BoardError("those tiles are too large for the page: score them with score2048 board")
    return reading


def _check_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BoardError(f"that board has {cells:,} cells, and the page takes up to {MAX_CELLS:,}")
