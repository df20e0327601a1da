"""The attributes of a Reading that say what its picture shows, once corrected."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from score2048._record.corrections import Correction, Edits
from score2048._record.observation import AsRead, Board, Box, Cell, Observation, ShownScore, Status
from score2048._record.remarks import NO_GRID, Remark
from score2048._scoring.moves import is_finished


@dataclass(frozen=True, repr=False)
class ShownAttributes:
    seen: Observation = field(default_factory=Observation)
    _: KW_ONLY
    edits: Edits = field(default_factory=Edits)
    claim: ShownScore | None = None
    error: str | None = None

    @cached_property
    def shown(self) -> Observation:
        """What was seen, with the user's corrections."""
        return self.edits.applied_to(self.seen)

    @property
    def status(self) -> Status:
        """One of "ok", "uncertain" (the board is in doubt, and its figures are provisional), "no_board" and "error"."""
        if self.cells:
            return "uncertain" if self.shown.is_in_doubt else "ok"
        return "no_board" if self.error is None else "error"

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Each cell's value, confidence and place in the picture, row by row."""
        return self.shown.cells

    @cached_property
    def board(self) -> Board | None:
        """Rows of tiles, with 0 for an empty cell and None for a cell with no guess."""
        return self.shown.board or None

    @property
    def top_tile(self) -> int | None:
        """The largest tile. On an uncertain board it is provisional."""
        return max((cell.value for cell in self.cells if cell.value), default=None)

    @property
    def finished(self) -> bool | None:
        """Whether no move is left. None unless the status is "ok"."""
        return is_finished(self.board) if self.board and self.status == "ok" else None

    @property
    def in_game(self) -> int | None:
        """The score on the screen, or the claimed score if there is one."""
        return self._score.value if self._score else None

    @property
    def in_game_step(self) -> int | None:
        """What the score's last digit is worth: 100 for "20.1k", and 1 if it is exact."""
        return self._score.step if self._score else None

    @property
    def in_game_rounded(self) -> bool | None:
        """Whether the score is abbreviated, as in "20.1k"."""
        return self._score.step > 1 if self._score else None

    @property
    def claimed(self) -> int | None:
        """The score that was claimed for this picture."""
        return self.claim.value if self.claim else None

    @property
    def on_screen(self) -> ShownScore | None:
        """The score on the screen, where a claimed score has taken its place as `in_game`."""
        return self.shown.score if self.claim else None

    @property
    def score_box(self) -> Box | None:
        """Where in the picture the score was read."""
        return self.shown.score.box if self.shown.score else None

    @property
    def label_box(self) -> Box | None:
        """Where in the picture the score's label is."""
        return self.shown.score.label_box if self.shown.score else None

    @property
    def best(self) -> int | None:
        """The best score on the screen."""
        return self.shown.best.value if self.shown.best else None

    @property
    def doubt(self) -> str | None:
        """The part of the message that casts doubt on the board as a whole."""
        return self.shown.doubt

    @property
    def notes(self) -> tuple[str, ...]:
        """The remarks on the picture that cast no doubt."""
        return self.shown.notes

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """What the user has changed: any of "board", "tiles", "in_game" and "confirmed"."""
        return self.edits.kinds

    @property
    def as_read(self) -> AsRead | None:
        """What was seen before the user corrected it."""
        return self.seen.as_read() if self.edits else None

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The codes behind `doubt` and `notes`, as they were read."""
        return self.seen.remarks

    @property
    def shows_no_game(self) -> bool:
        """True for a picture with no sign of a game, and False for one whose board was seen but could not be read."""
        return self.status == "no_board" and (self.remarks or (NO_GRID,))[0].means_no_game

    @property
    def board_colour(self) -> str | None:
        """The colour between the tiles, as "#rrggbb", which tells one app from another."""
        return self.seen.board_colour

    @property
    def region(self) -> Box | None:
        """Where the user said that the board is."""
        return self.seen.region

    @property
    def seconds(self) -> float | None:
        """For a recording, the time of the frame that was read."""
        return self.seen.seconds

    @property
    def _score(self) -> ShownScore | None:
        return self.claim or self.shown.score
