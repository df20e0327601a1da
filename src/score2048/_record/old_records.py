"""The migration for older records, which have only sentences where today's have data.

JSON of release 1.0.0 and CSV from before 1.4.0 lack the keys for rescoring, and no record up to 1.4.0 has `remarks`.
The wording here is that of those releases.
"""

from __future__ import annotations

import re
from fractions import Fraction
from math import isfinite
from typing import Any

from score2048._errors import BoardError
from score2048._record.observation import AsRead
from score2048._record.remarks import NO_GRID, Remark
from score2048._scoring.totals import POINTS_PER_FOUR, Totals

_ABOUT_CELLS = re.compile(r"(cannot read|unsure of) row \d|the scores are provisional")
_ABOUT_EDITS = re.compile("(corrected|confirmed|corrected and confirmed) by the user")
_ABOUT_THE_CHANCE = "a chance of 1 makes"
_NO_GAME = ("no grid of tiles was found", "a grid of ")
_CORRECTIONS = {"board": "the board", "tiles": "row", "in_game": "the score", "confirmed": "confirmed"}


def quoted_remarks(read: AsRead) -> tuple[Remark, ...]:
    if read.notes == (str(NO_GRID),):
        return (NO_GRID,)
    notes = (Remark("no-game" if note.startswith(_NO_GAME) else "note", (note,)) for note in read.notes)
    return (Remark("doubt", (read.doubt,)), *notes) if read.doubt else tuple(notes)


def upgraded(record: dict[str, Any]) -> dict[str, Any]:
    """`record` has no null values. Its message gave the doubt, the doubtful cells, the notes and the corrections."""
    if record["status"] == "error":
        return record
    parts = [part for part in record.get("message", "").split("; ") if part and not part.startswith(_ABOUT_THE_CHANCE)]
    edits = parts.pop() if parts and _ABOUT_EDITS.match(parts[-1]) else ""
    about_cells = [index for index, part in enumerate(parts) if _ABOUT_CELLS.match(part)]
    first, end = (about_cells[0], about_cells[-1] + 1) if about_cells else (0, 0)
    doubts, corrected = " ".join(parts[first:end]), _places_in(edits)
    places = [(row, column) for row, tiles in enumerate(record.get("board", ())) for column in range(len(tiles))]
    return record | {
        "doubt": "; ".join(parts[:first]) or None,
        "notes": parts[end:],
        "corrections": [kind for kind, sign in _CORRECTIONS.items() if sign in edits],
        "corrected_cells": corrected,
        # A long list was cut short with "and 3 more", and then any cell may be among them.
        "doubtful_cells": list({*places} - {*corrected}) if " more" in doubts else _places_in(doubts),
        "in_game_step": _coarsest_step(record.get("in_game", 0)) if record.get("in_game_rounded") else 1,
        "four_chance": _chance(record.get("board"), record["estimate"]) if "estimate" in record else None,
    }


def _places_in(text: str) -> list[tuple[int, int]]:
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"row (\d+) column (\d+)", text)]


def _coarsest_step(score: int) -> int:
    """20,000 may have been "20k" or "20.0k", and gets the benefit of the doubt."""
    most_zeros = 6 if score >= 10**6 else 3
    return next((10**zeros for zeros in range(most_zeros, 1, -1) if score % 10**zeros == 0), 10)


def _chance(board: Any, estimate: object) -> float | None:
    if not (isinstance(estimate, int | float) and isfinite(estimate)):
        raise BoardError("its estimate is not a number")
    totals = Totals.of(board)
    if not totals.most_fours:
        return None
    return float(round((totals.ceiling - Fraction(repr(estimate))) / (POINTS_PER_FOUR * totals.most_fours), 12))
