"""A reading in a sentence or two, fit to send in a chat. It names no file, since a path may be private."""

from __future__ import annotations

from typing import TYPE_CHECKING

from score2048._record.escaping import printable
from score2048._record.message import about_claim, about_doubts

if TYPE_CHECKING:
    from score2048._record.reading import Reading


def reply(reading: Reading) -> str:
    if reading.status == "error":
        return sentence(f"the file could not be read: {reading.message}")
    if reading.status == "no_board":
        return sentence(f"no board was read: {reading.message}")
    if reading.status == "uncertain":
        doubts = about_doubts(reading.shown, briefly=True)
        return f"{_figures(reading)} {sentence(f'the board is uncertain: {doubts}')}"
    parts = (about_claim(reading.claim, reading.shown.score), reading.explanation or reading.short_message)
    return " ".join([_figures(reading), *map(sentence, filter(None, parts))])


def _figures(reading: Reading) -> str:
    estimate = "no estimate" if reading.estimate is None else f"estimate {reading.estimate:z,.1f}"
    if reading.in_game is None:
        return sentence(f"{estimate}, no in-game score")
    name = "claimed score" if reading.claim else "in-game score"
    return sentence(f"{estimate}, {name} {'about ' * bool(reading.in_game_rounded)}{reading.in_game:,}")


def sentence(message: str) -> str:
    """Messages are written to follow a file name and a colon. This makes one stand alone."""
    text = printable(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
