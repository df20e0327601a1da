"""Compose a record's `message` from the doubts, notes and corrections, and take one apart again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from score2048._record.corrections import CORRECTED
from score2048._record.observation import Cell, Correction, Observation

_SEPARATOR = "; "
_PROVISIONAL = "the scores are provisional"
_MAX_NAMED_CELLS = 6  # a longer list no longer reads as a sentence; `cells` has them all
_ABOUT_CELLS = re.compile(rf"(cannot read|unsure of) row \d|{_PROVISIONAL}")
_ABOUT_CORRECTIONS = re.compile("(corrected|confirmed|corrected and confirmed) by the user")
_SIGNS: dict[Correction, str] = {"board": "the board", "tiles": "row", "in_game": "the score", "confirmed": "confirmed"}


def doubts_about(seen: Observation) -> list[str]:
    unread = [cell for cell in seen.cells if cell.value is None]
    guessed = [cell for cell in seen.cells if cell.doubtful and cell.value is not None]
    doubts = [seen.doubt] if seen.doubt else []
    if unread:
        doubts.append(f"cannot read {_named(unread)}")
    if guessed:
        doubts.append(f"unsure of {_named(guessed)}")
    if doubts and not unread:
        doubts.append(_PROVISIONAL)
    return doubts


def message_for(seen: Observation) -> str | None:
    return joined([*doubts_about(seen), *seen.notes, _corrections_note(seen)])


def joined(remarks: Iterable[str | None]) -> str | None:
    return _SEPARATOR.join(filter(None, remarks)) or None


def clock(seconds: float) -> str:
    """A time in a recording, such as 1:07."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def remarks_in(message: str | None, cells: Sequence[Cell]) -> Observation:
    """The inverse of `message_for`, for the first release's records and for CSV, which have only the message."""
    parts = message.split(_SEPARATOR) if message else []
    edits = parts.pop() if parts and _ABOUT_CORRECTIONS.match(parts[-1]) else ""
    about_cells = [index for index, part in enumerate(parts) if _ABOUT_CELLS.match(part)]
    first, end = (about_cells[0], about_cells[-1] + 1) if about_cells else (0, 0)
    named = " ".join(parts[first:end])

    def marked(cell: Cell) -> Cell:
        """A cell from CSV, which says nothing of cells but what the message does."""
        if _named([cell]) in edits:
            return replace(cell, confidence=1.0, evidence=CORRECTED)
        return replace(cell, doubtful=cell.value is None or " more" in named or _named([cell]) in named)

    return Observation(
        cells=tuple(cell if cell.evidence or cell.box else marked(cell) for cell in cells),
        notes=tuple(parts[end:]),
        doubt=joined(parts[:first]),
        corrections=tuple(correction for correction, sign in _SIGNS.items() if sign in edits),
    )


def _corrections_note(seen: Observation) -> str | None:
    made = seen.corrections
    changes = []
    if "board" in made:
        changes.append("the board")
    elif "tiles" in made:
        changes.append(_named([cell for cell in seen.cells if cell.evidence == CORRECTED]))
    if "in_game" in made:
        changes.append("the score")
    if not changes:
        return "confirmed by the user" if made else None
    return f"corrected {'and confirmed ' * ('confirmed' in made)}by the user: {', '.join(changes)}"


def _named(cells: Sequence[Cell]) -> str:
    names = [f"row {cell.row + 1} column {cell.column + 1}" for cell in cells[:_MAX_NAMED_CELLS]]
    rest = len(cells) - len(names)
    return ", ".join(names) + (f" and {rest} more" if rest else "")
