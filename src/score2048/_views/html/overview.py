"""Many results at a glance: the best games, the player's progress, the scores over time, and a row for each game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from score2048._games.grouping import Game, games
from score2048._games.ranking import Ranking, can_rank, rankings
from score2048._games.statistics import Statistics, statistics, time_of
from score2048._record.reading import Reading
from score2048._record.times import wall_clock
from score2048._views.answers import TITLES, answer_of
from score2048._views.html.charts import TimeChart, calendar_seconds, history_chart

FEW = 4  # up to this many games are shown as cards, and more as an overview

# Each result is of one kind. The list has a filter for each but the last.
KINDS = {
    **{str(kind): title for kind, title in TITLES.items()},
    "to-check": "To check",
    "no-score": "No score",
    "not-read": "Not read",
    "no-game": "No game",
}


def result_kind(reading: Reading) -> str:
    if answer := answer_of(reading):
        return answer.kind
    if reading.shows_no_game:
        return "no-game"
    return {"ok": "no-score", "uncertain": "to-check"}.get(reading.status, "not-read")


def taken(reading: Reading) -> datetime | None:
    return wall_clock(reading.taken_at)


@dataclass(frozen=True, slots=True)
class Other:
    """A picture that folds under a game. `moment` counts the game's positions from 0."""

    number: int
    reading: Reading
    moment: int
    is_copy: bool


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the reading's place among those given, from 0. The games of a recording share one."""

    number: int
    reading: Reading
    others: list[Other] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class History:
    """The trusted games that have a date, each with its time on the chart, and the paths of two lines."""

    chart: TimeChart
    games: list[tuple[float, Row]]
    running_best: str
    trend: str


@dataclass(frozen=True, slots=True)
class Highlights:
    """Those of one board size. `rivals` are the uncertain games that may beat the best."""

    size: tuple[int, int]
    games: int
    best: list[Row]
    rivals: list[Row]
    figures: Statistics
    history: History | None


@dataclass(frozen=True, slots=True)
class Overview:
    """`row_of` gives the row that holds each picture, by its number."""

    rows: list[Row]
    no_games: list[Row]
    row_of: dict[int, Row]
    counts: Counter[str]
    sizes: list[Highlights]

    @property
    def games(self) -> int:
        return sum(size.games for size in self.sizes)


def overview_of(readings: Sequence[Reading]) -> Overview:
    """A row for each game, and for each picture that may be one but was not read, in the order given."""
    found = games(readings)
    boardless = [Row(number, each) for number, each in enumerate(readings) if not each.cells]
    rows = [*map(row_of, found), *(row for row in boardless if not row.reading.shows_no_game)]
    rows.sort(key=lambda row: row.number)
    return Overview(
        rows,
        no_games=[row for row in boardless if row.reading.shows_no_game],
        row_of={other.number: row for row in rows for other in row.others} | {row.number: row for row in rows},
        counts=Counter(result_kind(row.reading) for row in rows),
        sizes=list(map(_highlights, rankings(found))),
    )


def row_of(game: Game) -> Row:
    numbers = iter(game.indices)
    pictures = [
        Other(next(numbers), reading, moment, is_copy=place > 0)
        for moment, readings in enumerate(game.moments)
        for place, reading in enumerate(readings)
    ]
    del pictures[-len(game.moments[-1])]
    return Row(game.index, game.reading, pictures)


def _highlights(ranking: Ranking) -> Highlights:
    best, rivals = list(map(row_of, ranking.best)), list(map(row_of, ranking.rivals))
    figures = statistics(ranking.games, size=ranking.size)
    return Highlights(ranking.size, len(ranking.games), best, rivals, figures, _history(ranking.games, figures))


def _history(found: list[Game], figures: Statistics) -> History | None:
    dated = ((time_of(game.moments[-1]), game) for game in found if game.reading.status == "ok")
    points = [(calendar_seconds(time), Row(game.index, game.reading)) for time, game in dated if time]
    points.sort(key=lambda point: point[0])
    times = [time for time, _ in points]
    if len(set(times)) < 2:
        return None
    chart = history_chart(times, [(row.reading.estimate, row.reading.in_game) for _, row in points])
    scores = [(calendar_seconds(time), score) for time, score in figures.scores]
    trend = chart.running_median(scores) if figures.trend else ""
    return History(chart, points, chart.steps(_new_bests(points), until=times[-1]), trend)


def _new_bests(points: list[tuple[float, Row]]) -> Iterator[tuple[float, float | None]]:
    best = -1.0
    for time, row in points:
        if can_rank(row.reading) and (estimate := row.reading.estimate or 0) > best:
            best = estimate
            yield time, best
