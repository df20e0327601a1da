"""Everything that is not a result goes to standard error through here, as one harmless line."""

import sys
from contextlib import suppress
from typing import TextIO

from score2048._record.escaping import printable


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


def tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def complain(line: str) -> None:
    tell(f"score2048: {line}")
