"""What a batch comes to. Only running totals are kept, so memory does not grow with it."""

from __future__ import annotations

from collections import Counter
from typing import get_args

from score2048._record.reading import Reading, Status
from score2048._views.terminal.screen import Screen
from score2048._views.text import counted, figure, printable


class Summary:
    """The best game and the mean difference count trusted boards only, and the mean no impossible score."""

    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.best: Reading | None = None
        self.compared = 0
        self._difference_sum = 0.0

    def add(self, reading: Reading) -> None:
        self.statuses[reading.status] += 1
        if reading.status != "ok":
            return
        if self.best is None or (reading.estimate or 0) > (self.best.estimate or 0):
            self.best = reading
        if reading.difference is not None and reading.verdict != "impossible":
            self.compared += 1
            self._difference_sum += reading.difference

    @property
    def mean_difference(self) -> float | None:
        return self._difference_sum / self.compared if self.compared else None

    def lines(self, screen: Screen, width: int) -> list[str]:
        counts = (_count(status, self.statuses[status]) for status in get_args(Status) if self.statuses[status])
        lines = [f"{counted(self.statuses.total(), 'image')}: {', '.join(counts)}"]
        if self.best is not None:
            lead = f"Best game: estimate {figure(self.best.estimate or 0)} in "
            lines.append(lead + screen.shorten_path(printable(self.best.path or ""), width - len(lead)))
        if self.mean_difference is not None:
            mean = figure(self.mean_difference, signed=True)
            lines.append(f"Mean difference: {mean} over {counted(self.compared, 'game')}")
        return lines


def _count(status: str, count: int) -> str:
    return counted(count, status) if status == "error" else f"{count:,} {status.replace('_', ' ')}"
