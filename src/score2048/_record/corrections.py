"""What the user has changed. It holds only values, so it can be laid over a copy of the picture or a new reading."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Final, Literal, TypeAlias, cast

from score2048._errors import BoardError
from score2048._record.observation import Board, Cell, Observation, ShownScore
from score2048._record.typed_board import checked_shown_score, typed_observation
from score2048._scoring.validation import Tiles, checked_tile, quoted

Correction: TypeAlias = Literal["board", "tiles", "in_game", "confirmed"]
Place: TypeAlias = tuple[int, int]

CORRECTED = ("corrected",)  # the evidence for a cell that the user has set
NO_SCORE: Final = "none"  # the number that was read is not the score


@dataclass(frozen=True, slots=True)
class Edits:
    """A `board` typed in whole, single `tiles` as (row, column, value), the `score`, and the board as `confirmed`."""

    board: Board | None = None
    tiles: tuple[tuple[int, int, int], ...] = ()
    score: ShownScore | Literal["none"] | None = None
    confirmed: Board | None = None

    @classmethod
    def asked_of(
        cls,
        shown: Observation,
        tiles: Mapping[Place, int] | None = None,
        in_game: int | str | None = None,
        board: Tiles | str | None = None,
        confirmed: bool = False,
    ) -> Edits:
        """What the arguments of `Reading.corrected` would change in `shown`. Raises BoardError as that does."""
        if board is None and not shown.cells and (tiles is not None or in_game is not None or confirmed):
            raise BoardError("there is no board to correct: type one in")
        typed = None if board is None else typed_observation(board).board
        is_left_alone = typed == shown.board and in_game is not None  # as by a form that has both
        edits = cls(board=None if is_left_alone else typed)
        if tiles is not None:
            edits = replace(edits, tiles=tuple(sorted(_checked_tiles(tiles, edits.applied_to(shown)))))
        if in_game is not None:
            is_blank = isinstance(in_game, str) and not in_game.strip()
            edits = replace(edits, score=(shown.score and NO_SCORE) if is_blank else checked_shown_score(in_game))
        if confirmed:
            edits = replace(edits, confirmed=edits.applied_to(shown).board)
        return edits.changing(shown)

    @property
    def kinds(self) -> tuple[Correction, ...]:
        parts: dict[Correction, object]
        parts = {"board": self.board, "tiles": self.tiles, "in_game": self.score, "confirmed": self.confirmed}
        return tuple(kind for kind, part in parts.items() if part)

    def __bool__(self) -> bool:
        return bool(self.board or self.tiles or self.score or self.confirmed)

    def then(self, later: Edits) -> Edits:
        """Both together. Where they differ, the later one counts."""
        score = later.score or self.score
        if later.board:
            return replace(later, score=score)
        tiles = {(row, column): value for row, column, value in (*self.tiles, *later.tiles)}
        merged = tuple(sorted((*place, value) for place, value in tiles.items()))
        return Edits(self.board, merged, score, later.confirmed or self.confirmed)

    def changing(self, seen: Observation) -> Edits:
        """Only the edits that make a difference to `seen`. Vouching for a guess is one.

        A removed score always counts, as a record of release 1.3.0 does not say what had been read.
        """
        shown = self.applied_to(seen)
        score = None if self.score != NO_SCORE and _figure(shown.score) == _figure(seen.score) else self.score
        confirmed = self.confirmed and shown.board
        if self.board and (seen.is_in_doubt or shown.board != seen.board):
            return Edits(shown.board, self.tiles, score, confirmed)
        tiles = (
            (new.row, new.column, new.value or 0)
            for old, new in zip(seen.cells, shown.cells, strict=True)
            if new.value != old.value or (new is not old and not confirmed and (old.doubtful or seen.doubt))
        )
        return Edits(None, tuple(tiles), score, confirmed)

    def applied_to(self, seen: Observation) -> Observation:
        if not self:
            return seen
        base = typed_observation(cast("Tiles", self.board)) if self.board else seen
        tiles = {(row, column): value for row, column, value in self.tiles}
        accepted = {(y, x): value for y, row in enumerate(self.confirmed or ()) for x, value in enumerate(row)}

        def corrected(cell: Cell) -> Cell:
            place = cell.row, cell.column
            value = tiles.get(place, accepted.get(place))
            if value is None or not (place in tiles or cell.doubtful or value != cell.value):
                return cell
            return replace(cell, value=value, confidence=1.0, evidence=CORRECTED, doubtful=False)

        # No single tile settles a doubt about the whole board, but all of them together do.
        is_settled = self.confirmed or len(tiles) == len(base.cells)
        return replace(
            seen,
            cells=tuple(map(corrected, base.cells)),
            score=None if self.score == NO_SCORE else self.score or seen.score,
            remarks=tuple(remark for remark in base.remarks if not (is_settled and remark.casts_doubt)),
        )


def _checked_tiles(tiles: Mapping[Place, int], shown: Observation) -> Iterator[tuple[int, int, int]]:
    if not isinstance(tiles, Mapping):
        raise BoardError(f"corrected tiles are given as {{(row, column): value}}, not as {type(tiles).__name__}")
    cells = {(cell.row, cell.column): cell for cell in shown.cells}
    for place, value in tiles.items():
        if (cell := cells.get(place)) is None:
            raise BoardError(f"the board has no cell at {quoted(place)}: rows and columns count from 0")
        yield cell.row, cell.column, checked_tile(value, f"row {cell.row + 1}, column {cell.column + 1}")


def _figure(score: ShownScore | None) -> tuple[int, int] | None:
    return (score.value, score.step) if score else None
