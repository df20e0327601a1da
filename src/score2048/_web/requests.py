"""What the browser sends as JSON, and the limits on the boards in it."""

from __future__ import annotations

import json
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from msgspec import Struct

from score2048 import BoardError, Reading
from score2048._views.html.templating import PREVIEW_PREFIX

MAX_CELLS = 1024  # a 32×32 board; a card of many more would keep other requests waiting
MAX_FIGURE = 10**15 - 1  # JavaScript would round a longer number, and so spoil its record

Json = dict[str, Any]
Previews = dict[str, str]  # data URLs, by `preview_key`


class Tab(Struct):
    """What a browser's tab holds: a collection in memory, and the records of pictures with no board.

    `order` has the ids of the pictures that were added in this tab, wherever they are kept.
    """

    observations: list[Json] = []
    decisions: list[Json] = []
    boardless: list[Json] = []
    order: list[str] = []


class FromTab(Struct):
    tab: Tab


class AboutPicture(FromTab):
    id: str


class Exporting(FromTab):
    format: Literal["csv", "json", "html"]
    unread: int = 0
    previews: Previews = {}


class Merging(FromTab):
    records: list[Any]


class Typing(FromTab):
    board: str = ""
    score: str | None = None


class Correcting(AboutPicture):
    """`board` and `score` are text as typed, and each of `tiles` is a row, a column and a value."""

    board: str | None = None
    score: str | None = None
    tiles: tuple[tuple[int, int, int], ...] = ()
    confirmed: bool = False


class Framing(FromTab):
    record: Json
    previews: Previews = {}


class Regrouping(FromTab):
    verb: Literal["remove", "restore", "separate", "rejoin", "join"]
    ids: list[str]


class AboutDecision(FromTab):
    decision: str


Routes = dict[Callable[..., Any], type[FromTab]]  # each function answers the route of its name, and takes this request


class Folder(Struct):
    """The paths of its files, and the text of those that may be sidecars."""

    paths: list[str]
    texts: dict[str, str] = {}


class Options(Struct):
    """What an upload's address may add. With `save`, the picture goes into the collection's file, if there is one."""

    save: bool = False
    taken_at: str | None = None
    region: tuple[float, float, float, float] | None = None
    seconds: float | None = None


def id_of(reading: Reading) -> str:
    """A file that could not be read has no digest."""
    return reading.sha256 or reading.path or ""


def preview_key(reading: Reading) -> str:
    """A framed picture has another preview, and Undo brings the first one back."""
    return " ".join(map(str, (reading.sha256, *(reading.region or ()))))


def with_preview_from(previews: Previews, reading: Reading) -> Reading:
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
