"""The lines that close a batch. Only running totals are kept, so memory does not grow with it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from score2048._output.screen import Screen
from score2048._output.text import counted, figure, printable

if TYPE_CHECKING:
    from score2048._reading import Reading

_STATUSES = ("ok", "uncertain", "no_board", "error")


class Summary:
    """The best game and the mean difference count trusted boards only."""

    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self._best: Reading | None = None
        self._compared = 0
        self._difference_sum = 0.0

    def add(self, reading: Reading) -> None:
        self.statuses[reading.status] += 1
        if reading.status != "ok":
            return
        if self._best is None or (reading.estimate or 0) > (self._best.estimate or 0):
            self._best = reading
        if reading.difference is not None:
            self._compared += 1
            self._difference_sum += reading.difference

    def lines(self, screen: Screen, width: int) -> list[str]:
        counts = (_count(status, self.statuses[status]) for status in _STATUSES if self.statuses[status])
        lines = [f"{counted(self.statuses.total(), 'image')}: {', '.join(counts)}"]
        if self._best is not None:
            lead = f"Best game: estimate {figure(self._best.estimate or 0)} in "
            lines.append(lead + screen.shorten_path(printable(self._best.path or ""), width - len(lead)))
        if self._compared:
            mean = figure(self._difference_sum / self._compared, signed=True)
            lines.append(f"Mean difference: {mean} over {counted(self._compared, 'game')}")
        return lines


def _count(status: str, count: int) -> str:
    return counted(count, status) if status == "error" else f"{count:,} {status.replace('_', ' ')}"
