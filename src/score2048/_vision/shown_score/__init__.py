"""Read the score and the best that the screen shows: find lines, read them, choose a number, and confirm it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from score2048._media.picture import Picture
from score2048._record.observation import Box, ShownScore
from score2048._vision.engines.engine import Engine, TextLine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import Grid
from score2048._vision.shown_score.agreement import is_confirmed
from score2048._vision.shown_score.choice import Choice, choose
from score2048._vision.shown_score.surroundings import Reach, Surroundings
from score2048._vision.shown_score.tokens import Number

GLANCE = Reach(above=0.66, beside=0.25, below=None, board_side=320, pixels=900_000, lines=30, length=26)
SWEEP = Reach(above=1.8, beside=3, below=1.8, board_side=560, pixels=1_500_000, lines=40, length=60)


def read_scores(
    picture: Picture,
    grid: Grid,
    others: Sequence[Grid],
    plausible: range,
    engine: Engine,
    sharper: Callable[[], Picture] | None = None,
    *,
    is_moving: bool = False,
) -> tuple[ShownScore | None, ShownScore | None]:
    """The score and the best. `others` are the picture's other boards, and `plausible` is what this one could score.

    `sharper` decodes a photo again at a larger size. `is_moving` says that the board was caught in a move.
    """
    around, found = Surroundings.of(picture, grid, others), _Findings(plausible, is_moving)
    choice = found.weigh(around, lines := engine.read_lines(around.pixels, around.lines(GLANCE)))
    if sharper and not (choice.label and found.score) and max(around.board[2:]) < SWEEP.board_side:
        around, found = Surroundings.of(picture, grid, others, sharper()), _Findings(plausible, is_moving)
    if not found.is_final:
        choice = found.weigh(around, lines := engine.read_lines(around.pixels, around.lines(SWEEP)))
    if choice.label and not (found.is_final or found.score):
        boxes = around.lines_near(choice.label.box)
        context = [line for line in lines if not any(_overlap(line.box, box) for box in boxes)]
        found.weigh(around, engine.read_lines(around.pixels, boxes) + context)
    return found.score, found.best


@dataclass(slots=True)
class _Findings:
    """What the searches have found so far. Boxes are in pixels of the full-size picture."""

    plausible: range
    is_moving: bool
    score: ShownScore | None = None
    best: ShownScore | None = None
    is_final: bool = False  # the score has a label, and is either confirmed or covered
    doubted: list[Box] = field(default_factory=list)

    def weigh(self, around: Surroundings, lines: list[TextLine]) -> Choice:
        choice = choose(lines, around.board, self.plausible)
        if not (self.score and choice.chance_of(self.score.value) > THRESHOLDS["score_kept"]):
            self.score = self._confirmed(choice.score, around, self.plausible)
        if self.score and choice.score and choice.label:
            self.score = replace(self.score, label_box=around.in_picture(choice.label.box))
        # The board says little about a best, so one that was cut from the score is only as good as the score.
        if not self.best and choice.best and (self.score or not choice.best.whole):
            least = min(self.plausible.start, self.score.value if self.score else sys.maxsize)
            self.best = self._confirmed(choice.best, around, range(least, sys.maxsize))
        # A finer search may yet find the last digit of a score that is far too low, on the next line.
        is_whole = self.score and not 0 < 10 * self.score.value < self.plausible.stop
        self.is_final = bool(choice.label and choice.score and (is_whole or choice.score.is_marked))
        self.doubted += (around.in_picture(number.outline) for number in choice.chances if number.is_marked)
        return choice

    def _confirmed(self, number: Number | None, around: Surroundings, likely: range) -> ShownScore | None:
        if not (number and number.shown):
            return None
        box = around.in_picture(number.outline)
        # With each new try, both readers may make the same mistake or overlook a cover, so a suspect number gets one.
        if (self.is_moving or number.value not in likely) and any(_overlap(earlier, box) for earlier in self.doubted):
            return None
        # Both readers take two blended digits for a third, and are only a little less sure of it.
        may_be_blended = self.is_moving and number.confidence < THRESHOLDS["score_in_motion"]
        if not may_be_blended and is_confirmed(number, around.pixels, likely):
            return replace(number.shown, box=box)
        self.doubted.append(box)
        return None


def _overlap(first: Box, second: Box) -> bool:
    """Whether the middle of either is in the other."""
    across, down = (abs(first[at] + first[at + 2] / 2 - second[at] - second[at + 2] / 2) for at in (0, 1))
    return across <= max(first.width, second.width) / 2 and down <= max(first.height, second.height) / 2
