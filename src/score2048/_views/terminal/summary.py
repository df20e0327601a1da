"""What a batch comes to: its games, the best of them, the player's progress and the news."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from score2048._games.grouping import Game, games
from score2048._games.news import News
from score2048._games.ranking import PLACES, Ranking, rankings
from score2048._games.statistics import Statistics, statistics
from score2048._record.escaping import printable
from score2048._record.observation import Cell
from score2048._record.reading import Reading
from score2048._views.answers import answer_of
from score2048._views.progress import basis, is_worth_showing, milestones, trend_words
from score2048._views.terminal.screen import Screen
from score2048._views.text import counted, figure, percent, points, wrapped

_RANKS = ("Best game", "2nd best", "3rd best")
_BAR = 25  # columns


class Summary:
    """`readings` keeps of each one only what the summary and the report need.

    If they were added to a collection that had games, `collected` is all its games now, and `news` is what changed.
    """

    def __init__(self) -> None:
        self.readings: list[Reading] = []
        self.statuses: Counter[str] = Counter()
        self.no_game = 0
        self.collected: Sequence[Game] | None = None
        self.news: News | None = None

    def add(self, reading: Reading) -> None:
        self.readings.append(_without_details(reading))
        self.statuses[reading.status] += 1
        self.no_game += reading.shows_no_game

    def lines(self, screen: Screen, width: int) -> list[str]:
        found = games(self.readings)
        lines = [*wrapped(self._counts(found), width), *wrapped(_answer_counts(found), width)]
        if self.collected is not None and len(self.collected) != len(found):
            lines += ["", f"The whole collection: {counted(len(self.collected), 'game')}"]
        by_size = rankings(found if self.collected is None else self.collected)
        are_several, progress = len(by_size) > 1, list[str]()
        for ranking in by_size:
            figures = statistics(ranking.games, size=ranking.size)
            if are_several:
                median = f", median score {points(figures.median or 0)}" * (figures.finished > 1)
                lines.append(f"{_board(ranking.size)}: {counted(len(ranking.games), 'game')}{median}")
            for lead, reading, remark in _places(ranking):
                lines.append(_naming("  " * are_several + lead, reading, remark, screen, width))
            if not progress and is_worth_showing(figures):
                progress = ["", *_progress(figures, screen, width, with_size=are_several)]
        lines += progress
        if self.news:
            lines += [
                "",
                *(screen.paint(line, "bold") for line in _news(self.news, screen, width, with_size=are_several)),
            ]
        return lines

    def _counts(self, found: Sequence[Game]) -> str:
        """What the pictures were, such as "5 images: 3 games, 1 copy, 1 with no board"."""
        parts = _listed(
            (len(found), "game", "games"),
            (sum(len(game.moments) - 1 for game in found), "earlier moment", "earlier moments"),
            (sum(len(moment) - 1 for game in found for moment in game.moments), "copy", "copies"),
            (self.statuses["no_board"], "with no board", "with no board"),
            (self.statuses["error"], "error", "errors"),
        )
        images = counted(len(self.readings), "image")
        return f"{images}: {parts}" if parts else images


def _answer_counts(found: Sequence[Game]) -> str:
    """How the games' scores compare, such as "Scores: 2 fit, 1 does not match". Empty if there are no games."""
    kinds = Counter(answer.kind if (answer := answer_of(game.reading)) else game.reading.status for game in found)
    parts = _listed(
        (kinds["fits"], "fits", "fit"),
        (kinds["other-rules"], "fits other rules", "fit other rules"),
        (kinds["mismatch"], "does not match", "do not match"),
        (kinds["ok"], "not compared", "not compared"),
        (kinds["uncertain"], "uncertain", "uncertain"),
    )
    return parts and f"Scores: {parts}"


def _places(ranking: Ranking) -> Iterator[tuple[str, Reading, str]]:
    """Each game to name, with the words before and after its path."""
    for rank, game in zip(_RANKS, ranking.best, strict=False):
        remark = "" if game.finished else " (in play)"
        yield f"{rank + ':':10} estimate {figure(game.reading.estimate or 0)} in ", game.reading, remark
    named, more = ranking.rivals[:PLACES], len(ranking.rivals) - PLACES
    for game in named:
        remark = f" and {more:,} more" if more > 0 and game is named[-1] else ""
        yield "Uncertain, and may beat the best: ", game.reading, remark


def _progress(figures: Statistics, screen: Screen, width: int, *, with_size: bool) -> Iterator[str]:
    title, grounds = trend_words(figures)
    where = f" on the {_board(figures.size)}" * with_size
    if figures.median is None:
        yield from wrapped(f"No game{where} is finished, so there is no median score or trend.", width)
        return
    yield from wrapped(f"Median score{where}: {points(figures.median)} in {basis(figures)}", width)
    for line in wrapped(f"{title}. {grounds}", width):
        yield line.replace(title, screen.paint(title, "bold"))
    yield screen.paint(f"{'Tile':>6}  {'Finished games reaching it':{_BAR + 5}}  First reached", "dim")
    for tile, share, first in milestones(figures):
        bar = ("█" if screen.unicode else "#") * ceil(_BAR * (share or 0))
        yield f"{tile:6}  {percent(share or 0):>4} {bar:{_BAR}}  {first or 'no date'}"


def _news(news: News, screen: Screen, width: int, *, with_size: bool) -> Iterator[str]:
    new = counted(news.games, "new game") if news.games else "No new games"
    yield new + f", and {counted(news.continued, 'earlier game')} continued" * bool(news.continued)
    records = [
        *(("best", each, f"estimate {figure(each.reading.estimate or 0)}", figure(each.before)) for each in news.bests),
        *(("tile", each, str(each.reading.top_tile), str(each.before)) for each in news.tiles),
    ]
    for kind, record, now, before in records:
        where = " on {}x{}".format(*record.size) * with_size
        yield _naming(f"New {kind}{where}: {now} in ", record.reading, f" (was {before})", screen, width)


def _naming(lead: str, reading: Reading, remark: str, screen: Screen, width: int) -> str:
    return lead + screen.shorten_path(printable(reading.path or ""), width - len(lead) - len(remark)) + remark


def _board(size: tuple[int, int]) -> str:
    return "{}x{} board".format(*size)


def _listed(*counts: tuple[int, str, str]) -> str:
    return ", ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count)


def _without_details(reading: Reading) -> Reading:
    """The cells' places are most of a Reading's size, and those of the first and last are enough to group by."""
    cells = reading.seen.cells
    inner = (_bare_cell(cell.row, cell.column, cell.value, cell.doubtful) for cell in cells[1:-1])
    return replace(reading, seen=replace(reading.seen, cells=(*cells[:1], *inner, *cells[1:][-1:])), preview=None)


@lru_cache(4096)
def _bare_cell(row: int, column: int, value: int | None, doubtful: bool) -> Cell:
    return Cell(row, column, value, 0.0, (), None, doubtful)
