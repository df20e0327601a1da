"""Ctrl-C, SIGTERM and the closing of the terminal, held back for the moment in which they would leave half a record."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Interrupts:
    """Takes over those signals, and raises KeyboardInterrupt for any of them."""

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
