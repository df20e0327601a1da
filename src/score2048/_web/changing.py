"""The page's requests that add records or make a decision. Each function gives the content of its response."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace

from score2048 import BoardError, Collection, Reading, score_board
from score2048._web.pictures import Pictures
from score2048._web.requests import (
    AboutDecision,
    Correcting,
    Framing,
    Json,
    Merging,
    Regrouping,
    Routes,
    Typing,
    id_of,
    reading_from,
    with_preview_from,
    within_limits,
)

_EMPTY_BOARD = "0 " * 16  # to tap tiles into
_DECIDING = threading.Lock()  # so that a tab is told the id of its own decision, and not another's


def merge(pictures: Pictures, request: Merging) -> Json:
    readings = list(map(reading_from, request.records))  # so that a bad record adds none
    return {"ids": list(map(pictures.add, readings))}


def typed(pictures: Pictures, request: Typing) -> Json:
    score = (request.score or "").strip() or None
    reading = score_board(_board_text(request.board), in_game=score, four_chance=pictures.own.four_chance)
    _check_shape(within_limits(reading))
    return {"ids": [pictures.add(replace(reading, sha256=secrets.token_hex(32)))]}  # two blank boards are not one


def correct(pictures: Pictures, request: Correcting) -> Json:
    changes: Json = {
        "tiles": {(row, column): value for row, column, value in request.tiles} or None,
        "in_game": request.score,
        "board": None if request.board is None else _board_text(request.board),
        "confirmed": request.confirmed,
    }
    if reading := pictures.get(request.id):
        trial = within_limits(reading.corrected(**changes))
        if request.board is not None:
            _check_shape(trial)
    return _decided(pictures.home_for_a_board(request.id), lambda home: home.correct(request.id, **changes))


def frame(pictures: Pictures, request: Framing) -> Json:
    framed = with_preview_from(request.previews, reading_from(request.record))
    return _decided(pictures.home_for_a_board(id_of(framed)), lambda home: home.frame(framed))


def regroup(pictures: Pictures, request: Regrouping) -> Json:
    homes = set(map(pictures.home_of, request.ids))
    if len(homes) != 1 or (home := homes.pop()) is None:
        raise BoardError("that game is no longer here")
    ids = request.ids[:1] if request.verb in ("remove", "restore") else request.ids
    return _decided(home, lambda home: getattr(home, request.verb)(*ids))


def undo(pictures: Pictures, request: AboutDecision) -> Json:
    return {"changed": any(each.undo(request.decision) for each in pictures.collections)}


def redo(pictures: Pictures, request: AboutDecision) -> Json:
    return {"changed": any(each.redo(request.decision) for each in pictures.collections)}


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


ROUTES: Routes = {
    merge: Merging,
    typed: Typing,
    correct: Correcting,
    frame: Framing,
    regroup: Regrouping,
    undo: AboutDecision,
    redo: AboutDecision,
}
