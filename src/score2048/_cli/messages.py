"""Everything that is not a result goes to standard error through here, as one harmless line."""

import sys

from score2048._views.text import printable


def tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def complain(line: str) -> None:
    tell(f"score2048: {line}")
