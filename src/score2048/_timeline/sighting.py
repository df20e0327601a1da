"""A frame that was read, and for how long the screen was still around it."""

from __future__ import annotations

from dataclasses import dataclass

from score2048._media.frame import Frame
from score2048._record.observation import Board
from score2048._record.reading import Reading
from score2048._scoring.moves import tile_sum

SHORTEST_REST = 0.09  # seconds: less than a frame of a slow GIF, and more than the pause between a slide and a merge
LONG_REST = 0.4  # seconds: longer than a whole move takes, so that the board is as sure as in a screenshot
PATIENCE = 0.7  # seconds: the longest wait for anything to change. By then the "+N" over the score has faded.


@dataclass(frozen=True, slots=True)
class Sighting:
    """The board was still from `start` until `end` at least, in seconds. `frame` is from that time."""

    start: float
    end: float
    frame: Frame
    reading: Reading

    @property
    def rest(self) -> float:
        return self.end - self.start

    @property
    def is_held(self) -> bool:
        return self.rest >= LONG_REST

    @property
    def is_ok(self) -> bool:
        return self.reading.status == "ok"

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether it counts as a position whatever came before it."""
        return self.is_ok and self.rest >= PATIENCE

    @property
    def board(self) -> Board:
        return self.reading.board or ()

    @property
    def total(self) -> int:
        return tile_sum(self.board)

    @property
    def sure_tiles(self) -> Board:
        """The board with its doubtful cells left empty."""
        doubtful = {(cell.row, cell.column) for cell in self.reading.cells if cell.doubtful}
        return tuple(
            tuple(0 if (y, x) in doubtful else tile for x, tile in enumerate(row)) for y, row in enumerate(self.board)
        )
