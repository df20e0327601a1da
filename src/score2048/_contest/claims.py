"""Judge claimed scores against the readings of their pictures. No sentence here accuses anyone."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from score2048._games.copies import same_boards
from score2048._record.message import about_doubts
from score2048._record.observation import ShownScore
from score2048._record.reading import Reading
from score2048._record.written_numbers import parse_number
from score2048._scoring.rules import STANDARD
from score2048._scoring.validation import quoted
from score2048._scoring.verdict import scores_shown_as

Size: TypeAlias = tuple[int, int]
Reason: TypeAlias = Literal[
    "unreadable",
    "uncertain",
    "no-score",
    "differs-from-screen",
    "does-not-fit",
    "other-rules",
    "other-size",
    "same-board",
    "above-best",
]

ENTRY_FIELDS = ("name", "claimed", "outcome", "reasons", "rank", "row", "sentences")

_NAMED_TWINS = 3


@dataclass(frozen=True, slots=True)
class Claim:
    """A row of a sheet, as it was typed. `row` counts from 1, as a spreadsheet does.

    `code_page` is the encoding of the text, if that had to be guessed.
    """

    row: int
    name: str
    picture: str
    score: str
    code_page: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of a sheet, judged.

    Attributes:
        row: Its number in the sheet, counted from 1.
        name: The player's name.
        claimed: The claimed score. None if the cell is empty or holds no score.
        reading: The picture's Reading, whose `in_game` is the score that was judged.
        reasons: What a person should look at, such as "same-board".
        sentences: Each of the reasons in words.
        rank: Its place among the accepted entries. Equal scores share a place.
    """

    row: int
    name: str
    claimed: int | None
    reading: Reading
    reasons: tuple[Reason, ...]
    sentences: tuple[str, ...]
    rank: int | None = None

    @property
    def outcome(self) -> Literal["accepted", "review"]:
        """Some apps update their best score late, so "above-best" alone sends nothing to review."""
        return "accepted" if set(self.reasons) <= {"above-best"} else "review"

    def to_dict(self) -> dict[str, Any]:
        """The entry's own fields and the picture's record, side by side."""
        own = {name: getattr(self, name) for name in ENTRY_FIELDS}
        own |= {"reasons": list(self.reasons), "sentences": list(self.sentences)}
        return {"schema": Reading.schema} | own | self.reading.to_dict() | own


def judge(claims: Sequence[Claim], readings: Sequence[Reading], *, size: Size | None, any_rules: bool) -> list[Entry]:
    """`readings` has one for each claim. A `size` of None allows any board."""
    twins = {index: group for group in same_boards(readings) for index in group}
    entries = []
    for index, (claim, reading) in enumerate(zip(claims, readings, strict=True)):
        score = parse_number(claim.score)
        judged = replace(_claiming(reading, score), duplicate_of=None)  # the later picture may be the original
        found = dict(_findings(judged, claim.score, size, any_rules))
        if group := twins.get(index):
            others = [claims[other] for other in group[: _NAMED_TWINS + 1] if other != index][:_NAMED_TWINS]
            found["same-board"] = _about_twins(others, len(group) - 1)
        claimed = score.value if score else None
        entries.append(Entry(claim.row, claim.name, claimed, judged, tuple(found), tuple(found.values())))
    return _ranked(entries)


def _claiming(reading: Reading, score: ShownScore | None) -> Reading:
    """Where a claim such as "20.1k" agrees with the screen, the screen's more exact score is the one to judge."""
    shown = reading.shown.score
    if not score or not reading.cells or (shown and shown.step < score.step and _agree(score, shown)):
        return reading
    return replace(reading, claim=score)


def _agree(one: ShownScore, other: ShownScore) -> bool:
    finer, coarser = sorted((one, other), key=lambda score: score.step)
    return finer.value in scores_shown_as(coarser.value, coarser.step)


def _findings(reading: Reading, typed: str, size: Size | None, any_rules: bool) -> Iterator[tuple[Reason, str]]:
    if not reading.board:
        yield "unreadable", f"No board was read: {reading.message}."
        return
    if reading.status == "uncertain":
        yield "uncertain", f"The board may be misread: {about_doubts(reading.shown)}."
    if size and size != (found := (len(reading.board), len(reading.board[0]))):
        yield "other-size", "The board is {}×{}, not {}×{}.".format(*found, *size)
    yield from _against_screen(reading, typed)
    yield from _against_board(reading, any_rules)
    score = reading.shown.score or reading.claim
    if score and reading.best is not None and score.value > reading.best:
        yield "above-best", f"The best score on the screen is only {reading.best:,}; some apps update it late."


def _against_screen(reading: Reading, typed: str) -> Iterator[tuple[Reason, str]]:
    claim, shown = parse_number(typed), reading.shown.score
    problem = f"The claim {quoted(typed)} is not a score" if typed else "No score is claimed"
    if not claim and not shown:
        yield "no-score", f"{problem}, and none was read on the screen."
    elif shown and typed and not (claim and _agree(claim, shown)):
        start = f"The claim is {_written(claim)}, but" if claim else f"{problem};"
        yield "differs-from-screen", f"{start} the screen shows {_written(shown)}."


def _against_board(reading: Reading, any_rules: bool) -> Iterator[tuple[Reason, str]]:
    odds = reading.assessment
    if not odds or not odds.verdict or reading.rules == STANDARD:
        return
    if not odds.rules:
        low, high = odds.typical[0], odds.typical[-1]
        scores = f"{low:,}" if low == high else f"{low:,} to {high:,}, in steps of 4"
        yield "does-not-fit", f"A score of {reading.in_game:,} does not fit these tiles, which give {scores}."
    elif not any_rules:
        habits = ", or one that ".join(rule.habit for rule in odds.rules)
        yield "other-rules", f"This score does not fit the standard rules, but fits an app that {habits}."


def _about_twins(named: Sequence[Claim], count: int) -> str:
    rows = ", ".join(f"row {claim.row}" + f" ({claim.name})" * bool(claim.name) for claim in named)
    rest = f" and {count - len(named):,} more" if count > len(named) else ""
    return f"The same board is in {rows}{rest}."


def _written(score: ShownScore) -> str:
    return "about " * (score.step > 1) + f"{score.value:,}"


def _ranked(entries: list[Entry]) -> list[Entry]:
    order = sorted(-_points(entry.reading) for entry in entries if entry.outcome == "accepted")
    return [
        replace(entry, rank=1 + bisect_left(order, -_points(entry.reading))) if entry.outcome == "accepted" else entry
        for entry in entries
    ]


def _points(reading: Reading) -> int:
    """A score that was rounded up, such as "10k", counts for no more than its board can give."""
    score = reading.in_game or 0
    return min(score, reading.assessment.typical[-1]) if reading.assessment and reading.rules == STANDARD else score
