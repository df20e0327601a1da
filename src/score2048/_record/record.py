"""The keys of a record. Writing, loading and the columns of CSV all follow this one list."""

from typing import Any, TypedDict

from score2048._record.corrections import Correction
from score2048._record.observation import AsRead, Board, Box, Cell, Position, ShownScore, Status

SCHEMA = 1


class Record(TypedDict, total=False):
    """Each key is an attribute of Reading. Those of the type Any are not checked, as loading works them out again.

    Other programs rely on the order, so a new key goes at the end.
    """

    schema: Any
    path: str
    status: Status
    message: str
    board: Board
    estimate: Any
    in_game: int
    difference: Any
    in_game_rounded: Any
    best: int
    ceiling: Any
    likely: Any
    verdict: str
    fours_spawned: Any
    moves: Any
    cells: tuple[Cell, ...]
    top_tile: Any
    explanation: str
    rules: str
    sha256: str
    taken_at: str
    duplicate_of: str
    timeline: tuple[Position, ...]
    four_chance: float
    in_game_step: int
    score_box: Box
    doubt: str
    notes: tuple[str, ...]
    corrections: tuple[Correction, ...]
    seconds: float
    label_box: Box
    claimed: int
    on_screen: ShownScore
    as_read: AsRead
    finished: Any
    pictures: tuple[str | None, ...]
    board_colour: str
    apart: str
    corrected_at: str
    region: Box
    remarks: Any
    joined: str


RECORD_FIELDS = tuple(Record.__annotations__)

# A key is one column of CSV, unless it gives way to these.
_COLUMNS_FOR = {
    **dict.fromkeys(("message", "board", "timeline", "score_box", "label_box", "as_read", "region"), ()),
    "likely": ("likely_score", "likely_low", "likely_high"),
    "cells": ("board", "message"),
    "corrections": ("corrections", "doubtful_cells", "corrected_cells"),
}
CSV_COLUMNS = tuple(column for key in RECORD_FIELDS for column in _COLUMNS_FOR.get(key, (key,)))


def plain(value: Any) -> Any:
    """The value in the types that JSON has: tuples become lists, and dataclasses become dictionaries."""
    if isinstance(value, tuple):
        return [item if type(item) is int else plain(item) for item in value]  # most items are coordinates
    names = getattr(value, "__dataclass_fields__", None)
    return {name: plain(getattr(value, name)) for name in names} if names else value
