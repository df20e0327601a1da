"""The parts of a record's `message`, and of the reply that `str(reading)` gives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from score2048._record.corrections import CORRECTED, Edits
from score2048._record.escaping import printable
from score2048._record.observation import Cell, Observation, ShownScore
from score2048._scoring.verdict import scores_shown_as

_MOST_NAMED = 6  # a longer list no longer reads as a sentence; `cells` has them all
_MOST_NAMED_BRIEFLY = 2


def about_doubts(seen: Observation, *, briefly: bool = False) -> str | None:
    unread = [cell for cell in seen.cells if cell.value is None]
    guessed = [cell for cell in seen.cells if cell.doubtful and cell.value is not None]
    parts = [
        seen.doubt,
        f"cannot read {_named(unread, briefly)}" if unread else None,
        f"unsure of {_named(guessed, briefly)}" if guessed else None,
        "the scores are provisional" if seen.is_in_doubt and not unread else None,
    ]
    return joined(parts)


def about_claim(claim: ShownScore | None, shown: ShownScore | None) -> str | None:
    if claim is None or shown is None or claim.value in scores_shown_as(shown.value, shown.step):
        return None
    return f"the screen shows {'about ' * (shown.step > 1)}{shown.value:,}, not the claimed {claim.value:,}"


def about_edits(edits: Edits, shown: Observation, *, briefly: bool = False) -> str | None:
    changes = []
    if edits.board:
        changes.append("the board")
    elif edits.tiles:
        changes.append(_named([cell for cell in shown.cells if cell.evidence == CORRECTED], briefly))
    if edits.score:
        changes.append("the score")
    if not changes:
        return "confirmed by the user" if edits.confirmed else None
    return f"corrected {'and confirmed ' * bool(edits.confirmed)}by the user: {', '.join(changes)}"


def about_figures(estimate: float | None, score: ShownScore | None, *, is_claimed: bool) -> str:
    start = "no estimate" if estimate is None else f"estimate {estimate:z,.1f}"
    if score is None:
        return f"{start}, no in-game score"
    return f"{start}, {'claimed' if is_claimed else 'in-game'} score {'about ' * (score.step > 1)}{score.value:,}"


def sentence(message: str) -> str:
    """Messages are written to follow a file name and a colon. This makes one stand alone."""
    text = printable(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def joined(parts: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, parts)) or None


def _named(cells: Sequence[Cell], briefly: bool) -> str:
    if briefly and len(cells) > _MOST_NAMED_BRIEFLY:
        return f"{len(cells)} cells"
    names = [f"row {cell.row + 1} column {cell.column + 1}" for cell in cells[:_MOST_NAMED]]
    rest = len(cells) - len(names)
    return ", ".join(names) + (f" and {rest} more" if rest else "")
