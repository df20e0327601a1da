"""Give each person one rank, and find the entries under review that could change the top places."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from score2048._contest.entry import Entry
from score2048._scoring.rules import STANDARD

TOP_PLACES = 3


def ranked(entries: Sequence[Entry], people: Sequence[str]) -> list[Entry]:
    """`people` has the person of each entry."""
    rules = {_rule_of(entry) for entry in entries if entry.outcome == "accepted"} - {None}
    common = rules.pop() if len(rules) == 1 else STANDARD
    entries = [replace(entry, score=_score(entry, common)) for entry in entries]
    best: dict[str, tuple[int, int]] = {}
    for entry, person in zip(entries, people, strict=True):
        if entry.outcome == "accepted" and (entry.score or 0) > best.get(person, (-1, 0))[0]:
            best[person] = entry.score or 0, entry.row
    order = sorted(-score for score, _ in best.values())

    def place(score: float) -> int:
        return 1 + bisect_left(order, -score)

    def placed(entry: Entry, person: str) -> Entry:
        score, row = best.get(person, (-1, None))
        reach = _reach(entry, common)
        contender = entry.outcome == "review" and reach > score and place(reach) <= TOP_PLACES
        return replace(entry, rank=place(score) if row == entry.row else None, best_row=row, contender=contender)

    return list(map(placed, entries, people))


def _rule_of(entry: Entry) -> str | None:
    """A board with no score counts for its likely score, which is by the standard rules."""
    reading = entry.reading
    return STANDARD if reading.likely and reading.in_game is None else reading.rules


def _reach(entry: Entry, common_rule: str | None) -> float:
    """The most that an entry may come to, whether its claim, its screen or its board turns out to be right.

    An entry that breaks a run of one non-standard rule would change what all the others count for.
    """
    reading = entry.reading
    if entry.score is None or (reading.cells and common_rule not in (STANDARD, reading.rules)):
        return inf
    by_screen = reading.shown.score.value if reading.shown.score else 0
    by_board = reading.likely.score if reading.likely and not reading.rules else 0
    return max(entry.score, by_screen, by_board)


def _score(entry: Entry, common_rule: str | None) -> int | None:
    """A rounded score, and one that is not comparable with the others, give way to the board's likely score."""
    reading = entry.reading
    if not reading.likely:
        return entry.claimed if reading.in_game is None else reading.in_game
    likely, is_standard = int(reading.likely.score), reading.rules in (None, STANDARD)
    if reading.in_game is None or not (is_standard or reading.rules == common_rule):
        return likely
    return min(reading.in_game, likely) if reading.in_game_rounded and is_standard else reading.in_game
