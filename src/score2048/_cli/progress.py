"""A progress bar on standard error that stays below the lines printed while it runs."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_REDRAW_SECONDS = 0.1


class ProgressBar:
    """Does nothing, and imports nothing, unless there are several pictures and standard error is a terminal."""

    def __init__(self, total: int) -> None:
        self._bar = None
        self._redraw_at = 0.0
        if total < 2 or not sys.stderr.isatty():
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        console = Console(stderr=True)
        if console.is_interactive:
            columns = ("Reading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(compact=True), "left")
            self._bar = Progress(
                *columns,
                console=console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._task = self._bar.add_task("", total=total)

    def __enter__(self) -> ProgressBar:
        if self._bar is not None:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    @contextmanager
    def step(self, *, prints: bool) -> Iterator[None]:
        """Count one picture. If the block `prints` to the terminal, the bar makes way and is drawn again below."""
        if self._bar is None:
            yield
            return
        from rich.control import Control
        from rich.segment import ControlType

        if prints:
            self._bar.console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
        yield
        self._bar.advance(self._task)
        if prints or monotonic() >= self._redraw_at:
            self._bar.refresh()
            self._redraw_at = monotonic() + _REDRAW_SECONDS
