"""The sentences of a record's `message`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from score2048._record.corrections import CORRECTED, Edits
from score2048._record.observation import Cell, Observation, ShownScore
from score2048._scoring.verdict import scores_shown_as

_MAX_NAMED_CELLS = 6  # a longer list no longer reads as a sentence; `cells` has them all


def about_doubts(seen: Observation) -> str | None:
    unread = [cell for cell in seen.cells if cell.value is None]
    guessed = [cell for cell in seen.cells if cell.doubtful and cell.value is not None]
    remarks = [
        seen.doubt,
        f"cannot read {_named(unread)}" if unread else None,
        f"unsure of {_named(guessed)}" if guessed else None,
        "the scores are provisional" if seen.is_in_doubt and not unread else None,
    ]
    return joined(remarks)


def about_claim(claim: ShownScore | None, shown: ShownScore | None) -> str | None:
    if claim is None or shown is None or claim.value in scores_shown_as(shown.value, shown.step):
        return None
    return f"the screen shows {'about ' * (shown.step > 1)}{shown.value:,}, not the claimed {claim.value:,}"


def about_edits(edits: Edits) -> str | None:
    changes = []
    if "board" in edits.made:
        changes.append("the board")
    elif "tiles" in edits.made:
        changes.append(_named([cell for cell in edits.cells if cell.evidence == CORRECTED]))
    if "in_game" in edits.made:
        changes.append("the score")
    if not changes:
        return "confirmed by the user" if edits.made else None
    return f"corrected {'and confirmed ' * ('confirmed' in edits.made)}by the user: {', '.join(changes)}"


def joined(remarks: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def clock(seconds: float) -> str:
    """A time in a recording, such as 1:07."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _named(cells: Sequence[Cell]) -> str:
    names = [f"row {cell.row + 1} column {cell.column + 1}" for cell in cells[:_MAX_NAMED_CELLS]]
    rest = len(cells) - len(names)
    return ", ".join(names) + (f" and {rest} more" if rest else "")
