"""A whole collection as plain JSON, which is how a browser keeps one that has no file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, convert, to_builtins

from score2048._collection.store import Stored
from score2048._games.decisions import Correct, Decision, Reframe
from score2048._record.loading import check_edits, check_observation, refused_as
from score2048._record.reading import Reading


class _Whole(Struct):
    observations: tuple[Stored, ...] = ()
    decisions: tuple[Decision, ...] = ()


def exported(pictures: Iterable[Reading], decisions: Iterable[Decision]) -> dict[str, Any]:
    return {"observations": to_builtins(list(map(Stored.of, pictures))), "decisions": to_builtins(list(decisions))}


def imported(content: Mapping[str, Any], four_chance: float) -> tuple[list[Reading], list[Decision]]:
    """Raises BoardError for anything that no collection holds. A decision that is given twice counts once."""
    with refused_as("a score2048 collection"):
        whole = convert(content, _Whole)
        for stored in whole.observations:
            check_observation(stored.seen)
        for decision in whole.decisions:
            if isinstance(decision, Reframe):
                check_observation(decision.seen)
            elif isinstance(decision, Correct):
                check_edits(decision.edits)
    decisions = {decision.id: decision for decision in whole.decisions}
    return [stored.reading(four_chance) for stored in whole.observations], list(decisions.values())
