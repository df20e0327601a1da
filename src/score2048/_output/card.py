"""The view of a single reading: the board, the estimate next to the in-game score, and what the gap means."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from score2048._output.board import draw_board
from score2048._output.records import Layout
from score2048._output.screen import Screen
from score2048._output.text import figure, printable

if TYPE_CHECKING:
    from score2048._reading import Reading

_MARGIN = "  "
_TEXT_WIDTH = 72  # longer lines are hard to read, however wide the terminal


class Card(Layout):
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._room = max(screen.width - 2 * len(_MARGIN), 20)

    def add(self, reading: Reading) -> str:
        name = printable(reading.path or "")
        if reading.status in ("error", "no_board"):
            label = reading.status.replace("_", " ")
            return f"{name}: {label}: {printable(reading.message or '')}\n"
        parts = (
            [self._screen.paint(name, "dim")] if name else [],
            self._board(reading),
            self._figures(reading),
            self._meaning(reading),
            self._remark(reading),
        )
        lines = [line for part in parts if part for line in ("", *(_MARGIN + line for line in part))]
        return "\n".join(lines) + "\n\n"

    def _board(self, reading: Reading) -> list[str]:
        return draw_board(reading.cells, self._screen, self._room) if reading.cells else []

    def _figures(self, reading: Reading) -> list[str]:
        columns = _columns(reading)
        widths = [max(map(len, column)) + 4 for column in columns]
        labels, values = ("".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns, strict=True))
        return [self._screen.paint(labels, "dim"), self._screen.paint(values, "bold")]

    def _meaning(self, reading: Reading) -> list[str]:
        if reading.explanation and reading.verdict is None:  # with no score to judge, the sentence gives the range
            return self._wrapped(reading.explanation)
        return self._wrapped(_likely_range(reading)) + self._wrapped(reading.explanation)

    def _remark(self, reading: Reading) -> list[str]:
        if reading.status == "uncertain":
            return [self._screen.paint(line, "yellow") for line in self._wrapped(f"Uncertain: {reading.message}")]
        note = reading.message and f"Note: {reading.message}"
        return [self._screen.paint(line, "dim") for line in self._wrapped(note)]

    def _wrapped(self, text: str | None) -> list[str]:
        return textwrap.wrap(printable(text or ""), min(self._room, _TEXT_WIDTH), break_on_hyphens=False)


def _columns(reading: Reading) -> list[tuple[str, str]]:
    estimate = "unknown" if reading.estimate is None else figure(reading.estimate)
    columns = [("Estimate (provisional)" if reading.provisional else "Estimate", estimate)]
    about = "about " if reading.in_game_rounded else ""
    if reading.in_game is not None:
        columns.append(("In-game score", about + figure(reading.in_game)))
    elif reading.path is not None:
        columns.append(("In-game score", "not found"))
    if reading.difference is not None:
        columns.append(("Difference", about + figure(reading.difference, signed=True)))
    return columns


def _likely_range(reading: Reading) -> str | None:
    likely = reading.likely
    if likely is None:
        return None
    if likely.low == likely.high:
        return f"Likely score {figure(likely.low)}."
    return f"Likely score {figure(likely.score)} (95% range {figure(likely.low)} to {figure(likely.high)})."
