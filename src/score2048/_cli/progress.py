"""Progress bars on standard error, drawn by Rich below the lines that are printed while they run."""

from __future__ import annotations

import sys
import threading
from pathlib import PurePath
from typing import TYPE_CHECKING

from score2048._record.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_NAME_WIDTH = 30


class ProgressBars:
    """One bar counts the inputs, if there are several, and each long recording gets its own while it is read.

    Rich is imported only when there is a bar to draw, and a terminal.
    """

    def __init__(self, total: int, *, is_wanted: bool) -> None:
        self._total = total
        self._is_wanted = is_wanted and sys.stderr.isatty()
        self._lock = threading.Lock()  # recordings report from the threads that wait for the workers
        self._display: Progress | None = None
        self._recordings: dict[str | None, TaskID] = {}
        if self._is_wanted and total > 1:
            self._inputs = self._started().add_task("Reading", total=total, count=f"0/{total}")

    def report(self, path: str | None, share: float | None) -> None:
        """A recording is read this far, or its length is unknown."""
        with self._lock:
            if not self._is_wanted:
                return
            display = self._display or self._started()
            if path not in self._recordings:
                name = printable(PurePath(path or "").name)[:_NAME_WIDTH]
                self._recordings[path] = display.add_task(name, total=None if share is None else 1, count="")
            if share is not None:
                display.update(self._recordings[path], completed=share, count=f"{share:.0%}")

    def finish(self, path: str | None, number: int) -> None:
        """The input with this number, counted from 1, has been read."""
        with self._lock:
            if self._display and self._total > 1:
                self._display.update(self._inputs, completed=number, count=f"{number}/{self._total}")
                if path in self._recordings:
                    self._display.remove_task(self._recordings.pop(path))
        if number == self._total:
            self.close()

    def close(self) -> None:
        with self._lock:
            if self._display:
                self._display.stop()
            self._display, self._is_wanted = None, False

    def _started(self) -> Progress:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        name, count = TextColumn("{task.description}", markup=False), TextColumn("{task.fields[count]}")
        console = Console(stderr=True, soft_wrap=True)
        self._display = Progress(
            *(name, BarColumn(), count, TimeRemainingColumn(compact=True), "left"),
            console=console,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not console.is_interactive,
        )
        self._display.start()
        return self._display
