"""What the user has changed. It is kept apart from what was seen, so it can be laid over a later reading too."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import dist
from typing import Literal, TypeAlias, get_args

from score2048._errors import BoardError
from score2048._record.observation import Cell, Observation, ShownScore
from score2048._record.typed_board import notes_on_shape, typed_observation
from score2048._scoring.validation import Tiles, checked_tile, quoted

Correction: TypeAlias = Literal["board", "tiles", "in_game", "confirmed"]

CORRECTED = ("corrected",)  # the evidence for a cell that the user has set


@dataclass(frozen=True, slots=True)
class Edits:
    """`made` says which kinds of correction there are.

    `cells` are the cells that the user has set, in row order, or all the cells of a board that was typed or confirmed.
    `score` counts only if "in_game" is among the kinds; None then removes a number that was mistaken for the score.
    """

    made: tuple[Correction, ...] = ()
    cells: tuple[Cell, ...] = ()
    score: ShownScore | None = None

    @classmethod
    def found_in(cls, corrected: Observation, made: Iterable[Correction]) -> Edits:
        """The edits of a stored record, whose cells and score are already corrected."""
        edits = cls()._adding(*made)
        cells = (cell for cell in corrected.cells if edits.has_whole_board or cell.evidence == CORRECTED)
        return replace(edits, cells=tuple(cells), score=corrected.score if "in_game" in edits.made else None)

    @property
    def has_whole_board(self) -> bool:
        return "board" in self.made or "confirmed" in self.made

    def applied_to(self, seen: Observation) -> Observation:
        if not self.made:
            return seen
        cells = self.cells if self.has_whole_board else _merged(seen.cells, self.cells)
        return replace(
            seen,
            cells=cells,
            score=self.score if "in_game" in self.made else seen.score,
            notes=notes_on_shape(cells) if "board" in self.made else seen.notes,
            # No single tile settles a doubt about the whole board, but all of them together do.
            doubt=None if len(self.cells) == len(cells) else seen.doubt,
        )

    def with_board(self, tiles: Tiles) -> Edits:
        return replace(self._adding("board"), cells=typed_observation(tiles).cells)

    def with_tiles(self, seen: Observation, tiles: Mapping[tuple[int, int], int]) -> Edits:
        """Raises BoardError for a place or value that cannot be."""
        if not isinstance(tiles, Mapping):
            raise BoardError(f"corrected tiles are given as {{(row, column): value}}, not as {type(tiles).__name__}")
        board = {_place(cell): cell for cell in self.applied_to(seen).cells}
        cells = []
        for place, value in tiles.items():
            if place not in board:
                raise BoardError(f"the board has no cell at {quoted(place)}: rows and columns count from 0")
            cell = board[place]
            cells.append(_set(cell, checked_tile(value, f"row {cell.row + 1}, column {cell.column + 1}")))
        return replace(self._adding("tiles"), cells=_merged(self.cells, cells)) if cells else self

    def with_score(self, score: ShownScore | None) -> Edits:
        return replace(self._adding("in_game"), score=score)

    def confirming(self, seen: Observation) -> Edits:
        """Accept every guess, and the board as a whole."""
        board = self.applied_to(seen).cells
        guesses = (_set(cell, cell.value) for cell in board if cell.doubtful and cell.value is not None)
        return replace(self._adding("confirmed"), cells=_merged(board, guesses))

    def following(self, seen: Observation, other: Edits) -> Edits:
        """Add the edits of another picture of the same position, whose cells lie elsewhere."""
        edits = replace(self._adding("board"), cells=other.cells) if "board" in other.made else self
        board = {_place(cell): cell.value for cell in edits.applied_to(seen).cells}
        tiles = {
            _place(cell): cell.value
            for cell in other.cells
            if cell.value is not None and _place(cell) in board
            if cell.evidence == CORRECTED or cell.value != board[_place(cell)]
        }
        edits = edits.with_tiles(seen, tiles)
        if "confirmed" in other.made:
            edits = edits.confirming(seen)
        return edits.with_score(other.score) if "in_game" in other.made else edits

    def can_move(self, old: Observation, new: Observation) -> bool:
        """Whether edits to one reading of a picture mean the same on another, which may see the board differently."""
        if self.made and not new.cells:
            return False
        return not self.cells or (len(old.cells) == len(new.cells) and all(map(_is_same_cell, old.cells, new.cells)))

    def _adding(self, *kinds: Correction) -> Edits:
        return replace(self, made=tuple(kind for kind in get_args(Correction) if kind in self.made + kinds))


def _place(cell: Cell) -> tuple[int, int]:
    return cell.row, cell.column


def _merged(cells: Iterable[Cell], changed: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted({_place(cell): cell for cell in (*cells, *changed)}.values(), key=_place))


def _set(cell: Cell, value: int) -> Cell:
    return replace(cell, value=value, confidence=1.0, evidence=CORRECTED, doubtful=False)


def _is_same_cell(old: Cell, new: Cell) -> bool:
    is_elsewhere = old.box and new.box and dist(old.box[:2], new.box[:2]) > old.box.width / 2
    return _place(old) == _place(new) and not is_elsewhere
