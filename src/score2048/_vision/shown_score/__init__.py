"""Read the score and the best that the screen shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from score2048._media.load import Picture
from score2048._record.observation import Box, ShownScore
from score2048._vision.engines.engine import Engine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import Grid
from score2048._vision.imaging import Pixels, bounding_box, box_between, clip
from score2048._vision.shown_score.choice import Choice, choose
from score2048._vision.shown_score.finder import find_lines
from score2048._vision.shown_score.tokens import Label, Number, tokens_of
from score2048._vision.straighten import straighten

SURROUNDINGS = 1.2  # in board sides: how much around a tilted board is straightened
SEARCH_BOARD_SIDE = 400  # pixels; at this scale scores are 7 to 60 px tall, the range that the finder knows
MAX_ENLARGEMENT = 1.6
SHORT_LINE, MAX_LINE_LENGTH = 8, 32  # in text heights; most long lines are sentences, so they are read last
MAX_LINES = 30  # an area, nearest the board first
MIN_CLEARANCE = 0.15  # in text heights: the space between two digits
LOOSER_X, LOOSER_Y = 0.3, 0.05  # in text heights, for the second reading
SIDE_OVERLAP = 0.3  # in board sides: a header's line may straddle the board's edge
BELOW, BESIDE = 2.5, 4.0  # how much more a distance counts than one above the board
MIN_AREA_WIDTH, MIN_AREA_HEIGHT = 0.2, 0.05  # in board sides; a score does not fit in less


def read_scores(
    picture: Picture, grid: Grid, others: Sequence[Grid], plausible: range, engine: Engine
) -> tuple[ShownScore | None, ShownScore | None]:
    """The score and the best. `others` are the picture's other boards, and `plausible` is what this one could score."""
    view = straighten(picture.pixels, grid, margin=SURROUNDINGS)
    rivals = [view.box_around(other.corners) for other in others]
    choice = _search(view.pixels, view.slots.box, rivals, plausible, engine)
    score, best = (
        replace(shown, box=bounding_box(view.corners_of(shown.box, picture.reduction))) if shown and shown.box else None
        for shown in _confirmed(view.pixels, [choice.score, choice.best], engine)
    )
    return score, best


def _search(image: Pixels, board: Box, rivals: list[Box], plausible: range, engine: Engine) -> Choice:
    """Search outwards from the board until a label names the score."""
    tokens: list[Label | Number] = []
    choice = Choice(None, None, labelled=False)
    for boxes in _lines_by_area(image, board):
        boxes = [box for box in boxes if all(_remoteness(box, board) < _remoteness(box, rival) for rival in rivals)]
        short = [box for box in boxes if box.width < SHORT_LINE * box.height]
        for group in filter(None, (short, [box for box in boxes if box not in short])):
            tokens += [token for line in engine.read_lines(image, group) for token in tokens_of(line)]
            choice = choose(tokens, board, plausible)
            if choice.labelled and choice.best:
                break
        if choice.labelled:
            break
    return choice


def _remoteness(line: Box, board: Box) -> float:
    """How unlikely a line is to belong to a board, where a picture has several. Most scores stand above theirs."""
    x, y = (line.x + line.width / 2 - board.x) / board.width, (line.y + line.height / 2 - board.y) / board.height
    return max(0, -y) + BELOW * max(0, y - 1) + BESIDE * max(0, -x, x - 1)


def _lines_by_area(image: Pixels, board: Box) -> Iterator[list[Box]]:
    scale = min(SEARCH_BOARD_SIDE / max(board.width, board.height), MAX_ENLARGEMENT)
    seen: list[Box] = []
    for area in _areas(image, board):
        boxes = [box for box in find_lines(image, area, scale) if _worth_reading(box, area, image, board, seen)]
        boxes = sorted(boxes, key=lambda box: abs(box.y - board.y))[:MAX_LINES]
        seen += boxes
        yield boxes


def _areas(image: Pixels, board: Box) -> Iterator[Box]:
    """Above, below, right, left, then far above; each as deep as apps' headers and side panels go."""
    unit = max(board.width, board.height)
    left, top, right, bottom = board.x, board.y, board.x + board.width, board.y + board.height
    overlap = SIDE_OVERLAP * unit
    for edges in (
        (left - 0.25 * unit, top - 0.8 * unit, right + 0.25 * unit, top + 0.02 * unit),
        (left - 0.25 * unit, bottom - 0.02 * unit, right + 0.25 * unit, bottom + 0.5 * unit),
        (right - overlap, top - 0.4 * unit, right + 1.2 * unit, bottom + 0.2 * unit),
        (left - 1.2 * unit, top - 0.4 * unit, left + overlap, bottom + 0.2 * unit),
        (left - 0.25 * unit, top - 1.4 * unit, right + 0.25 * unit, top - 0.55 * unit),
    ):
        area = clip(box_between(*edges), image)
        if area.height > MIN_AREA_HEIGHT * unit and area.width > MIN_AREA_WIDTH * unit + overlap:
            yield area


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


def _confirmed(image: Pixels, numbers: list[Number | None], engine: Engine) -> list[ShownScore | None]:
    """Read each number's line again in a looser box: a digit that was cut off or guessed seldom comes out the same."""
    wanted = [number for number in numbers if number and not _touches_side(number.box, image)]
    again = dict(zip(wanted, engine.read_lines(image, [_loosened(number.line) for number in wanted]), strict=True))

    def holds(number: Number) -> bool:
        twins = (token for token in tokens_of(again[number]) if isinstance(token, Number) and token.shown)
        return any(
            twin.shown
            and number.shown
            and twin.shown.value == number.shown.value
            and min(twin.confidence, number.confidence) >= THRESHOLDS["score_digit"]
            for twin in twins
        )

    return [number.shown if number and number in again and holds(number) else None for number in numbers]


def _touches_side(box: Box, image: Pixels) -> bool:
    """More digits may lie beyond the picture's edge."""
    return bool(min(box.x, image.shape[1] - box.x - box.width) < MIN_CLEARANCE * box.height)


def _loosened(line: Box) -> Box:
    x, y = LOOSER_X * line.height, LOOSER_Y * line.height
    return box_between(line.x - x, line.y - y, line.x + line.width + x, line.y + line.height + y)
