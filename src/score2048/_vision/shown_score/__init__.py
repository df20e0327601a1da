"""Read the score and the best that the screen shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from score2048._media.load import Picture
from score2048._record.observation import Box, ShownScore
from score2048._vision.engines.engine import Engine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import Grid
from score2048._vision.imaging import Pixels, bounding_box, box_between
from score2048._vision.shown_score.areas import EVERYWHERE, GLANCE, Area, lines_by_area
from score2048._vision.shown_score.choice import Choice, choose
from score2048._vision.shown_score.tokens import Label, Number, tokens_of
from score2048._vision.straighten import straighten

SURROUNDINGS = 1.2  # in board sides: how much around a tilted board is straightened
SHORT_LINE = 8  # in text heights; most longer lines are sentences, so they are read last
MIN_CLEARANCE = 0.15  # in text heights: the space between two digits
TINY_TEXT = 6  # pixels of height; up to here, blur closes the gap that tells a 5 from a 6
LOOSER_X, LOOSER_Y = 0.3, 0.05  # in text heights, for the second reading


def read_scores(
    picture: Picture, grid: Grid, others: Sequence[Grid], plausible: range, engine: Engine
) -> tuple[ShownScore | None, ShownScore | None]:
    """The score and the best. `others` are the picture's other boards, and `plausible` is what this one could score."""
    view = straighten(picture.pixels, grid, margin=SURROUNDINGS)
    rivals = [view.box_around(other.corners) for other in others]

    def placed(box: Box | None) -> Box | None:
        return box and bounding_box(*view.corners_of([box], picture.reduction))

    score, best = (
        replace(shown, box=placed(shown.box), label_box=placed(shown.label_box)) if shown and shown.box else None
        for shown in _score_and_best(view.pixels, view.slots.box, rivals, plausible, engine)
    )
    return score, best


def _score_and_best(
    image: Pixels, board: Box, rivals: list[Box], plausible: range, engine: Engine
) -> list[ShownScore | None]:
    """A glance at the header will do if it gives both, or shows that a digit of the score is hidden."""
    glance = _search(image, GLANCE, board, rivals, plausible, engine)
    if glance.labelled and (glance.best or not glance.score):
        found = _confirmed(image, [glance.score, glance.best], engine)
        if all(found) or not glance.score:
            return found
    choice = _search(image, EVERYWHERE, board, rivals, plausible, engine)
    # A finer search may box the digits that are left without their cover.
    return _confirmed(image, [choice.score, None if glance.best and glance.best.hidden else choice.best], engine)


def _search(
    image: Pixels, areas: Sequence[Area], board: Box, rivals: list[Box], plausible: range, engine: Engine
) -> Choice:
    """Search the areas in turn until a label names the score."""
    tokens: list[Label | Number] = []
    choice = Choice(None, None, labelled=False)
    for boxes in lines_by_area(image, areas, board, rivals):
        short = [box for box in boxes if box.width < SHORT_LINE * box.height]
        for group in filter(None, (short, [box for box in boxes if box not in short])):
            tokens += [token for line in engine.read_lines(image, group) for token in tokens_of(line)]
            choice = choose(tokens, board, plausible)
            if choice.complete:
                break
        if choice.labelled:
            break
    return choice


def _confirmed(image: Pixels, numbers: list[Number | None], engine: Engine) -> list[ShownScore | None]:
    """Read each number's line again in a looser box: a digit that was cut off or guessed seldom comes out the same."""
    wanted = [number for number in numbers if number and not _touches_side(number.box, image)]
    again = dict(zip(wanted, engine.read_lines(image, [_loosened(number.line) for number in wanted]), strict=True))

    def holds(number: Number) -> bool:
        needed = THRESHOLDS["tiny_score_digit" if number.box.height <= TINY_TEXT else "score_digit"]
        twins = (token for token in tokens_of(again[number]) if isinstance(token, Number) and token.shown)
        return any(
            twin.shown
            and number.shown
            and twin.shown.value == number.shown.value
            and min(twin.confidence, number.confidence) >= needed
            for twin in twins
        )

    return [number.shown if number and number in again and holds(number) else None for number in numbers]


def _touches_side(box: Box, image: Pixels) -> bool:
    """More digits may lie beyond the picture's edge."""
    return bool(min(box.x, image.shape[1] - box.x - box.width) < MIN_CLEARANCE * box.height)


def _loosened(line: Box) -> Box:
    x, y = LOOSER_X * line.height, LOOSER_Y * line.height
    return box_between(line.x - x, line.y - y, line.x + line.width + x, line.y + line.height + y)
