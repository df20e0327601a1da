"""The view of a single reading: the board, the estimate next to the in-game score, and whether the score fits."""

from __future__ import annotations

from itertools import zip_longest

from score2048._games.recordings import results_in
from score2048._record.escaping import printable
from score2048._record.reading import Reading
from score2048._views.answers import AnswerKind, answer_of, estimate_note, result_of
from score2048._views.formats import Layout
from score2048._views.terminal.grid_lines import draw_board
from score2048._views.terminal.screen import Screen
from score2048._views.text import day_and_time, figure, score_figure, timeline_counts, wrapped

ANSWER_STYLES: dict[AnswerKind, str] = {"fits": "green", "other-rules": "cyan", "mismatch": "magenta"}
_MARGIN = "  "
_GUTTER = "   "
_WIDEST_TEXT = 72  # longer lines are hard to read, however wide the terminal
_NARROWEST_TEXT = 30


class Card(Layout):
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._room = max(screen.width - len(_MARGIN) - 1, _NARROWEST_TEXT)

    def add(self, reading: Reading) -> str:
        name = printable(reading.path or "")
        if reading.status in ("error", "no_board"):
            return f"{name}: {reading.status.replace('_', ' ')}: {printable(reading.message or '')}\n"
        heading = [name, reading.taken_at and f"Taken {day_and_time(reading.taken_at)}"]
        lines = _spaced([self._screen.paint(line, "dim") for line in heading if line], self._body(reading))
        return "\n" + "".join((_MARGIN + line).rstrip() + "\n" for line in lines) + "\n"

    def _body(self, reading: Reading) -> list[str]:
        """A board in colour is tall, so the text goes beside it where there is room, and all fits in 24 lines."""
        board = draw_board(reading.cells, self._screen, self._room)
        beside = self._room - board.width - len(_GUTTER)
        if not self._screen.has_palette or beside < _NARROWEST_TEXT:
            return _spaced(board.lines, self._text(reading, self._room))
        pairs = zip_longest(board.lines, ["", *self._text(reading, beside)])
        return [(left or " " * board.width) + _GUTTER + (right or "") for left, right in pairs]

    def _text(self, reading: Reading, room: int) -> list[str]:
        def paragraph(text: str | None, style: str = "") -> list[str]:
            return [self._screen.paint(line, style) for line in wrapped(text or "", min(room, _WIDEST_TEXT))]

        answer = answer_of(reading)
        label, style = ("Uncertain", "yellow") if reading.status == "uncertain" else ("Note", "dim")
        return _spaced(
            self._figures(reading),
            paragraph(reading.explanation, f"bold {ANSWER_STYLES[answer.kind]}" if answer else ""),
            paragraph(estimate_note(reading), "dim"),
            [line for text in _about_recording(reading) for line in paragraph(text)],
            paragraph(reading.message and f"{label}: {reading.message}.", style),
        )

    def _figures(self, reading: Reading) -> list[str]:
        rows = _figure_rows(reading)
        label_width, value_width = (max(map(len, column)) for column in zip(*rows, strict=True))
        return [
            f"{label.ljust(label_width)}  {self._screen.paint(value.rjust(value_width), 'bold')}"
            for label, value in rows
        ]


def _spaced(*paragraphs: list[str]) -> list[str]:
    return [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)][1:]


def _about_recording(reading: Reading) -> list[str]:
    if not reading.timeline:
        return []
    lines, results = [f"The recording shows {timeline_counts(reading.timeline)}."], results_in(reading)
    if len(results) > 1 and reading.pictures is None:  # with --by-game, each has a card of its own
        lines += (f"Game {number}: {result_of(result)}" for number, result in enumerate(results, 1))
    return lines


def _figure_rows(reading: Reading) -> list[tuple[str, str]]:
    estimate = "unknown" if reading.estimate is None else figure(reading.estimate)
    rows = [("Estimate (provisional)" if reading.provisional else "Estimate", estimate)]
    if reading.claim:
        rows.append(("Claimed score", score_figure(reading.claim)))
    if reading.shown.score:
        rows.append(("In-game score", score_figure(reading.shown.score)))
    elif reading.path is not None:
        rows.append(("In-game score", "not found"))
    return rows
