"""What was seen in a picture, before any scoring."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Corners: TypeAlias = tuple[tuple[int, int], ...]  # four points, clockwise from the top left of the thing itself


class Box(NamedTuple):
    """A rectangle in pixels of the upright picture."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Cell:
    """One square of the board. `value` is 0 when it is empty and None when there is no guess."""

    row: int
    column: int
    value: int | None
    confidence: float
    evidence: tuple[str, ...]
    box: Box | None
    doubtful: bool = False
    corners: Corners | None = None


@dataclass(frozen=True, slots=True)
class ShownScore:
    """A number on the screen. `step` is the worth of its last digit: 100 for "20.1k", 1 when it is exact."""

    value: int
    step: int = 1
    box: Box | None = None


@dataclass(frozen=True, slots=True)
class Observation:
    """The cells in row order (none if there is no whole board), the scores on the screen, and remarks for the user.

    `doubt` is a reason to distrust the board as a whole, even if no single cell is doubtful.
    """

    cells: tuple[Cell, ...] = ()
    score: ShownScore | None = None
    best: ShownScore | None = None
    notes: tuple[str, ...] = ()
    doubt: str | None = None
