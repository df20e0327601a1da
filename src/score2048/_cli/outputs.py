"""Everything that a run writes: the results, the report, and remarks on standard error."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from score2048._batch.job import Result
from score2048._cli.destination import Destination, OutputFile
from score2048._cli.formats import layout_for
from score2048._cli.messages import complain, tell
from score2048._views.summary import Summary
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.text import counted

if TYPE_CHECKING:
    from score2048._record.reading import Reading


class Outputs:
    """`names` is as for `layout_for`."""

    def __init__(self, destination: Destination, names: Sequence[str] | None, report: Path | None) -> None:
        self._destination = destination
        self._layout = layout_for(destination, names)
        self._is_single = names is None
        self._report = report
        self._report_entries: list[tuple[Reading, bytes | None]] = []
        self._summary = Summary()
        self._published = 0
        self.all_ok = True

    def start(self) -> None:
        self._destination.write(self._layout.start())

    def prints(self, result: Result) -> bool:
        """Whether `add` may write to a terminal. Through a pipe it could, but not at a moment that can be known."""
        to_terminal = not self._to_file and sys.stdout.isatty()
        return to_terminal or result.reading.status == "error" or result.warning is not None

    def add(self, result: Result) -> None:
        reading = result.reading
        self._summary.add(reading)
        self.all_ok &= reading.status == "ok" and result.warning is None
        if self._report:
            self._report_entries.append((reading, result.thumbnail))
        self._write(reading)
        if result.warning:
            complain(result.warning)

    def publish(self, *, interrupted: bool = False) -> None:
        """Bring the files up to date. With no new result they stay as they are."""
        if self._count == self._published:
            return
        is_first, self._published = self._published == 0, self._count
        has_failed = interrupted or self._summary.statuses["error"] == self._count  # as with a mistyped folder
        self._destination.publish(keep_earlier=has_failed)
        if self._report:
            self._write_report(self._report, keep_earlier=has_failed and is_first)

    def finish(self, *, interrupted: bool) -> None:
        self._destination.write(self._layout.end())
        self.publish(interrupted=interrupted)
        if not self._count:
            return
        if isinstance(self._destination, OutputFile):
            for line in () if self._is_single else self._summary.lines(Screen(unicode=False), STANDARD_WIDTH):
                tell(line)
            results = counted(self._count, "result")
            tell(f"Wrote {results} to {self._destination.path} ({self._destination.format_name})")
        if self._report:
            tell(f"Wrote the report to {self._report}")

    def _write(self, reading: Reading) -> None:
        """The reason for an error reaches the user once: in the table on the screen, or else on standard error."""
        on_screen = self._destination.format_name == "table" and not self._to_file
        if reading.status == "error" and (self._is_single or not on_screen):
            complain(f"{reading.path}: {reading.message}")
            if on_screen:
                return
        self._destination.write(self._layout.add(reading))

    def _write_report(self, path: Path, *, keep_earlier: bool) -> None:
        from score2048._views.html.report import render_report

        with ExitStack() as stack:
            file = OutputFile(path, "html", stack)
            file.write(render_report(self._report_entries))
            file.publish(keep_earlier=keep_earlier)

    @property
    def _count(self) -> int:
        return self._summary.statuses.total()

    @property
    def _to_file(self) -> bool:
        return isinstance(self._destination, OutputFile)
