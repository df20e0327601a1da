"""Change what was seen as the user says, and keep track of what was changed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import dist
from typing import get_args

from score2048._errors import BoardError
from score2048._record.observation import Cell, Correction, Observation, ShownScore
from score2048._record.typed_board import typed_observation
from score2048._scoring.validation import Tiles, checked_tile, quoted
from score2048._scoring.verdict import scores_shown_as

CORRECTED = ("corrected",)  # the evidence for a cell that the user has set


def with_tiles(seen: Observation, tiles: Mapping[tuple[int, int], int]) -> Observation:
    """Set cells by their row and column. Raises BoardError for a place or value that cannot be."""
    if not isinstance(tiles, Mapping):
        raise BoardError(f"corrected tiles are given as {{(row, column): value}}, not as {type(tiles).__name__}")
    if not tiles:
        return seen
    cells = {(cell.row, cell.column): cell for cell in seen.cells}
    for place, value in tiles.items():
        if place not in cells:
            raise BoardError(f"the board has no cell at {quoted(place)}: rows and columns count from 0")
        cell = cells[place]
        cells[place] = _set(cell, checked_tile(value, f"row {cell.row + 1}, column {cell.column + 1}"))
    # No single tile settles a doubt about the whole board, but all of them together do.
    doubt = None if all(cell.evidence == CORRECTED for cell in cells.values()) else seen.doubt
    return _noting("tiles", replace(seen, cells=tuple(cells.values()), doubt=doubt))


def with_score(seen: Observation, score: ShownScore | None) -> Observation:
    """None removes a number that was mistaken for the score."""
    return _noting("in_game", replace(seen, score=score))


def with_board(seen: Observation, tiles: Tiles) -> Observation:
    """Put a typed board in place of the one that was read, or was not found."""
    typed = typed_observation(tiles)
    return _noting("board", replace(seen, cells=typed.cells, notes=typed.notes, doubt=None))


def confirmed(seen: Observation) -> Observation:
    """Accept every guess, and the board as a whole."""
    cells = tuple(_set(cell, cell.value) if cell.doubtful and cell.value is not None else cell for cell in seen.cells)
    return _noting("confirmed", replace(seen, cells=cells, doubt=None))


def with_corrections_of(seen: Observation, earlier: Observation) -> Observation:
    """Carry the user's corrections over to a new reading of the same picture.

    The earlier board stays whole if the user typed or confirmed it, or if the corrected cells have lost their places.
    """
    made = set(earlier.corrections)
    if made & {"board", "confirmed"} or (made and not seen.cells) or ("tiles" in made and _has_moved(seen, earlier)):
        seen = replace(earlier, score=seen.score or earlier.score, best=seen.best or earlier.best)
    else:
        corrected = (cell for cell in earlier.cells if cell.evidence == CORRECTED)
        seen = with_tiles(seen, {(cell.row, cell.column): cell.value or 0 for cell in corrected})
    return with_score(seen, earlier.score) if "in_game" in made else seen


def with_claim(seen: Observation, claimed: ShownScore) -> Observation:
    """Judge a claimed score instead of the one on the screen, with a note if the two differ."""
    shown = seen.score
    if shown is None or not seen.cells:
        return replace(seen, score=claimed)
    if claimed.value in scores_shown_as(shown.value, shown.step):
        return replace(seen, score=replace(claimed, box=shown.box))
    note = f"the screen shows {'about ' * (shown.step > 1)}{shown.value:,}, not the claimed {claimed.value:,}"
    return replace(seen, score=claimed, notes=(*seen.notes, note))


def _set(cell: Cell, value: int) -> Cell:
    return replace(cell, value=value, confidence=1.0, evidence=CORRECTED, doubtful=False)


def _noting(correction: Correction, seen: Observation) -> Observation:
    made = {*seen.corrections, correction}
    return replace(seen, corrections=tuple(kind for kind in get_args(Correction) if kind in made))


def _has_moved(seen: Observation, earlier: Observation) -> bool:
    """Whether a row and column now mean another part of the picture, as when the board is read another way up."""

    def is_elsewhere(new: Cell, old: Cell) -> bool:
        is_shifted = new.box and old.box and dist(new.box[:2], old.box[:2]) > old.box.width / 2
        return (new.row, new.column) != (old.row, old.column) or bool(is_shifted)

    return len(seen.cells) != len(earlier.cells) or any(map(is_elsewhere, seen.cells, earlier.cells))
