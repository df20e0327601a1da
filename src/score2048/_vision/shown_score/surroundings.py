"""Where to look for the score, and which lines of text there are worth reading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from score2048._media.picture import Picture
from score2048._record.observation import Box
from score2048._vision.engines import rapid
from score2048._vision.grid import Grid
from score2048._vision.imaging import Pixels, bounding_box, box_between, clip, resize, scaling
from score2048._vision.shown_score.finder import find_lines
from score2048._vision.straighten import Upright, straighten

MARGIN = 1.2  # in board sides: how much around a tilted board is straightened
# Beyond these shapes of cell, the picture has likely been squeezed. Terminals draw wide cells, but few apps tall ones.
TALLEST, WIDEST = 1.15, 1.8
MAX_STRETCHED_PIXELS = 12_000_000
MAX_ENLARGEMENT = 1.6
CLOSE_ACROSS, CLOSE_DOWN = 12, 6  # in heights of a label
CLOSE_HEIGHT = 11  # pixels, to which that label is scaled
BELOW, BESIDE = 2.5, 4.0  # how much more a distance counts than one above the board


class Reach(NamedTuple):
    """How far a search reaches from the board, in board sides, and how finely it looks."""

    above: float
    beside: float
    below: float | None  # None stops at the board's top
    board_side: int  # in pixels, as the finder sees it
    pixels: int  # the most that the finder is shown
    lines: int  # the most that are read, nearest the board first
    length: int  # of the longest that is read, in text heights; a status bar fits in 60


@dataclass(frozen=True, slots=True, eq=False)
class Surroundings:
    """A board and what is around it, upright and with text in its true proportions."""

    view: Upright
    board: Box
    rivals: Sequence[Box]  # the picture's other boards
    reduction: int

    @classmethod
    def of(cls, picture: Picture, grid: Grid, others: Sequence[Grid], sharper: Picture | None = None) -> Surroundings:
        """The grids were found in `picture`. `sharper` is the same photo decoded larger, to be used in its place."""
        if sharper:
            zoom = scaling(*[picture.reduction / sharper.reduction] * 2)
            picture, (grid, *others) = sharper, (replace(g, homography=zoom @ g.homography) for g in (grid, *others))
        view = _unsqueezed(straighten(picture.pixels, grid, margin=MARGIN), grid)
        board, *rivals = (view.box_around(each.corners) for each in (grid, *others))
        return cls(view, board, rivals, picture.reduction)

    @property
    def pixels(self) -> Pixels:
        return self.view.pixels

    def in_picture(self, box: Box) -> Box:
        return bounding_box(*self.view.corners_of([box], self.reduction))

    def lines(self, search: Reach) -> list[Box]:
        part = _around(self.board, search.above, search.beside, search.below, self.pixels)
        affordable = (search.pixels / (part.width * part.height)) ** 0.5
        scale = min(search.board_side / max(self.board[2:]), MAX_ENLARGEMENT, affordable)
        lines = [line for line in find_lines(self.pixels, part, scale) if self._is_worth_reading(line, part)]
        lines = [line for line in lines if line.width < search.length * line.height]
        return sorted(lines, key=lambda line: _remoteness(line, self.board))[: search.lines]

    def lines_near(self, label: Box) -> list[Box]:
        """A second opinion on where the lines are, around a label whose number was not read."""
        x, y, width, height = label
        across, down = CLOSE_ACROSS * height, CLOSE_DOWN * height
        part = clip(box_between(x - across, y - down, x + width + across, y + height + down), self.pixels)
        lines = rapid.find_lines(self.pixels, part, CLOSE_HEIGHT / height)
        return [line for line in lines if self._is_worth_reading(line, part)]

    def _is_worth_reading(self, line: Box, part: Box) -> bool:
        """Not a tile's number, another board's line, or a line that the edge of the search cuts."""
        x, y, width, height = line
        right, reach = part.x + part.width, height / 2
        is_cut = (part.x and x - part.x < reach) or (right < self.pixels.shape[1] and right - x - width < reach)
        is_cut = is_cut or y - part.y < (reach / 2 if part.y else 0)
        remoteness = _remoteness(line, self.board)
        is_ours = remoteness > 0 and all(remoteness < _remoteness(line, rival) for rival in self.rivals)
        return is_ours and not is_cut


def _unsqueezed(view: Upright, grid: Grid) -> Upright:
    """Tall cells are made square. Wide ones may be meant, so they are made only as narrow as WIDEST."""
    shape = grid.pitches[0] / grid.pitches[1]
    if 1 / TALLEST <= shape <= WIDEST:
        return view
    (height, width, _), across, down = view.pixels.shape, max(1, 1 / shape), max(1, shape / WIDEST)
    zoom = min(1, (MAX_STRETCHED_PIXELS / (width * across * height * down)) ** 0.5)
    pixels = resize(view.pixels, round(width * across * zoom), round(height * down * zoom))
    return replace(view, pixels=pixels, to_picture=view.to_picture @ scaling(1 / across / zoom, 1 / down / zoom))


def _around(board: Box, above: float, beside: float, below: float | None, image: Pixels) -> Box:
    (x, y, width, height), side = board, max(board.width, board.height)
    bottom = y + 0.02 * side if below is None else y + height + below * side
    return clip(box_between(x - beside * side, y - above * side, x + width + beside * side, bottom), image)


def _remoteness(line: Box, board: Box) -> float:
    """How unlikely a line is to belong to a board; 0 if it is on it. Most scores stand above theirs."""
    x, y = (line.x + line.width / 2 - board.x) / board.width, (line.y + line.height / 2 - board.y) / board.height
    return max(0, -y) + BELOW * max(0, y - 1) + BESIDE * max(0, -x, x - 1)
