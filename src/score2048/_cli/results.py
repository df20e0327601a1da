"""Writing results: in which format, the report, and the closing remarks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from score2048 import Reading, games
from score2048._cli.console import complain, tell
from score2048._cli.output_files import Destination, OutputFile, write_page
from score2048._cli.report_previews import ReportPreviews
from score2048._cli.request import Request
from score2048._views.formats import Csv, JsonArray, JsonLines, Layout
from score2048._views.selection import Earlier, in_order, top_of
from score2048._views.terminal.card import Card
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.terminal.summary import Summary
from score2048._views.text import counted

if TYPE_CHECKING:
    from score2048 import Collection

_FEW_NAMES = 10  # up to so many pictures that are named are all shown; more come from a wildcard, and are as a folder


def layout_for(
    destination: Destination,
    names: Sequence[str] | None,
    *,
    fold: bool = False,
    summary: Summary | None = None,
    is_old: Callable[[Reading], bool] | None = None,
) -> Layout:
    """`names` are the files of a batch, as far as they are known, or None for a single picture or board.

    With `fold`, a table gives the pictures with no sign of a game one count instead of a row each. So it does with
    each row that `is_old`.
    """
    match destination.format_name:
        case "json":
            return JsonArray()
        case "jsonl":
            return JsonLines()
        case "csv":
            return Csv(marked=destination.is_new_file)
    if names is None:
        return Card(destination.screen)
    from score2048._views.terminal.table import Table

    return Table(destination.screen, names, fold=fold, summary=summary, is_old=is_old)


class Results:
    """`names` and `fold` are as for `layout_for`.

    `collection` is the one that the results are being read into, which has the last word on their games.
    """

    def __init__(
        self,
        request: Request,
        destination: Destination,
        names: Sequence[str] | None,
        *,
        fold: bool,
        collection: Collection | None = None,
    ) -> None:
        self._request, self._report = request, request.report
        self._destination = destination
        self._summary = Summary()
        is_table, is_file = destination.format_name == "table", isinstance(destination, OutputFile)
        self._is_summarised = bool(request.report or is_table or is_file)
        self._is_single = names is None
        self._is_on_screen = is_table and not is_file
        self._earlier = Earlier.of(collection) if collection and names is not None and self._is_summarised else None
        shows_only_news = self._is_on_screen and not request.top and (fold or len(names or ()) > _FEW_NAMES)
        is_old = self._earlier.holds if self._earlier and shows_only_news else None
        self._layout = layout_for(destination, names, fold=fold, summary=self._summary, is_old=is_old)
        self._by_game = request.by_game or bool(request.top)
        self._collection = collection
        self._held: list[Reading] = []  # until they can be sorted or grouped
        self._previews = ReportPreviews()
        self._added = self._left_out = self._removed = self._written = self._published = 0
        self.all_ok = True

    def start(self) -> None:
        self._destination.write(self._layout.start())

    def add(self, reading: Reading) -> None:
        self._added += 1
        if self._request.games_only and reading.status == "no_board":
            self._left_out += 1
            return
        self.all_ok &= reading.status == "ok"
        reading = self._previews.take(reading)
        if self._request.sort or self._by_game:
            self._held.append(reading)
        else:
            self._count(reading)
            self._write(reading)

    def skip_removed(self) -> None:
        self._added += 1
        self._removed += 1

    def close(self) -> None:
        self._previews.close()

    def publish(self, *, interrupted: bool = False, unread: int = 0) -> None:
        """Bring the files up to date. With no new result they stay as they are."""
        if self._added == self._published:
            return
        is_first, self._published = self._published == 0, self._added
        has_failed = interrupted or self._summary.statuses["error"] == self._added  # as with a mistyped folder
        self._destination.publish(keep_earlier=has_failed)
        if self._report:
            from score2048._views.html.report import report_pieces

            readings = self._placed(self._summary.readings)
            pieces = report_pieces(readings, folders=self._request.paths, unread=unread, preview_of=self._previews.get)
            self._report = write_page(self._report, "report", pieces, keep_earlier=has_failed and is_first)

    def finish(self, *, interrupted: bool, expected: int) -> None:
        """`expected` is how many results a whole run would have added, or 0 if that is not known."""
        self._held, self._summary.readings = self._placed(self._held), self._placed(self._summary.readings)
        for reading in in_order(self._held, self._request.sort):
            self._count(reading)
        for reading in in_order(self._for_each_game() if self._by_game else self._held, self._request.sort):
            self._write(reading)
        if self._collection and self._earlier:
            self._summary.collected = self._collection.games()
            self._summary.news = self._earlier.news_among(self._summary.collected)
        self._destination.write(self._layout.end())
        self.publish(interrupted=interrupted, unread=max(expected - self._added, 0))
        if self._left_out:
            tell(f"Left out {counted(self._left_out, 'picture')} with no board")
        if self._removed:
            tell(f"Left out {counted(self._removed, 'picture')} of removed games; --removed lists those")
        if self._added and isinstance(self._destination, OutputFile):
            for line in () if self._is_single else self._summary.lines(Screen(unicode=False), STANDARD_WIDTH):
                tell(line)
            results = counted(self._written, "game" if self._by_game else "result")
            tell(f"Wrote {results} to {self._destination.path} ({self._destination.format_name})")
        if self._added and self._report:
            tell(f"Wrote the report to {self._report}")

    def _for_each_game(self) -> list[Reading]:
        found, remark = games(self._held), None
        if self._request.top:
            found, remark = top_of(found, self._request.top)
        if remark:
            tell(remark)
        return [game.as_reading() for game in found]

    def _placed(self, readings: list[Reading]) -> list[Reading]:
        if not self._collection:
            return readings
        return [reading for reading in map(self._collection.placed, readings) if not reading.removed]

    def _count(self, reading: Reading) -> None:
        if self._is_summarised:
            self._summary.add(reading)
        if self._by_game and not reading.cells and (self._is_single or not reading.shows_no_game):
            complain(f"{reading.path}: {reading.message}")  # it gets no record, and may have been a game

    def _write(self, reading: Reading) -> None:
        """The reason for an error reaches the user once: in the table on the screen, or else on standard error."""
        if reading.status == "error" and (self._is_single or not self._is_on_screen):
            complain(f"{reading.path}: {reading.message}")
            if self._is_on_screen:
                return
        self._destination.write(self._layout.add(reading))
        self._written += 1
