"""Where to look for the score, in order, and which lines of text there are worth reading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from score2048._record.observation import Box
from score2048._vision.imaging import Pixels, box_between, clip
from score2048._vision.shown_score.finder import find_lines

SEARCH_BOARD_SIDE = 400  # pixels; at this scale scores are 7 to 60 px tall, the range that the finder knows
MAX_ENLARGEMENT = 1.6
MAX_SEARCH_PIXELS = 900_000  # in one area; bounds the work on a large desktop
MAX_LINE_LENGTH = 60  # in text heights; a status bar fits in this
MAX_LINES = 30  # in one area, nearest the board first
SIDE_OVERLAP = 0.3  # in board sides: a header's line may straddle the board's edge
MIN_AREA_WIDTH, MIN_AREA_HEIGHT = 0.2, 0.04  # in board sides; a score does not fit in less
BELOW, BESIDE = 2.5, 4.0  # how much more a distance counts than one above the board


class Area(NamedTuple):
    """0 and 1 are the board's edges, and distances from them count in its longer side."""

    left: float
    top: float
    right: float
    bottom: float
    zoom: float = 1


GLANCE = (Area(-0.25, -0.66, 1.25, 0.02, zoom=0.8),)  # enough for most phones' headers, at half the cost
# Above, below, right and left, as deep as apps' headers and panels go. Then far above and below, for a status bar.
EVERYWHERE = (
    Area(-0.25, -0.8, 1.25, 0.02),
    Area(-0.25, 0.98, 1.25, 1.5),
    Area(1 - SIDE_OVERLAP, -0.4, 2.2, 1.2),
    Area(-1.2, -0.4, SIDE_OVERLAP, 1.2),
    Area(-3, -1.8, 4, 0.02, zoom=1.6),
    Area(-3, 0.98, 4, 2.8, zoom=1.6),
)


def lines_by_area(image: Pixels, areas: Sequence[Area], board: Box, rivals: Sequence[Box]) -> Iterator[list[Box]]:
    """The new lines in each area, without those that belong to `rivals`, the picture's other boards."""
    seen: list[Box] = []
    for area, scale in _placed_areas(image, areas, board):
        boxes = [
            box
            for box in find_lines(image, area, scale)
            if _worth_reading(box, area, image, board, seen)
            and all(_remoteness(box, board) < _remoteness(box, rival) for rival in rivals)
        ]
        boxes = sorted(boxes, key=lambda box: abs(box.y - board.y))[:MAX_LINES]
        seen += boxes
        yield boxes


def _placed_areas(image: Pixels, areas: Sequence[Area], board: Box) -> Iterator[tuple[Box, float]]:
    """Those that the picture has room for, in its pixels, each with the scale at which to search it."""
    unit = max(board.width, board.height)
    usual = min(SEARCH_BOARD_SIDE / unit, MAX_ENLARGEMENT)
    for left, top, right, bottom, zoom in areas:
        scale = min(usual * zoom, max(usual, 1))  # zooming past the picture's own pixels shows nothing more
        xs = _placed(left, board.x, board.width, unit), _placed(right, board.x, board.width, unit)
        ys = _placed(top, board.y, board.height, unit), _placed(bottom, board.y, board.height, unit)
        area = clip(box_between(xs[0], ys[0], xs[1], ys[1]), image)
        if area.height > MIN_AREA_HEIGHT * unit and area.width > (MIN_AREA_WIDTH + SIDE_OVERLAP) * unit:
            yield area, min(scale, (MAX_SEARCH_PIXELS / (area.width * area.height)) ** 0.5)


def _placed(position: float, start: int, length: int, unit: int) -> float:
    return start + position * unit if position < 0.5 else start + length + (position - 1) * unit


def _remoteness(line: Box, board: Box) -> float:
    """How unlikely a line is to belong to a board, where a picture has several. Most scores stand above theirs."""
    x, y = (line.x + line.width / 2 - board.x) / board.width, (line.y + line.height / 2 - board.y) / board.height
    return max(0, -y) + BELOW * max(0, y - 1) + BESIDE * max(0, -x, x - 1)


def _worth_reading(box: Box, area: Box, image: Pixels, board: Box, seen: list[Box]) -> bool:
    """Not a sentence, a line already read, or one that the area's edge cuts."""
    x, y = box.x + box.width / 2, box.y + box.height / 2
    if any(0 <= x - other.x <= other.width and 0 <= y - other.y <= other.height for other in (board, *seen)):
        return False
    reach = box.height / 2
    cut_left = area.x > 0 and box.x - area.x < reach
    right = area.x + area.width
    cut_right = right < image.shape[1] and right - box.x - box.width < reach
    cut_top = box.y - area.y < (reach / 2 if area.y else 0)
    return box.width < MAX_LINE_LENGTH * box.height and not (cut_left or cut_right or cut_top)
