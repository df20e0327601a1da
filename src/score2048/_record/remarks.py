"""What the reader has to say about a picture. It is kept as a code, and put into words only when it is shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

_Wordings: TypeAlias = dict[str, str | Callable[..., str]]

# The last code in each table quotes an older record, which has only the sentence.
_NO_GAME: _Wordings = {
    "no-grid": "no grid of tiles was found",
    "other-numbers": "a grid of {}×{} was found, but not all its numbers are 2048 tiles".format,
    "other-size": "a grid of {}×{} was found, but a board has {} to {} rows and columns".format,
    "no-game": str,
}
_DOUBTS: _Wordings = {
    "touches-edge": "the board touches the picture's edge, so it may be cut off",
    "unclear-edge": "the board's edge cannot be seen clearly, so it may be larger or smaller",
    "mid-move": "the picture seems to have been taken in the middle of a move",
    "repeated-row": "a row appears twice, as it can in a scrolling capture",
    "larger-board": "the picture has a larger board that is not whole, so a smaller one was read",
    "cut-short": lambda end: f"the recording cannot be decoded after {clock(end)}, so it may be truncated or damaged",
    "unread-later": lambda seconds: f"the board at {clock(seconds)} cannot be read, so the game may have gone on",
    "unsettled": "the positions before this one do not confirm it, so it may be in mid-move or misread",
    "doubt": str,
}
_NOTES: _Wordings = {
    "cut-off": lambda *sides: f"the {' and the '.join(sides)} {'are' if sides[1:] else 'is'} cut off",
    "several-boards": "the picture has several boards; the largest was read",
    "uneven-rows": "the rows do not make a square board, so they are scored as given",
    "not-square": "{} values do not make a square board, so they are scored as given".format,
    "last-position": lambda seconds, end: _read_at("last settled position", seconds, end),
    "last-board": lambda seconds, end: _read_at("last board", seconds, end),
    "no-whole-frame": "no frame of this recording shows a whole board",
    "earlier-game": lambda game, seconds: f"this is game {game} of a recording, as it stood at {clock(seconds)}",
    "score-jump": lambda start, end, before, after, count: (
        f"between {clock(start)} and {clock(end)} the score goes from {before:,} to {after:,}, "
        "which the board does not account for" + f" (the first of {count} such changes)" * (count > 1)
    ),
    "note": str,
}
_WORDINGS = _NO_GAME | _DOUBTS | _NOTES


@dataclass(frozen=True, slots=True)
class Remark:
    """`details` are the numbers or names that the code's sentence needs."""

    code: str
    details: tuple[int | float | str, ...] = ()

    @property
    def casts_doubt(self) -> bool:
        """Whether this is a reason to distrust the board as a whole, even if no single cell is doubtful."""
        return self.code in _DOUBTS

    @property
    def means_no_game(self) -> bool:
        return self.code in _NO_GAME

    def __str__(self) -> str:
        wording = _WORDINGS[self.code]
        return wording if isinstance(wording, str) else wording(*self.details)


NO_GRID = Remark("no-grid")


def clock(seconds: float) -> str:
    """A time in a recording, such as 1:07."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _read_at(what: str, seconds: float, end: float) -> str:
    return f"this is a recording, and its {what} was read at {clock(seconds)} of {clock(end)}"
