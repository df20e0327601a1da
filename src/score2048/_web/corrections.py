"""Apply a user's corrections to a reading, and score it again."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from score2048._errors import BoardError
from score2048._record.observation import Cell, Observation, ShownScore
from score2048._record.reading import Reading, from_observation, from_tiles, observation_of
from score2048._record.typed_board import parse_board, parse_score
from score2048._scoring.checks import checked_rows

_EMPTY_BOARD = "0 " * 16


@dataclass(frozen=True, slots=True)
class Edits:
    """All that the user has changed since the picture was read. `board` and `score` are text as typed."""

    board: str | None = None
    score: str | None = None
    tiles: dict[tuple[int, int], int] = field(default_factory=dict)
    confirmed: bool = False

    @classmethod
    def from_json(cls, edits: Any) -> Edits:
        try:
            board, score = (None if edits.get(name) is None else str(edits[name]) for name in ("board", "score"))
            tiles = {(int(row), int(column)): int(value) for row, column, value in edits.get("tiles", ())}
            return cls(board, score, tiles, bool(edits.get("confirmed")))
        except (AttributeError, TypeError, ValueError, OverflowError):
            raise BoardError("those are not edits to a board") from None


def typed(edits: Edits, four_chance: float) -> Reading:
    """A board typed from nothing. Raises BoardError for a bad tile or score."""
    rows = _rows(_edited(_typed_board(edits.board or "").cells, edits))
    return from_tiles(rows, score=_typed_score(edits.score or ""), four_chance=four_chance)


def corrected(seen: Observation, edits: Edits, path: str | None, four_chance: float) -> Reading:
    """The reading of a picture with the edits made, and a message that lists them. Raises BoardError for a bad one."""
    if edits.board is not None:
        seen = replace(_typed_board(edits.board), score=seen.score, best=seen.best)
    edited = replace(
        seen,
        cells=_edited(seen.cells, edits),
        score=seen.score if edits.score is None else _typed_score(edits.score),
        notes=(*seen.notes, _summary(edits)),
        doubt=None if edits.confirmed else seen.doubt,  # unlike a doubt about a cell, no one tile settles it
    )
    return from_observation(edited, path=path, four_chance=four_chance)


def _typed_board(text: str) -> Observation:
    return observation_of(from_tiles(parse_board(text if text.strip() else _EMPTY_BOARD)))


def _typed_score(text: str) -> ShownScore | None:
    return parse_score(text) if text.strip() else None


def _edited(cells: tuple[Cell, ...], edits: Edits) -> tuple[Cell, ...]:
    placed = {(cell.row, cell.column): cell for cell in cells}
    guesses = {place: cell.value for place, cell in placed.items() if cell.doubtful and cell.value is not None}
    for (row, column), value in ((guesses if edits.confirmed else {}) | edits.tiles).items():
        if (row, column) not in placed:
            raise BoardError(f"the board has no row {row + 1} column {column + 1}")
        placed[row, column] = Cell(row, column, value, 1.0, ("corrected",), placed[row, column].box)
    edited = tuple(placed.values())
    checked_rows(_rows(edited))  # scoring checks them only if every cell has a guess
    return edited


def _rows(cells: tuple[Cell, ...]) -> list[list[int]]:
    return [[cell.value or 0 for cell in row] for _, row in groupby(cells, lambda cell: cell.row)]


def _summary(edits: Edits) -> str:
    changes = [f"row {row + 1} column {column + 1}" for row, column in sorted(edits.tiles)]
    if edits.board is not None:
        changes = ["the board"]
    if edits.score is not None:
        changes.append("the score")
    if not changes:
        return "confirmed by the user" if edits.confirmed else ""
    return f"corrected {'and confirmed ' if edits.confirmed else ''}by the user: {', '.join(changes)}"
