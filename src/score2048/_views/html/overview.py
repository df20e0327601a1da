"""Many results at a glance: the best games, the scores over time, and a row for each game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from score2048._record.reading import Reading, shows_no_game
from score2048._views.answers import TITLES, answer_of
from score2048._views.html.charts import TimeChart, calendar_seconds, history_chart
from score2048._views.summary import Summary

FEW = 4  # up to this many results are shown as cards, and more as an overview

# The list's filters, in order. Each result is of one kind.
KINDS = {
    **{str(kind): title for kind, title in TITLES.items()},
    "to-check": "To check",
    "no-score": "No score",
    "not-read": "Not read",
    "no-game": "No game",
}


def kind_of(reading: Reading) -> str:
    if answer := answer_of(reading):
        return answer.kind
    if shows_no_game(reading):
        return "no-game"
    return {"ok": "no-score", "uncertain": "to-check"}.get(reading.status, "not-read")


def taken(reading: Reading) -> datetime | None:
    """The time on the player's clock. Offsets are dropped, since only some files have one."""
    try:
        return datetime.fromisoformat(reading.taken_at or "").replace(tzinfo=None)
    except ValueError:
        return None


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the reading's place among those given, from 0."""

    number: int
    reading: Reading
    copies: list[Row] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class History:
    """The trusted games that have a date, each with its time on the chart, and the path of the running best."""

    chart: TimeChart
    games: list[tuple[float, Row]]
    running_best: str


@dataclass(frozen=True, slots=True)
class Overview:
    rows: list[Row]
    counts: Counter[str]
    copies: int
    best: list[Row]
    history: History | None

    @property
    def games(self) -> int:
        return self.counts.total() - self.counts["not-read"] - self.counts["no-game"]


def overview_of(readings: Sequence[Reading]) -> Overview:
    rows = _folded(readings)
    summary = Summary()
    for row in rows:
        summary.add(row.reading)
    return Overview(
        rows,
        counts=Counter(kind_of(row.reading) for row in rows),
        copies=len(readings) - len(rows),
        best=[next(row for row in rows if row.reading is best) for best in summary.best_games],
        history=_history(rows),
    )


def _folded(readings: Sequence[Reading]) -> list[Row]:
    """A copy goes under its game, which may come after it in a sorted list. Names alone need not be unique."""
    every = [Row(number, reading) for number, reading in enumerate(readings)]
    games = {(row.reading.path, row.reading.board): row for row in every if row.reading.duplicate_of is None}
    rows: list[Row] = []
    for row in every:
        original = row.reading.duplicate_of and games.get((row.reading.duplicate_of, row.reading.board))
        (original.copies if original else rows).append(row)
    return rows


def _history(rows: list[Row]) -> History | None:
    dated = ((taken(row.reading), row) for row in rows if row.reading.status == "ok")
    games = sorted(((calendar_seconds(time), row) for time, row in dated if time), key=lambda game: game[0])
    times = [time for time, _ in games]
    if len(set(times)) < 2:
        return None
    chart = history_chart(times, [(row.reading.estimate, row.reading.in_game) for _, row in games])
    return History(chart, games, chart.steps(_new_bests(games), until=times[-1]))


def _new_bests(games: list[tuple[float, Row]]) -> Iterator[tuple[float, float | None]]:
    so_far = Summary()
    for time, row in games:
        so_far.add(row.reading)
        if so_far.best_games and so_far.best_games[0] is row.reading:
            yield time, row.reading.estimate
