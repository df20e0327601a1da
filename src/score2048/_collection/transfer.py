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
    """Raises BoardError for anything that no collection holds.

    What is given twice counts once. A picture then goes by its later name, unless that would lose it its date.
    """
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
    pictures: dict[str, Stored] = {}
    for stored in whole.observations:
        earlier = pictures.get(stored.sha256, stored)
        pictures[stored.sha256] = earlier if earlier.taken_at and not stored.taken_at else stored
    return [stored.reading(four_chance) for stored in pictures.values()], list(decisions.values())
