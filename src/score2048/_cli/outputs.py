"""Everything that a run writes: the results, the report, and remarks on standard error."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from math import inf
from pathlib import Path

from score2048._batch.job import Result
from score2048._cli.destination import Destination, OutputFile
from score2048._cli.messages import complain, tell
from score2048._record.reading import Reading
from score2048._record.serialisation import Layout
from score2048._views.summary import Summary
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.text import counted


def _seconds_since_epoch(reading: Reading) -> float | None:
    """A time with no offset is taken as this computer's local time."""
    try:
        return datetime.fromisoformat(reading.taken_at or "").timestamp()
    except (ValueError, OverflowError, OSError):  # there is no date, or it is beyond the system's calendar
        return None


SORT_KEYS: dict[str, Callable[[Reading], float | None]] = {
    "estimate": lambda reading: reading.estimate,
    "in-game": lambda reading: reading.in_game,
    "date": _seconds_since_epoch,
}


@dataclass(frozen=True, slots=True)
class Selection:
    """Which results are written, and in what order. `sort` names one of SORT_KEYS."""

    games_only: bool
    sort: str | None


class Outputs:
    """`is_single` is for one picture, which gets a card instead of a table and a summary."""

    def __init__(
        self, destination: Destination, layout: Layout, report: Path | None, selection: Selection, *, is_single: bool
    ) -> None:
        self._destination = destination
        self._layout = layout
        self._report = report
        self._selection = selection
        self._is_single = is_single
        self._unsorted: list[Result] = []
        self._report_entries: list[tuple[Reading, bytes | None]] = []
        self._summary = Summary()
        self._added = self._left_out = self._published = 0
        self.all_ok = True

    def start(self) -> None:
        self._destination.write(self._layout.start())

    def add(self, result: Result) -> None:
        self._added += 1
        if self._selection.games_only and result.reading.status == "no_board":
            self._left_out += 1
            return
        self.all_ok &= result.reading.status == "ok" and result.warning is None
        if self._selection.sort:
            self._unsorted.append(result)
        else:
            self._write(result)
        if result.warning:
            complain(result.warning)

    def publish(self, *, interrupted: bool = False, unread: int = 0) -> None:
        """Bring the files up to date. With no new result they stay as they are."""
        if self._added == self._published:
            return
        is_first, self._published = self._published == 0, self._added
        has_failed = interrupted or self._summary.statuses["error"] == self._added  # as with a mistyped folder
        self._destination.publish(keep_earlier=has_failed)
        if self._report:
            from score2048._views.html.report import render_report

            with closing(OutputFile(self._report, "html")) as file:
                file.write(render_report(self._report_entries, unread=unread))
                file.publish(keep_earlier=has_failed and is_first)
            self._report = file.path

    def finish(self, *, interrupted: bool, expected: int) -> None:
        """`expected` is how many results a whole run would have added, or 0 if that is not known."""
        for result in self._sorted():
            self._write(result)
        self._destination.write(self._layout.end())
        self.publish(interrupted=interrupted, unread=max(expected - self._added, 0))
        if self._left_out:
            tell(f"Left out {counted(self._left_out, 'picture')} with no board")
        if self._added and isinstance(self._destination, OutputFile):
            for line in () if self._is_single else self._summary.lines(Screen(unicode=False), STANDARD_WIDTH):
                tell(line)
            results = counted(self._added - self._left_out, "result")
            tell(f"Wrote {results} to {self._destination.path} ({self._destination.format_name})")
        if self._added and self._report:
            tell(f"Wrote the report to {self._report}")

    def _sorted(self) -> list[Result]:
        """The highest or newest comes first, and results with no such figure come last. Ties keep their order."""

        def rank(result: Result) -> float:
            value = SORT_KEYS[str(self._selection.sort)](result.reading)
            return inf if value is None else -value

        return sorted(self._unsorted, key=rank)

    def _write(self, result: Result) -> None:
        """The reason for an error reaches the user once: in the table on the screen, or else on standard error."""
        reading = result.reading
        self._summary.add(reading)
        if self._report:
            self._report_entries.append((reading, result.preview))
        on_screen = self._destination.format_name == "table" and not isinstance(self._destination, OutputFile)
        if reading.status == "error" and (self._is_single or not on_screen):
            complain(f"{reading.path}: {reading.message}")
            if on_screen:
                return
        self._destination.write(self._layout.add(reading))
