"""What a batch comes to: its games, and the best of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from score2048._games.grouping import Game, games
from score2048._games.ranking import PLACES, Ranking, rankings
from score2048._record.escaping import printable
from score2048._record.observation import Cell
from score2048._record.reading import Reading
from score2048._views.answers import answer_of
from score2048._views.terminal.screen import Screen
from score2048._views.text import counted, figure, wrapped

_RANKS = ("Best game", "2nd best", "3rd best")


class Summary:
    """`readings` keeps of each one only what the summary and the report need."""

    def __init__(self) -> None:
        self.readings: list[Reading] = []
        self.statuses: Counter[str] = Counter()
        self.no_game = 0

    def add(self, reading: Reading) -> None:
        self.readings.append(_without_details(reading))
        self.statuses[reading.status] += 1
        self.no_game += reading.shows_no_game

    def lines(self, screen: Screen, width: int) -> list[str]:
        found = games(self.readings)
        lines = [*wrapped(self._counts(found), width), *wrapped(_answer_counts(found), width)]
        for ranking in (by_size := rankings(found)):
            if len(by_size) > 1:
                lines.append("{}x{} board: ".format(*ranking.size) + counted(len(ranking.games), "game"))
            for lead, game, remark in _places(ranking):
                lead = "  " * (len(by_size) > 1) + lead
                path = screen.shorten_path(printable(game.reading.path or ""), width - len(lead) - len(remark))
                lines.append(lead + path + remark)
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


def _places(ranking: Ranking) -> Iterator[tuple[str, Game, str]]:
    """Each game to name, with the words before and after its path."""
    for rank, game in zip(_RANKS, ranking.best, strict=False):
        remark = "" if game.finished else " (in play)"
        yield f"{rank + ':':10} estimate {figure(game.reading.estimate or 0)} in ", game, remark
    named, more = ranking.rivals[:PLACES], len(ranking.rivals) - PLACES
    for game in named:
        remark = f" and {more:,} more" if more > 0 and game is named[-1] else ""
        yield "Uncertain, and may beat the best: ", game, remark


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
