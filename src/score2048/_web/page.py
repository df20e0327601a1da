"""Answer the page's requests. Each brings what its tab holds, and the library derives the rest."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import score2048
from score2048 import BoardError, Collection, Game, Reading
from score2048._views.formats import csv_text, json_text
from score2048._views.html.editing import render_card, render_neighbours, render_overview
from score2048._views.html.report import render_report
from score2048._web.requests import (
    AboutDecision,
    AboutPicture,
    Correcting,
    Exporting,
    Framing,
    FromTab,
    Json,
    Merging,
    Regrouping,
    Tab,
    Typing,
    id_of,
    preview_key,
    reading_from,
    with_preview_from,
    within_limits,
)

_EMPTY_BOARD = "0 " * 16  # to tap tiles into
_DECIDING = threading.Lock()  # so that a tab is told the id of its own decision, and not another's


class Page:
    """One tab's pictures, for one request. Each public method takes the request and gives the response's content.

    `saved` is the collection's file, if any. Whatever does not belong there is in `own`, a collection in memory that
    goes back to the tab.
    """

    def __init__(self, tab: Tab, saved: Collection | None, four_chance: float) -> None:
        held = {"observations": tab.observations, "decisions": tab.decisions}
        self._saved, self._own = saved, Collection.from_dict(held, four_chance=four_chance)
        self._collections = [self._own] if saved is None else [saved, self._own]
        self._boardless = {id_of(reading_from(record)): record for record in tab.boardless}
        self._order = {id_: place for place, id_ in enumerate(tab.order)}

    # What is shown

    def view(self, _: FromTab) -> Json:
        listed = self._listed()
        html, games, rows = render_overview(listed)
        removed = (game for each in self._collections for game in each.removed_games())
        return {
            "html": html,
            "games": games,
            "ids": list(map(id_of, listed)),
            "rows": [{"id": id_of(reading), "kind": kind} for reading, kind in rows],
            "removed": [list(dict.fromkeys(map(id_of, (game.reading, *game.readings)))) for game in removed],
        }

    def card(self, request: AboutPicture) -> Json | None:
        if (reading := self._reading(request.id)) is None:
            return None
        home = self._home(request.id)
        is_removed = home is not None and home.is_removed(request.id)
        games = [] if home is None else home.removed_games() if is_removed else home.games()
        game = _game_of(request.id, games)
        card = render_card(
            within_limits(reading if home is None else home.with_preview(reading)),
            game,
            removed=is_removed,
            unsaved=home is self._own and self._saved is not None,
            has_neighbours=game is not None and sum(other.size == game.size for other in games) > 1,
        )
        ids = dict(zip(game.indices, map(id_of, game.readings), strict=True)) if game else {}
        return card | {"id": request.id, "ids": ids, "previewKey": preview_key(reading)}

    def neighbours(self, request: AboutPicture) -> str:
        games = self._checked_home(request.id).games()
        if (game := _game_of(request.id, games)) is None:
            raise BoardError("that game has been removed")
        return render_neighbours(game, games)

    def export(self, request: Exporting) -> str:
        if request.format != "html":
            return (csv_text if request.format == "csv" else json_text)(self._listed())
        readings = (with_preview_from(request.previews, reading) for reading in self._listed())
        return render_report(
            readings if self._saved is None else map(self._saved.with_preview, readings), unread=request.unread
        )

    # Adding

    def merge(self, request: Merging) -> Json:
        return self._added(list(map(reading_from, request.records)))

    def type(self, request: Typing) -> Json:
        score = (request.score or "").strip() or None
        typed = score2048.score_board(_board_text(request.board), in_game=score, four_chance=self._own.four_chance)
        return self._added([replace(_without_gaps(within_limits(typed)), sha256=secrets.token_hex(32))])

    def _added(self, readings: list[Reading]) -> Json:
        ids = []
        for reading in readings:
            if not reading.cells:
                self._boardless[id_of(reading)] = reading.to_dict()
                ids.append(id_of(reading))
            else:
                is_of_a_file = reading.sha256 and reading.path is not None
                home = self._collections[0] if is_of_a_file else self._own
                ids.append(id_of(home.merge(reading)))
        return {"held": self._held(), "ids": ids}

    # Deciding

    def correct(self, request: Correcting) -> Json:
        changes: Json = {
            "tiles": {(row, column): value for row, column, value in request.tiles} or None,
            "in_game": request.score,
            "board": None if request.board is None else _board_text(request.board),
            "confirmed": request.confirmed,
        }
        trial = within_limits(self._checked_reading(request.id).corrected(**changes))
        if request.board is not None:
            _without_gaps(trial)
        return self._decided(self._made_home(request.id), lambda home: home.correct(request.id, **changes))

    def frame(self, request: Framing) -> Json:
        framed = with_preview_from(request.previews, reading_from(request.record))
        return self._decided(self._made_home(id_of(framed)), lambda home: home.frame(framed))

    def regroup(self, request: Regrouping) -> Json:
        if not request.ids or (len(request.ids) > 1 and request.verb in ("remove", "restore")):
            raise BoardError(f"that is the wrong number of pictures to {request.verb}")
        return self._decided(self._checked_home(request.ids[0]), lambda home: getattr(home, request.verb)(*request.ids))

    def undo(self, request: AboutDecision) -> Json:
        for each in self._collections:
            each.undo(request.decision)
        return {"held": self._held()}

    def redo(self, request: AboutDecision) -> Json:
        for each in self._collections:
            each.redo(request.decision)
        return {"held": self._held()}

    def _decided(self, home: Collection, decide: Callable[[Collection], Any]) -> Json:
        with _DECIDING:
            before = home.undoable
            decide(home)
            made = home.undoable
        return {"held": self._held(), "decision": made.id if made and made != before else None}

    # Where each picture is

    def _held(self) -> Json:
        return self._own.to_dict() | {"boardless": list(self._boardless.values())}

    def _listed(self) -> list[Reading]:
        """What was in the file already, and then what this tab has added."""
        own = (each for each in self._own if self._saved is None or self._saved.get(each.sha256) is None)
        boards = [*(self._saved or ()), *own]
        others = [Reading.from_dict(record) for id_, record in self._boardless.items() if self._home(id_) is None]
        return sorted(boards + others, key=lambda reading: self._order.get(id_of(reading), -1))

    def _home(self, id_: str) -> Collection | None:
        """The collection that has a board for this picture."""
        return next((each for each in self._collections if each.get(id_)), None)

    def _reading(self, id_: str) -> Reading | None:
        if (home := self._home(id_)) is not None:
            return home.get(id_)
        return Reading.from_dict(self._boardless[id_]) if id_ in self._boardless else None

    def _checked_home(self, id_: str) -> Collection:
        if (home := self._home(id_)) is None:
            raise BoardError("that picture has no game")
        return home

    def _checked_reading(self, id_: str) -> Reading:
        if (reading := self._reading(id_)) is None:
            raise BoardError("that picture is no longer here")
        return reading

    def _made_home(self, id_: str) -> Collection:
        """A picture with no board enters a collection once the user supplies one."""
        if (home := self._home(id_)) is None:
            home = self._collections[0]
            home.keep(self._checked_reading(id_))
        return home


def _game_of(id_: str, games: list[Game]) -> Game | None:
    """Of a recording's games, the last."""
    return next((game for game in reversed(games) if any(each.sha256 == id_ for each in game.readings)), None)


def _board_text(typed: str) -> str:
    return typed if typed.strip() else _EMPTY_BOARD


def _without_gaps(reading: Reading) -> Reading:
    if len({len(row) for row in reading.board or ()}) > 1:
        raise BoardError(f"these {len(reading.cells)} values leave a gap in the board: type 0 for each empty cell")
    return reading
