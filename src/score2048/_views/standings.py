"""What the terminal and the report share in showing a checked sheet."""

from __future__ import annotations

from collections.abc import Sequence

from score2048._contest.claims import Entry
from score2048._record.escaping import printable


def standings(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The accepted entries, best first, and those for review, in the sheet's order."""
    accepted = sorted((entry for entry in entries if entry.rank), key=lambda entry: entry.rank or 0)
    return accepted, [entry for entry in entries if not entry.rank]


def name_of(entry: Entry) -> str:
    return printable(entry.name) or "(no name)"


def tally(entries: Sequence[Entry]) -> str:
    total, accepted = len(entries), sum(entry.outcome == "accepted" for entry in entries)
    return f"{total:,} {'entry' if total == 1 else 'entries'}: {accepted:,} accepted, {total - accepted:,} for review"
