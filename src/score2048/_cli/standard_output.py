"""Results on standard output."""

from __future__ import annotations

import io
import os
import stat
import sys

from score2048._cli.drafts import writing
from score2048._views.terminal.screen import Screen


class StandardOutput:
    def __init__(self, format_name: str) -> None:
        self.format_name = format_name
        self.screen = Screen.of(sys.stdout) if format_name == "table" else Screen()
        self.is_new_file = _is_empty_file(sys.stdout.fileno())
        self._is_terminal = sys.stdout.isatty()
        self.prints_data = format_name != "table" and self._is_terminal
        if format_name != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # data is the same bytes on every system

    def write(self, text: str) -> None:
        with writing("the results"):
            try:
                sys.stdout.write(text)
                sys.stdout.flush()
            except OSError:
                # Later writes, and Python's flush at exit, would only repeat the failure.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                if not self._is_terminal:  # a terminal fails when it is closed, and the report must still be written
                    raise

    def publish(self, *, keep_earlier: bool = False) -> None:
        """What was written is out already."""

    def close(self) -> None:
        """The stream stays open until exit."""


def _is_empty_file(descriptor: int) -> bool:
    status = os.fstat(descriptor)
    return stat.S_ISREG(status.st_mode) and status.st_size == 0
