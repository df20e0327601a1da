"""A place where a board may be."""

from __future__ import annotations

from dataclasses import dataclass

from score2048._vision.slots import Slots

MIN_SIZE, USUAL_SIZE, MAX_SIZE = 3, 4, 8


@dataclass(frozen=True, slots=True)
class Candidate:
    grid: Slots
    outlined: frozenset[tuple[int, int]]  # row and column of the slots whose outline was seen
    framed: bool  # a frame or the picture's edge leaves no room for more slots
    cut_off: bool = False  # by the picture's edge
    flaw: str | None = None  # why this cannot be a whole board, even if it holds tiles
    doubt: str | None = None  # why it cannot be trusted, even if every cell is clear
