"""What passes between the command and its user besides results: messages, progress bars and Ctrl-C."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import TYPE_CHECKING, TextIO

from score2048._views.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_NAME_WIDTH = 30


def tell(line: str) -> None:
    """Everything that is not a result goes to standard error through here, as one harmless line."""
    print(printable(line), file=sys.stderr, flush=True)


def complain(line: str) -> None:
    tell(f"score2048: {line}")


class Unfailing:
    """Wraps standard error, so that a full disk or a closed terminal loses the remarks but not the results."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)


class Interrupts:
    """Raises KeyboardInterrupt for Ctrl-C, SIGTERM or the closing of the terminal, but never in mid-record."""

    def __init__(self) -> None:
        self._received = False
        self._holding = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._receive)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup has it ignored
            signal.signal(signal.SIGHUP, self._hang_up)

    def check(self) -> None:
        """Raise an interrupt that a library swallowed, as NumPy does by turning it into an ImportError."""
        if self._received:
            raise KeyboardInterrupt

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds one interrupt until the block ends. A second gets through, in case it is stuck on a full pipe."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
        self.check()

    def _hang_up(self, number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # both the terminal and its shell send one
        self._receive()

    def _receive(self, *_: object) -> None:
        was_holding, self._holding, self._received = self._holding, False, True
        if not was_holding:
            raise KeyboardInterrupt


class ProgressBars:
    """One bar counts the inputs, if there are several, and each long recording gets its own while it is read.

    Rich is imported only when there is a bar to draw, and a terminal.
    """

    def __init__(self, total: int, *, is_wanted: bool) -> None:
        self._total = total
        self._is_wanted = is_wanted and sys.stderr.isatty()
        self._display: Progress | None = None
        self._recordings: dict[str | None, TaskID] = {}
        if self._is_wanted and total > 1:
            self._inputs = self._started().add_task("Reading", total=total, count=f"0/{total}")

    def report(self, path: str | None, share: float | None) -> None:
        """A recording is read this far, or its length is unknown."""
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
        if self._display and self._total > 1:
            self._display.update(self._inputs, completed=number, count=f"{number}/{self._total}")
            if path in self._recordings:
                self._display.remove_task(self._recordings.pop(path))
        if number == self._total:
            self.close()

    def close(self) -> None:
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
