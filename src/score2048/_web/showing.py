"""The page's requests that change nothing. Each function gives the content of its response."""

from __future__ import annotations

from score2048 import BoardError, Game
from score2048._views.formats import csv_text, json_text
from score2048._views.html.editing import render_card, render_neighbours, render_overview
from score2048._views.html.report import render_report
from score2048._web.pictures import Pictures
from score2048._web.requests import (
    AboutPicture,
    Exporting,
    FromTab,
    Json,
    Routes,
    id_of,
    preview_key,
    with_preview_from,
    within_limits,
)


def view(pictures: Pictures, _: FromTab) -> Json:
    listed = pictures.listed()
    html, games, rows = render_overview(listed)
    removed = (game for each in pictures.collections for game in each.removed_games())
    return {
        "html": html,
        "games": games,
        "ids": list(map(id_of, listed)),
        "rows": [{"id": id_of(reading), "kind": kind} for reading, kind in rows],
        "removed": [list(dict.fromkeys(map(id_of, (game.reading, *game.readings)))) for game in removed],
    }


def card(pictures: Pictures, request: AboutPicture) -> Json | None:
    if (reading := pictures.get(request.id)) is None:
        return None
    games = []
    if (home := pictures.home_of(request.id)) is not None:
        reading, games = home.with_preview(reading), home.removed_games() if reading.removed else home.games()
    game = _game_of(request.id, games)
    shown = render_card(
        within_limits(reading),
        game,
        unsaved=home is pictures.own and pictures.saved is not None,
        can_join=bool(game and any(other.size == game.size and other.index != game.index for other in games)),
    )
    ids = dict(zip(game.indices, map(id_of, game.readings), strict=True)) if game else {}
    return shown | {"id": request.id, "ids": ids, "previewKey": preview_key(reading)}


def neighbours(pictures: Pictures, request: AboutPicture) -> str:
    games = [] if (home := pictures.home_of(request.id)) is None else home.games()
    if (game := _game_of(request.id, games)) is None:
        raise BoardError("that game is no longer here")
    return render_neighbours(game, games)


def export(pictures: Pictures, request: Exporting) -> str:
    if request.format != "html":
        return (csv_text if request.format == "csv" else json_text)(pictures.listed())
    readings = (with_preview_from(request.previews, reading) for reading in pictures.listed())
    return render_report(map(pictures.collections[0].with_preview, readings), unread=request.unread)


def _game_of(id_: str, games: list[Game]) -> Game | None:
    """Of a recording's games, the last."""
    return next((game for game in reversed(games) if any(each.sha256 == id_ for each in game.readings)), None)


ROUTES: Routes = {view: FromTab, card: AboutPicture, neighbours: AboutPicture, export: Exporting}
