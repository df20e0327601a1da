"""The parts of the web page that the report lacks, or has without their buttons."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

from score2048._games.grouping import Game
from score2048._games.recordings import key_of
from score2048._record.reading import Reading
from score2048._record.times import instant
from score2048._views.html.overview import overview_of, result_kind, row_of
from score2048._views.html.templating import render, split_path

NEIGHBOURS = 40  # the games that are offered for a join


def render_overview(readings: Sequence[Reading]) -> tuple[str, int, list[tuple[Reading, str]]]:
    """Also gives the number of games, and the reading and kind of each row and of each picture with no game."""
    overview = overview_of(readings)
    rows = [(row.reading, result_kind(row.reading)) for row in (*overview.rows, *overview.no_games)]
    return render("overview.html", overview=overview, editable=True), overview.games, rows


def game_of(sha256: str, games: Sequence[Game]) -> Game | None:
    """Of a recording's games, the last."""
    return next((game for game in games if sha256 in map(key_of, game.readings)), None)


def render_card(reading: Reading, game: Game | None, games: Sequence[Game], *, unsaved: bool) -> dict[str, Any]:
    """The card's `html`, and the texts that its dialogs start from."""
    places = zip(game.indices, game.readings, strict=True) if game else ()
    number = next((index for index, each in places if each.sha256 == reading.sha256), None)
    marks = {"unsaved": unsaved, "can_join": bool(game and _others(game, games))}
    name = split_path(reading)[1]
    return {
        "html": render("result.html", reading=reading, game=game and row_of(game), number=number, marks=marks),
        "name": name,
        "spoken": f"{name}: {reading}",
        "board": _board_text(reading),
        "score": _score_text(reading),
        "seconds": reading.seconds,
    }


def render_neighbours(game: Game, games: Sequence[Game]) -> str:
    """The games that this one is likeliest to belong with. Two that are both finished are seldom one."""

    def distance(other: Game) -> tuple[bool, float, int]:
        here, there = instant(game.reading.taken_at), instant(other.reading.taken_at)
        seconds = inf if here is None or there is None else abs(here - there)
        return bool(game.finished and other.finished), seconds, abs(game.index - other.index)

    others = sorted(_others(game, games), key=distance)
    return render("neighbours.html", readings=[_joinable(other) for other in others[:NEIGHBOURS]])


def _others(game: Game, games: Sequence[Game]) -> list[Game]:
    size = game.size
    return [other for other in games if other is not game and other.size == size and _joinable(other)]


def _joinable(game: Game) -> Reading | None:
    """The furthest picture whose sha256 names this game. That of a recording names only its last game."""
    return next((each for moment in game.moments[::-1] for each in moment if key_of(each) == each.sha256), None)


def _board_text(reading: Reading) -> str:
    return "\n".join(" ".join("?" if tile is None else str(tile) for tile in row) for row in reading.board or ())


def _score_text(reading: Reading) -> str:
    """The score as the game showed it, so that saving "20.0k" unchanged makes it neither 20000 nor "20k"."""
    score, step = reading.in_game, reading.in_game_step or 1
    if score is None or step == 1:
        return "" if score is None else str(score)
    unit, suffix = (10**6, "M") if step > 1000 else (1000, "k")
    return f"{score / unit:.{len(str(unit // step)) - 1}f}{suffix}"
