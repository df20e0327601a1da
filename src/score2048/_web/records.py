"""The page holds the results, and sends them back to be corrected or saved. This turns them into our types again."""

from __future__ import annotations

from typing import Any, get_args

from score2048._errors import BoardError
from score2048._record.observation import Box, Cell, Observation, ShownScore
from score2048._record.reading import RECORD_FIELDS, Reading, Status, observation_of
from score2048._scoring import Likely

_WHOLE_NUMBERS = ("in_game", "best", "ceiling", "fours_spawned", "moves")


def context_of(reading: Reading) -> dict[str, Any]:
    """What scoring a picture again needs besides its record."""
    seen = observation_of(reading)
    return {"score_step": seen.score.step if seen.score else 1, "doubt": seen.doubt, "notes": seen.notes}


def observation_from(reading: Reading, context: Any) -> Observation:
    """`context` is from `context_of`. Raises BoardError for anything else."""
    match context:
        case {"score_step": int(step), "doubt": str() | None as doubt, "notes": list(notes)} if step > 0:
            score = None if reading.in_game is None else ShownScore(reading.in_game, step)
            best = None if reading.best is None else ShownScore(reading.best)
            return Observation(reading.cells, score, best, tuple(map(str, notes)), doubt)
    raise BoardError("that is not the context of a record")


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
    numbers = all(isinstance(fields[name], int | None) for name in _WHOLE_NUMBERS)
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
