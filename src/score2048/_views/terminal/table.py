"""The view of a batch: a row an image. Columns have fixed widths, so each row is printed as soon as it is known."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from rich.cells import cell_len

from score2048._record.reading import Reading, top_tile
from score2048._record.serialisation import Layout
from score2048._views.summary import Summary
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.text import figure, printable

_FIGURE_WIDTHS = {"Top tile": 8, "Estimate": 11, "In-game": 9, "Difference": 11}
_VERDICT_WIDTH = len("impossible")
_DETAILS_WIDTH = sum(width + 1 for width in _FIGURE_WIDTHS.values()) + 1 + _VERDICT_WIDTH
_STYLES = {"typical": "green", "unusual": "cyan", "impossible": "magenta", "uncertain": "yellow"}
_INEXACT = "~"


class Table(Layout):
    """80 columns wide; in a wider terminal, long names get the extra room."""

    def __init__(self, screen: Screen, names: Iterable[str] = ()) -> None:
        self._screen = screen
        longest = max((cell_len(printable(name)) for name in names), default=0)
        self._width = max(STANDARD_WIDTH, min(screen.width, longest + 1 + _DETAILS_WIDTH))
        self._summary = Summary()
        self._any_inexact = False

    def start(self) -> str:
        return self._screen.paint(self._lead("File", _FIGURE_WIDTHS) + "  Verdict", "bold") + "\n"

    def add(self, reading: Reading) -> str:
        self._summary.add(reading)
        name = printable(reading.path or "")
        if reading.status in ("error", "no_board"):
            return self._reason(name, reading)
        figures = _figures(reading)
        self._any_inexact |= any(text.startswith(_INEXACT) for text in figures)
        verdict = reading.status if reading.status == "uncertain" else reading.verdict or "-"
        row = f"{self._lead(name, figures)}  {self._screen.paint(verdict, _STYLES.get(verdict, ''))}\n"
        return row + self._note(reading)

    def end(self) -> str:
        if not self._summary.statuses:
            return ""
        lines = self._summary.lines(self._screen, self._width)
        if self._any_inexact:
            lines.append(self._screen.paint(f"{_INEXACT} provisional, or rounded by the game", "dim"))
        return "\n" + "\n".join(lines) + "\n"

    def _lead(self, name: str, figures: Iterable[str]) -> str:
        """The row up to the verdict. A figure too long for its column takes the room from the name."""
        right = "".join(" " + text.rjust(width) for text, width in zip(figures, _FIGURE_WIDTHS.values(), strict=True))
        return self._padded(name, self._width - len(right) - 2 - _VERDICT_WIDTH) + right

    def _reason(self, name: str, reading: Reading) -> str:
        """Most of a phone's pictures have no board, so that row is quiet and short. An error is given whole."""
        label, reason = reading.status.replace("_", " "), printable(reading.message or "")
        text = f"{label}: {reason}"
        lead = self._padded(name, self._width - _DETAILS_WIDTH - 1) + " "
        if reading.status == "no_board":
            short = textwrap.shorten(text, _DETAILS_WIDTH, placeholder=self._screen.ellipsis)
            return self._screen.paint(lead + short, "dim") + "\n"
        lines = (self._screen.paint(line, "red") for line in textwrap.wrap(text, _DETAILS_WIDTH))
        return lead + ("\n" + " " * cell_len(lead)).join(lines) + "\n"

    def _note(self, reading: Reading) -> str:
        """What the row cannot show: why a board is doubted, or that it is one of several."""
        if not reading.message:
            return ""
        indent = " " * (self._width - _DETAILS_WIDTH)
        lines = textwrap.wrap(f"note: {printable(reading.message)}", _DETAILS_WIDTH)
        return "".join(indent + self._screen.paint(line, "dim") + "\n" for line in lines)

    def _padded(self, name: str, width: int) -> str:
        name = self._screen.shorten_path(name, width)
        return name + " " * (width - cell_len(name))


def _figures(reading: Reading) -> list[str]:
    def shown(number: float | None, inexact: bool, *, signed: bool = False) -> str:
        return "-" if number is None else _INEXACT * inexact + figure(number, signed=signed)

    rounded = bool(reading.in_game_rounded)
    return [
        str(top_tile(reading) or "-"),
        shown(reading.estimate, reading.provisional),
        shown(reading.in_game, rounded),
        shown(reading.difference, reading.provisional or rounded, signed=True),
    ]
