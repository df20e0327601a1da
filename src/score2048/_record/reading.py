"""The result for one input, and how it is made from what was seen or typed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from math import isqrt
from typing import Any, ClassVar, Literal, TypeAlias

from score2048._errors import BoardError
from score2048._record.observation import Box, Cell, Observation, ShownScore
from score2048._scoring.checks import DEFAULT_FOUR_CHANCE, Rows, Tiles, checked_chance, checked_rows
from score2048._scoring.distribution import fours_distribution
from score2048._scoring.figures import Likely, likely_from
from score2048._scoring.sentences import explain_estimate, explain_verdict
from score2048._scoring.totals import Totals
from score2048._scoring.verdict import Verdict, judge

Status: TypeAlias = Literal["ok", "uncertain", "no_board", "error"]

RECORD_FIELDS = (
    "schema",
    "path",
    "status",
    "message",
    "board",
    "estimate",
    "in_game",
    "difference",
    "in_game_rounded",
    "best",
    "ceiling",
    "likely",
    "verdict",
    "fours_spawned",
    "moves",
    "cells",
)
_MAX_NAMED_CELLS = 6  # a longer list no longer reads as a sentence; `cells` has them all


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """What one input shows and what that implies. Whatever is unknown is None.

    `explanation` is a sentence on what the figures mean, and `score_box` is where the in-game score was read.
    """

    schema: ClassVar[int] = 1

    path: str | None = None
    status: Status
    message: str | None = None
    board: tuple[tuple[int | None, ...], ...] | None = None
    estimate: float | None = None
    in_game: int | None = None
    difference: float | None = None
    in_game_rounded: bool | None = None
    best: int | None = None
    ceiling: int | None = None
    likely: Likely | None = None
    verdict: Verdict | None = None
    fours_spawned: int | None = None
    moves: int | None = None
    cells: tuple[Cell, ...] = ()
    score_box: Box | None = None
    explanation: str | None = None
    _seen: Observation = field(default=Observation(), repr=False, compare=False)

    @property
    def provisional(self) -> bool:
        """Whether the scores rest on a guess at some cell."""
        return self.status == "uncertain" and self.estimate is not None

    def to_dict(self) -> dict[str, Any]:
        """The record, in the types that JSON has."""
        return {name: getattr(self, name) for name in RECORD_FIELDS} | {
            "board": [list(row) for row in self.board] if self.board else None,
            "likely": asdict(self.likely) if self.likely else None,
            "cells": [_cell_record(cell) for cell in self.cells],
        }


def observation_of(reading: Reading) -> Observation:
    """What the reading was made from. It keeps apart the doubt and notes that `message` joins."""
    return reading._seen


def top_tile(reading: Reading) -> int | None:
    return max((cell.value for cell in reading.cells if cell.value), default=None)


def from_error(path: str | None, message: str) -> Reading:
    return Reading(path=path, status="error", message=message)


def from_observation(
    observation: Observation, *, path: str | None = None, four_chance: float = DEFAULT_FOUR_CHANCE
) -> Reading:
    """Score what a picture shows. Raises BoardError only for a chance outside 0 to 1."""
    chance = checked_chance(four_chance)
    if not observation.cells:
        message = _joined(observation.notes) or "no 2048 board was found"
        return Reading(path=path, status="no_board", message=message, _seen=observation)
    reading = _unscored(observation, path)
    if any(cell.value is None for cell in reading.cells):
        return reading
    totals = Totals.of(reading.board)
    reading = _with_estimate(reading, totals, chance)
    try:
        return _with_odds(reading, totals, chance, observation.score)
    except BoardError as mismatch:  # the picture was read well, and the rest of a batch may suit this chance
        return replace(reading, message=_joined([reading.message, str(mismatch)]))


def from_tiles(tiles: Tiles, *, score: ShownScore | None = None, four_chance: float = DEFAULT_FOUR_CHANCE) -> Reading:
    """Score a typed board. Raises BoardError for a bad tile, or a chance that is bad or cannot produce the board."""
    chance = checked_chance(four_chance)
    rows = _laid_out(checked_rows(tiles))
    cells = tuple(
        Cell(row, column, value, confidence=1.0, evidence=("typed",), box=None)
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
    )
    is_square = isqrt(len(cells)) ** 2 == len(cells)
    notes = () if is_square else (f"{len(cells)} values do not make a square board, so they are scored as given",)
    totals = Totals.of(rows)
    reading = _unscored(Observation(cells, score, notes=notes), path=None)
    return _with_odds(_with_estimate(reading, totals, chance), totals, chance, score)


def _laid_out(rows: Rows) -> Rows:
    """A square if the count allows; else the rows as given, or one long row or column folded to near a square."""
    values = tuple(value for row in rows for value in row)
    if not values:
        raise BoardError("no tiles were given")
    side = isqrt(len(values) - 1) + 1
    if side * side != len(values) and 1 < len(rows) < len(values):
        return tuple(row for row in rows if row)
    return tuple(values[start : start + side] for start in range(0, len(values), side))


def _unscored(seen: Observation, path: str | None) -> Reading:
    doubts = _doubts(seen)
    return Reading(
        path=path,
        status="uncertain" if doubts else "ok",
        message=_joined([*doubts, *seen.notes]),
        board=tuple(tuple(cell.value for cell in row) for _, row in groupby(seen.cells, lambda cell: cell.row)),
        in_game=seen.score.value if seen.score else None,
        in_game_rounded=seen.score.step > 1 if seen.score else None,
        best=seen.best.value if seen.best else None,
        cells=seen.cells,
        score_box=seen.score.box if seen.score else None,
        _seen=seen,
    )


def _with_estimate(reading: Reading, totals: Totals, chance: float) -> Reading:
    estimate = totals.estimate(chance)
    difference = None if reading.in_game is None else float(estimate - reading.in_game)
    return replace(reading, estimate=float(estimate), difference=difference, ceiling=totals.ceiling)


def _with_odds(reading: Reading, totals: Totals, chance: float, score: ShownScore | None) -> Reading:
    distribution = fours_distribution(totals, chance)
    likely = likely_from(totals, distribution)
    if reading.provisional:
        return replace(reading, likely=likely)
    if score is None:
        return replace(reading, likely=likely, explanation=explain_estimate(likely, totals, distribution, chance))
    judgement = judge(totals, distribution, score.value, score.step)
    return replace(
        reading,
        likely=likely,
        verdict=judgement.verdict,
        fours_spawned=judgement.fours_spawned,
        moves=judgement.moves,
        explanation=explain_verdict(judgement, totals, score.value, chance),
    )


def _doubts(seen: Observation) -> list[str]:
    unread = [cell for cell in seen.cells if cell.value is None]
    guessed = [cell for cell in seen.cells if cell.doubtful and cell.value is not None]
    doubts = [seen.doubt] if seen.doubt else []
    if unread:
        doubts.append(f"cannot read {_named(unread)}")
    if guessed:
        doubts.append(f"unsure of {_named(guessed)}")
    if doubts and not unread:
        doubts.append("the scores are provisional")
    return doubts


def _named(cells: list[Cell]) -> str:
    names = [f"row {cell.row + 1} column {cell.column + 1}" for cell in cells[:_MAX_NAMED_CELLS]]
    rest = len(cells) - len(names)
    return ", ".join(names) + (f" and {rest} more" if rest else "")


def _joined(remarks: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def _cell_record(cell: Cell) -> dict[str, Any]:
    return {
        "row": cell.row,
        "column": cell.column,
        "value": cell.value,
        "confidence": round(float(cell.confidence), 3),
        "evidence": list(cell.evidence),
        "box": [int(edge) for edge in cell.box] if cell.box else None,
        "doubtful": bool(cell.doubtful),
    }
