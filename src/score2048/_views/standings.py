"""What the terminal and the report share in showing a checked sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from score2048._contest.addresses import without_addresses
from score2048._contest.entry import Entry
from score2048._contest.ranking import TOP_PLACES
from score2048._record.escaping import printable
from score2048._views.text import figure

HOW_TO_DECIDE = "To settle one, give your sheet a column headed Decision, write accept or reject, and check it again."
AT_STAKE = f"could change the top {TOP_PLACES}"

_USES = {
    "name": "names in",
    "picture": "pictures in",
    "score": "claims in",
    "person": "people told apart by",
    "decision": "decisions in",
}


class Standings(NamedTuple):
    """`ranked` is best first. In `review`, the `contenders` come first, best first. `others` need no more thought."""

    ranked: list[Entry]
    review: list[Entry]
    contenders: list[Entry]
    others: list[Entry]


def standings(entries: Sequence[Entry]) -> Standings:
    ranked = sorted((entry for entry in entries if entry.rank), key=lambda entry: entry.rank or 0)
    contenders = sorted((entry for entry in entries if entry.contender), key=lambda entry: -(entry.score or 0))
    rest = [entry for entry in entries if not entry.rank and not entry.contender]
    review = [*contenders, *(entry for entry in rest if entry.outcome == "review")]
    return Standings(ranked, review, contenders, [entry for entry in rest if entry.outcome != "review"])


def name_of(entry: Entry) -> str:
    return printable(entry.name) or f"(no name, row {entry.row})"


def _is_approximate(entry: Entry) -> bool:
    """Whether its score is rounded, or stands for the board's likely score."""
    return entry.score != (entry.reading.in_game or entry.claimed or 0) or bool(entry.reading.in_game_rounded)


def score_of(entry: Entry, about: str) -> str:
    return about * _is_approximate(entry) + figure(entry.score or 0)


def any_approximate(entries: Sequence[Entry]) -> bool:
    return any(map(_is_approximate, entries))


def remarks_on(entry: Entry) -> list[str]:
    """What a reader of the ranking should know about a ranked entry, besides its reasons."""
    reading, remarks = entry.reading, ["Accepted by the organiser."] * (entry.decision == "accept")
    if entry.score == reading.in_game or not reading.likely:
        return remarks
    if reading.in_game is None:
        why = "It has no score"
    elif reading.in_game_rounded:
        why = "Its score is rounded"
    else:
        why = f"It scored {figure(reading.in_game)} under other rules"
    return [*remarks, f"{why}, so it counts for its board's likely score, {figure(entry.score or 0)}."]


def why_unranked(entry: Entry) -> str:
    if entry.outcome == "rejected":
        return "Rejected by the organiser."
    return f"This person is ranked by row {entry.best_row}."


def tally(entries: Sequence[Entry]) -> str:
    total, counts = len(entries), Counter(entry.outcome for entry in entries)
    parts = f"{counts['accepted']:,} accepted, {counts['review']:,} for review"
    rejected = f", {counts['rejected']:,} rejected" if counts["rejected"] else ""
    return f"{total:,} {'entry' if total == 1 else 'entries'}: {parts}{rejected}"


def columns_used(columns: Mapping[str, Sequence[str]]) -> str:
    used = [f"{_USES[role]} {' + '.join(map(repr, headers))}" for role, headers in columns.items() if headers]
    return without_addresses(f"Columns: {', '.join(used)}.")


def missing_columns(entries: Sequence[Entry]) -> Iterator[str]:
    """A service's own column may be found and yet hold nothing, so this goes by the entries and not by the headers."""
    if not any(entry.name for entry in entries):
        yield "No entry has a name to show. If the sheet has names, give their header with --name-column."
    if all(entry.claimed is None for entry in entries):
        yield "No entry claims a score, so the screens' scores count. If the sheet has claims, give --score-column."
