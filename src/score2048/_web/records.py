"""Records and previews as they pass to and from the browser, and the page's limits on them."""

from __future__ import annotations

import json
import re
from base64 import b64decode
from dataclasses import replace
from typing import Any

from score2048 import BoardError, Reading
from score2048._views.html.templating import PREVIEW_PREFIX, data_url

MAX_CELLS = 1024  # a 32×32 board; a card of many more would keep other requests waiting
MAX_FIGURE = 10**15 - 1  # JavaScript would round a longer number, and so spoil its record

Json = dict[str, Any]
PreviewUrls = dict[str, str]  # by `preview_key`


def id_of(reading: Reading) -> str:
    """A file that could not be read has no digest."""
    return reading.sha256 or reading.path or ""


def preview_key(reading: Reading) -> str:
    """A framed picture has another preview, and Undo brings the first one back."""
    return " ".join(map(str, (reading.sha256, *(reading.region or ()))))


def previews_of(reading: Reading) -> Json:
    return {preview_key(reading): data_url(reading.preview)} if reading.preview else {}


def with_preview_from(previews: PreviewUrls, reading: Reading) -> Reading:
    try:
        webp = b64decode(previews.get(preview_key(reading), "").removeprefix(PREVIEW_PREFIX), validate=True)
    except ValueError:
        raise BoardError("that is not a preview from score2048") from None
    return replace(reading, preview=webp) if webp else reading


def reading_from(record: Any) -> Reading:
    """Raises BoardError unless the page can hold the record."""
    match record:
        case {"cells": list(cells)}:
            _check_count(len(cells))
    return within_limits(Reading.from_dict(record))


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
