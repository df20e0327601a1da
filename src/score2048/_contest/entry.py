"""A row of a sheet, judged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from score2048._contest.sheet import Ruling
from score2048._record.reading import Reading

Outcome: TypeAlias = Literal["accepted", "review", "rejected"]
Reason: TypeAlias = Literal[
    "unreadable",
    "uncertain",
    "no-score",
    "differs-from-screen",
    "does-not-fit",
    "other-rules",
    "other-size",
    "outside-dates",
    "same-board",
    "above-best",
]

# These stand before and after the keys of the picture's record. Programs rely on the order, so new ones go last.
FIRST_KEYS = ("name", "claimed", "outcome", "reasons", "rank", "row", "sentences")
LAST_KEYS = ("score", "decision", "twins", "best_row", "contender")


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A row of a sheet, judged. It holds no e-mail address.

    Attributes:
        name: The player's name.
        claimed: The claimed score. None if the cell is empty or holds no score.
        outcome: "accepted", "review" or "rejected".
        reasons: What a person should look at, such as "same-board".
        rank: Its place, if it is its person's best accepted entry. Equal scores share a place.
        row: Its number in the sheet, counted from 1.
        sentences: Each of the reasons in words.
        score: What it counts for in the ranking, or would if it were accepted.
        decision: The organiser's "accept" or "reject".
        twins: The rows of other entries that show the same board, up to ten.
        best_row: The row of the entry that has its person's rank.
        contender: Whether it is under review, and could change the top three places.
        reading: The picture's Reading, whose `in_game` is the score that was judged.
    """

    name: str
    claimed: int | None
    outcome: Outcome
    reasons: tuple[Reason, ...]
    rank: int | None = None
    row: int
    sentences: tuple[str, ...]
    score: int | None = None
    decision: Ruling | None = None
    twins: tuple[int, ...] = ()
    best_row: int | None = None
    contender: bool = False
    reading: Reading

    def to_dict(self) -> dict[str, Any]:
        """The entry's own fields and the picture's record, side by side."""
        first, last = ({name: _plain(getattr(self, name)) for name in names} for names in (FIRST_KEYS, LAST_KEYS))
        return {"schema": Reading.schema} | first | self.reading.to_dict() | first | last


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
