"""The view of a batch: a row for each image. Columns have fixed widths, so a row is printed as soon as it is known."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rich.cells import cell_len

from score2048._record.escaping import printable
from score2048._record.reading import Reading
from score2048._views.answers import answer_of
from score2048._views.formats import Layout
from score2048._views.terminal.card import ANSWER_STYLES
from score2048._views.terminal.screen import STANDARD_WIDTH, Screen
from score2048._views.terminal.summary import Summary
from score2048._views.text import counted, day, figure, score_figure, timeline_counts, wrapped

_COLUMN_WIDTHS = {"Date": 10, "Top tile": 8, "Estimate": 10, "In-game": 9}
_ANSWER_WIDTH = len("does not match")
_DETAILS_WIDTH = sum(width + 1 for width in _COLUMN_WIDTHS.values()) + 1 + _ANSWER_WIDTH
_INEXACT = "~"


class Table(Layout):
    """80 columns wide. In a wider terminal, long names and reasons get the extra room.

    With `fold`, the pictures with no sign of a game get one count instead of a row each. A `summary` that is
    given is the caller's to fill, since the rows may be games and not pictures. A row that `is_old` is only counted.
    """

    def __init__(
        self,
        screen: Screen,
        names: Iterable[str] = (),
        *,
        fold: bool = False,
        summary: Summary | None = None,
        is_old: Callable[[Reading], bool] | None = None,
    ) -> None:
        self._screen = screen
        self._fold = fold
        longest = max((cell_len(printable(name)) for name in names), default=0)
        self._width = max(STANDARD_WIDTH, min(screen.width, longest + 1 + _DETAILS_WIDTH))
        self._indent = self._width - _DETAILS_WIDTH
        self._text_width = max(self._width, screen.width) - self._indent
        self._summary, self._fills_summary = summary or Summary(), summary is None
        self._any_inexact = False
        self._is_old, self._old = is_old, 0
        self._late_header = ""

    def start(self) -> str:
        """If there may be nothing new, the header waits for the first row."""
        header = self._screen.paint(self._lead("File", _COLUMN_WIDTHS) + "  Score", "bold") + "\n"
        header, self._late_header = ("", header) if self._is_old else (header, "")
        return header

    def add(self, reading: Reading) -> str:
        if self._fills_summary:
            self._summary.add(reading)
        if self._fold and reading.shows_no_game:
            return ""
        if self._is_old and self._is_old(reading):
            self._old += 1
            return ""
        header, self._late_header = self._late_header, ""
        return header + self._row(reading)

    def _row(self, reading: Reading) -> str:
        name = printable(reading.path or "")
        if not reading.cells:
            reason = f"{reading.status.replace('_', ' ')}: {reading.message or ''}"
            return self._remark(reason, "red" if reading.status == "error" else "dim", name)
        columns = _columns(reading)
        self._any_inexact |= any(text.startswith(_INEXACT) for text in columns)
        return f"{self._lead(name, columns)}  {self._answer(reading)}\n{self._notes(reading)}"

    def end(self) -> str:
        if not self._summary.readings:
            return ""
        footnotes = []
        if self._old:
            footnotes.append(f"Not listed: {self._old:,} already in the collection (give no PATH to list it all)")
        if self._fold and self._summary.no_game:
            footnotes.append(f"Not listed: {counted(self._summary.no_game, 'picture')} with no sign of a game")
        if self._any_inexact:
            footnotes.append(f"{_INEXACT} provisional, or rounded by the game")
        lines = [self._screen.paint(line, "dim") for line in footnotes]
        return "\n".join([*lines, "", *self._summary.lines(self._screen, self._indent + self._text_width), ""])

    def _lead(self, name: str, columns: Iterable[str]) -> str:
        """The row up to the answer. A figure too long for its column takes the room from the name."""
        right = "".join(" " + text.rjust(width) for text, width in zip(columns, _COLUMN_WIDTHS.values(), strict=True))
        return self._padded(name, self._width - len(right) - 2 - _ANSWER_WIDTH) + right

    def _answer(self, reading: Reading) -> str:
        if answer := answer_of(reading):
            return self._screen.paint(answer.label, ANSWER_STYLES[answer.kind])
        return self._screen.paint("uncertain", "yellow") if reading.status == "uncertain" else "-"

    def _notes(self, reading: Reading) -> str:
        """What the row cannot show, such as why a board is doubted."""
        notes = [reading.message and f"note: {reading.message}"]
        if reading.pictures and reading.board:
            size = len(reading.board), len(reading.board[0])
            facts = (
                "still in play" * (reading.finished is False),
                "{}x{} board".format(*size) * (size != (4, 4)),
                counted(len(reading.pictures), "picture") * (len(reading.pictures) > 1),
            )
            notes.insert(0, ", ".join(filter(None, facts)))
        if reading.claim:
            notes.append(f"claimed score: {score_figure(reading.claim)}")
        if reading.timeline:
            notes.append(f"recording: {timeline_counts(reading.timeline)}")
        if reading.duplicate_of is not None:
            room = self._text_width - len("copy of ")
            notes.append(f"copy of {self._screen.shorten_path(printable(reading.duplicate_of), room)}")
        return "".join(self._remark(note, "dim") for note in notes if note)

    def _remark(self, text: str, style: str, name: str = "") -> str:
        """The whole text in place of the figures, on as many lines as it needs."""
        lines = (self._screen.paint(line, style) for line in wrapped(text, self._text_width))
        return self._padded(name, self._indent - 1) + " " + ("\n" + " " * self._indent).join(lines) + "\n"

    def _padded(self, name: str, width: int) -> str:
        name = self._screen.shorten_path(name, width)
        return name + " " * (width - cell_len(name))


def _columns(reading: Reading) -> list[str]:
    def shown(text: str | None, *, inexact: bool) -> str:
        return "-" if text is None else _INEXACT * inexact + text

    is_uncertain, score = reading.status == "uncertain", reading.shown.score
    return [
        day(reading.taken_at) if reading.taken_at else "-",
        shown(None if reading.top_tile is None else str(reading.top_tile), inexact=is_uncertain),
        shown(None if reading.estimate is None else figure(reading.estimate), inexact=is_uncertain),
        shown(figure(score.value) if score else None, inexact=bool(score and score.step > 1)),
    ]
