"""The page's requests that add records or make a decision."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from msgspec import field

from score2048 import BoardError, Collection, Reading, score_board
from score2048._web.pictures import FromTab, Pictures
from score2048._web.records import Json, PreviewUrls, id_of, reading_from, with_preview_from, within_limits

_EMPTY_BOARD = "0 " * 16  # to tap tiles into
_DECIDING = threading.Lock()  # so that a tab is told the id of its own decision, and not another's


class MergeRequest(FromTab):
    records: list[Any]

    def answer(self, pictures: Pictures) -> Json:
        readings = list(map(reading_from, self.records))  # first, so that a bad record adds none
        return {"ids": list(map(pictures.add, readings))}


class TypedRequest(FromTab):
    board: str = ""
    score: str | None = None

    def answer(self, pictures: Pictures) -> Json:
        score = (self.score or "").strip() or None
        reading = score_board(_board_text(self.board), in_game=score, four_chance=pictures.own.four_chance)
        _check_shape(within_limits(reading))
        return {"ids": [pictures.add(replace(reading, sha256=secrets.token_hex(32)))]}  # two blank boards are two


class CorrectRequest(FromTab):
    """`board` and `score` are text as typed, and each of `tiles` is a row, a column and a value."""

    id: str
    board: str | None = None
    score: str | None = None
    tiles: tuple[tuple[int, int, int], ...] = ()
    confirmed: bool = False

    def answer(self, pictures: Pictures) -> Json:
        changes: Json = {
            "tiles": {(row, column): value for row, column, value in self.tiles} or None,
            "in_game": self.score,
            "board": None if self.board is None else _board_text(self.board),
            "confirmed": self.confirmed,
        }
        if reading := pictures.get(self.id):
            trial = within_limits(reading.corrected(**changes))
            if self.board is not None:
                _check_shape(trial)
        return _decided(pictures.home_for_a_board(self.id), lambda home: home.correct(self.id, **changes))


class FrameRequest(FromTab):
    record: Json
    previews: PreviewUrls = field(default_factory=dict)

    def answer(self, pictures: Pictures) -> Json:
        framed = with_preview_from(self.previews, reading_from(self.record))
        return _decided(pictures.home_for_a_board(id_of(framed)), lambda home: home.frame(framed))


class RegroupRequest(FromTab):
    verb: Literal["remove", "restore", "separate", "rejoin", "join"]
    ids: list[str]

    def answer(self, pictures: Pictures) -> Json:
        homes = set(map(pictures.home_of, self.ids))
        if len(homes) != 1 or (home := homes.pop()) is None:
            raise BoardError("that game is no longer here")
        ids = self.ids[:1] if self.verb in ("remove", "restore") else self.ids
        return _decided(home, lambda home: getattr(home, self.verb)(*ids))


class UndoRequest(FromTab):
    decision: str

    def answer(self, pictures: Pictures) -> Json:
        return {"found": any(each.undo(self.decision) for each in pictures.collections)}


class RedoRequest(FromTab):
    decision: str

    def answer(self, pictures: Pictures) -> Json:
        return {"found": any(each.redo(self.decision) for each in pictures.collections)}


def _decided(home: Collection, decide: Callable[[Collection], object]) -> Json:
    """The id of the decision, unless it would have changed nothing."""
    with _DECIDING:
        before = home.undoable
        decide(home)
        made = home.undoable
    return {"decision": made.id if made and made != before else None}


def _board_text(text: str) -> str:
    return text if text.strip() else _EMPTY_BOARD


def _check_shape(reading: Reading) -> None:
    if len({len(row) for row in reading.board or ()}) > 1:
        raise BoardError(f"these {len(reading.cells)} values leave a gap in the board: type 0 for each empty cell")
