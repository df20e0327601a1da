"""Turn a record back into a Reading. The page holds the results, and sends them back to be corrected or saved."""

from __future__ import annotations

from typing import Any, get_args

from score2048._errors import BoardError
from score2048._observed import Box, Cell
from score2048._reading import RECORD_FIELDS, Reading, Status
from score2048._scoring import Likely

_NUMBERS = ("estimate", "in_game", "difference", "best", "ceiling", "fours_spawned", "moves")


def reading_from(record: Any) -> Reading:
    """The inverse of `Reading.to_dict`. Raises BoardError for anything else."""
    try:
        fields = {name: record[name] for name in RECORD_FIELDS if name != "schema"}
        _check(fields)
        for name in ("estimate", "difference"):  # JavaScript writes 12.0 as 12
            fields[name] = None if fields[name] is None else float(fields[name])
        fields["board"] = fields["board"] and tuple(map(tuple, fields["board"]))
        fields["likely"] = fields["likely"] and Likely(**fields["likely"] | {"score": float(fields["likely"]["score"])})
        fields["cells"] = tuple(map(_cell_from, fields["cells"]))
        return Reading(**fields)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise BoardError("that is not a score2048 record") from None


def _check(fields: dict[str, Any]) -> None:
    texts = all(isinstance(fields[name], str | None) for name in ("path", "message", "verdict"))
    numbers = all(isinstance(fields[name], int | float | None) for name in _NUMBERS)
    if not (texts and numbers and fields["status"] in get_args(Status)):
        raise ValueError


def _cell_from(record: Any) -> Cell:
    return Cell(
        row=int(record["row"]),
        column=int(record["column"]),
        value=None if record["value"] is None else int(record["value"]),
        confidence=float(record["confidence"]),
        evidence=tuple(record["evidence"]),
        box=Box(*map(int, record["box"])) if record["box"] else None,
        doubtful=bool(record["doubtful"]),
    )
