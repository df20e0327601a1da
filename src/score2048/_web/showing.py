"""The page's requests that change nothing."""

from __future__ import annotations

from typing import Literal

from msgspec import field

from score2048 import BoardError, Collection, Game
from score2048._views.formats import csv_text, json_text
from score2048._views.html.editing import game_of, render_card, render_neighbours, render_overview
from score2048._views.html.report import render_report
from score2048._web.pictures import FromTab, Pictures
from score2048._web.records import Json, PreviewUrls, id_of, preview_key, with_preview_from, within_limits


class ViewRequest(FromTab):
    def answer(self, pictures: Pictures) -> Json:
        listed = pictures.listed()
        html, games, rows = render_overview(listed)
        return {
            "html": html,
            "games": games,
            "ids": list(map(id_of, listed)),
            "rows": [{"id": id_of(reading), "kind": kind} for reading, kind in rows],
            "removed": [_removed_ids(game, each) for each in pictures.collections for game in each.removed_games()],
        }


class CardRequest(FromTab):
    id: str

    def answer(self, pictures: Pictures) -> Json | None:
        if (reading := pictures.get(self.id)) is None:
            return None
        games = []
        if home := pictures.home_of(self.id):
            reading, games = home.with_preview(reading), home.removed_games() if reading.removed else home.games()
        game = game_of(self.id, games)
        unsaved = home is pictures.own and pictures.saved is not None
        ids = dict(zip(game.indices, map(id_of, game.readings), strict=True)) if game else {}
        card = render_card(within_limits(reading), game, games, unsaved=unsaved)
        return card | {"id": self.id, "ids": ids, "previewKey": preview_key(reading)}


class NeighboursRequest(FromTab):
    id: str

    def answer(self, pictures: Pictures) -> str:
        games = home.games() if (home := pictures.home_of(self.id)) else []
        if (game := game_of(self.id, games)) is None:
            raise BoardError("that game is no longer here")
        return render_neighbours(game, games)


class ExportRequest(FromTab):
    format: Literal["csv", "json", "html"]
    unread: int = 0
    previews: PreviewUrls = field(default_factory=dict)

    def answer(self, pictures: Pictures) -> str:
        if self.format != "html":
            return (csv_text if self.format == "csv" else json_text)(pictures.listed())
        readings = (with_preview_from(self.previews, reading) for reading in pictures.listed())
        return render_report(map(pictures.collections[0].with_preview, readings), unread=self.unread)


def _removed_ids(game: Game, home: Collection) -> list[str]:
    """The first stands for the game. A recording that is listed for its other games has no card to restore from."""
    ids = list(dict.fromkeys(map(id_of, (game.reading, *game.readings))))
    return list(filter(home.is_removed, ids)) or ids
