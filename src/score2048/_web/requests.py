"""What the page sends as JSON, and the limits on the records in it."""

from __future__ import annotations

import json
import re
from base64 import b64decode
from dataclasses import replace
from typing import Any

from msgspec import Struct

from score2048._collection.decisions import State
from score2048._errors import BoardError
from score2048._record.reading import Reading
from score2048._record.typed_board import parse_board
from score2048._scoring.validation import Rows
from score2048._views.html.templating import PREVIEW_PREFIX

MAX_CELLS = 1024  # a 32×32 board; a card of many more would keep other requests waiting
MAX_FIGURE = 10**15 - 1  # JavaScript would round a longer number, and so spoil its record

Record = dict[str, Any]


class Game(Struct):
    """The pictures of one game, each with its own corrections only, and the place of the one that is meant."""

    records: list[Record]
    index: int

    def readings(self) -> list[Reading]:
        if self.index not in range(len(self.records)):
            raise BoardError("the game has no such picture")
        return list(map(reading_from, self.records))


class CardRequest(Game):
    removed: bool = False
    unsaved: bool = False


class Edits(Struct):
    """`board` and `score` are text as typed, and each of `tiles` is a row, a column and a value."""

    board: str | None = None
    score: str | None = None
    tiles: tuple[tuple[int, int, int], ...] = ()
    confirmed: bool = False


class CorrectionRequest(Game):
    edits: Edits


class Lists(Struct):
    listed: list[Record]
    removed: list[Record]


class Entry(Struct):
    record: Record
    removed: bool = False
    preview: str | None = None

    def state(self) -> State:
        return State(reading_from(self.record, self.preview), self.removed)


class Folder(Struct):
    """The paths of its files, and the text of those that may be sidecars."""

    paths: list[str]
    texts: dict[str, str] = {}


class Options(Struct):
    """What an upload's address may add. A picture that is read in a region is saved later, as a change to undo."""

    keep: bool = False
    taken_at: str | None = None
    region: tuple[float, float, float, float] | None = None
    seconds: float | None = None


def reading_from(record: Any, preview: str | None = None) -> Reading:
    """Raises BoardError unless the page can hold the record."""
    match record:
        case {"cells": list(cells)}:
            _check_count(len(cells))
    reading = within_limits(Reading.from_dict(record))
    try:
        webp = b64decode((preview or "").removeprefix(PREVIEW_PREFIX), validate=True)
    except (AttributeError, ValueError):
        raise BoardError("that is not a preview from score2048") from None
    return replace(reading, preview=webp) if webp else reading


def typed_rows(text: str | None) -> Rows:
    """No text gives an empty 4×4 board to tap tiles into."""
    rows = parse_board(text if text and text.strip() else "0 " * 16)
    _check_count(sum(map(len, rows)))
    return rows


def records_in(file: bytes) -> list[Any]:
    """The records of a JSON or JSON Lines file."""
    try:
        text = file.decode(json.detect_encoding(file))
        try:
            content = json.loads(text)
        except ValueError:
            content = [json.loads(line) for line in re.split("[\r\n]", text) if line.strip()]
    except (ValueError, RecursionError):
        raise BoardError("the file is not JSON or JSON Lines, or it is cut short") from None
    if not content:
        raise BoardError("the file holds no records")
    return content if isinstance(content, list) else [content]


def within_limits(reading: Reading) -> Reading:
    _check_count(len(reading.cells))
    if max(reading.in_game or 0, reading.best or 0) > MAX_FIGURE:
        raise BoardError("that score is too large: the page takes up to 15 digits")
    if max(reading.ceiling or 0, reading.top_tile or 0) > MAX_FIGURE:
        raise BoardError("those tiles are too large for the page: score them with score2048 board")
    return reading


def _check_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BoardError(f"that board has {cells:,} cells, and the page takes up to {MAX_CELLS:,}")
