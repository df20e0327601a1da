"""Which number is the score, and which the best. The board may help to choose, but never changes a digit."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from score2048._record.observation import Box
from score2048._vision.shown_score.pairing import pair
from score2048._vision.shown_score.tokens import Label, Meaning, Number

LOGO = 2048
MIN_PROMINENCE = 0.045  # text height over board height, for a lone number that neither label nor board vouches for
MAX_LONE_DISTANCE = 0.6  # in board heights, for the same
MAX_UNLABELLED_DISTANCE = 1.0  # in board heights, for any number that no label names
MIN_LONE_VALUE = 10  # a lone digit is more often a badge on a button
MAX_MOVES_SHARE = 0.2  # of the score; a number this small beside it counts moves
MIN_BEST_SHARE = 1.5  # of the score; a number this large before it is the best
MAX_FITTING_RATIO = 1.5  # two numbers further apart both fit only early in a game, when the lower may count moves
MAX_GROUP_GAP = 1.8  # in text heights, between two groups of widely spaced digits
SAME_ROW = 0.3  # in text heights, for both place and size


@dataclass(frozen=True, slots=True)
class Choice:
    score: Number | None
    best: Number | None  # a digit of it may be hidden
    labelled: bool  # a label named the score, so there is no need to look further
    complete: bool = False  # an exact label named the best too


def choose(tokens: list[Label | Number], board: Box, plausible: range) -> Choice:
    labels = [token for token in tokens if isinstance(token, Label)]
    numbers = sorted((token for token in tokens if isinstance(token, Number)), key=lambda n: _distance(n.box, board))
    pairs = pair(labels, [number for number in numbers if not _is_logo(number, numbers, labels)])
    named = [number for number in numbers if number in pairs and (number.shown or number.hidden)]
    meant = {meaning: [number for number in named if pairs[number].meaning is meaning] for meaning in Meaning}
    best, scores = _highest_up(meant[Meaning.BEST]), meant[Meaning.SCORE]
    if scores := [number for number in scores if pairs[number].exact] or scores:
        score = None if any(number.hidden for number in scores) else _among_labelled(scores, plausible)
        score = None if score and _is_fragment(score, numbers, pairs) else score
        best = best or (score and _best_beside(score, numbers, pairs))
        if score and score.shown:
            score = replace(score, shown=replace(score.shown, label_box=pairs[score].box))
        return Choice(score, best, labelled=True, complete=bool(best and pairs[best].exact))
    # Where the score's label is on show, a number under some other word is not the score.
    has_label = any(label.meaning is Meaning.SCORE and label.exact for label in labels)
    open_to_guess = [] if has_label else meant[Meaning.UNKNOWN]
    unclaimed = [n for n in numbers if n.shown and _value(n) != LOGO and (n not in pairs or n in open_to_guess)]
    nearby = [number for number in unclaimed if _distance(number.box, board) < MAX_UNLABELLED_DISTANCE]
    score = _unlabelled(nearby, pairs, best, board, plausible)
    # A hidden number in its row may be the score, and this one the best.
    has_rival = score and any(n.hidden and n not in pairs and _side_by_side(n, score) for n in numbers)
    return Choice(None if has_rival else score, best, labelled=False)


def _value(number: Number) -> int:
    return number.shown.value if number.shown else -1


def _distance(box: Box, other: Box) -> float:
    """The gap between two boxes, in heights of the second."""
    x = max(0, other.x - box.x - box.width, box.x - other.x - other.width)
    y = max(0, other.y - box.y - box.height, box.y - other.y - other.height)
    return math.hypot(x, y) / other.height


def _is_logo(number: Number, numbers: list[Number], labels: list[Label]) -> bool:
    """A 2048 is the game's name, unless a score's or best's label sits closer to it than to any other number."""
    if _value(number) != LOGO:
        return False
    known = [label for label in labels if label.meaning is not Meaning.UNKNOWN]
    others = pair(known, [other for other in numbers if _value(other) != LOGO])
    label = pair(known, numbers).get(number)
    return label is None or label in others.values() or (label.line != number.line and label.box.y > number.box.y)


def _highest_up(numbers: list[Number]) -> Number | None:
    return min(numbers, key=lambda number: number.box.y, default=None)


def _side_by_side(first: Number, second: Number) -> bool:
    height = max(first.box.height, second.box.height)
    return max(abs(first.box.y - second.box.y), abs(first.box.height - second.box.height)) < SAME_ROW * height


def _is_fragment(score: Number, numbers: list[Number], pairs: dict[Number, Label]) -> bool:
    """The finder may break a number in two at a wide thousands space, and only one part gets the label."""
    spare = (n for n in numbers if n not in pairs and n.line != score.line and _side_by_side(n, score))
    return any(_value(n) != LOGO and _distance(n.box, score.box) < MAX_GROUP_GAP for n in spare)


def _among_labelled(scores: list[Number], plausible: range) -> Number:
    """Two "score" labels side by side are a score and a best whose first word was lost; a best is seldom the lower."""
    twins = [number for number in scores if _side_by_side(number, scores[0])]
    if len(twins) > 1:
        return min(twins, key=_value)
    return next((number for number in scores if _value(number) in plausible), scores[0])


def _best_beside(score: Number, numbers: list[Number], pairs: dict[Number, Label]) -> Number | None:
    """A second box in the same row whose label ends in "score" too."""
    alike = (n for n in numbers if n is not score and n in pairs and pairs[n].meaning is Meaning.SCORE)
    return next((number for number in alike if _side_by_side(number, score)), None)


def _unlabelled(
    numbers: list[Number], pairs: dict[Number, Label], best: Number | None, board: Box, plausible: range
) -> Number | None:
    if fitting := [number for number in numbers if _value(number) in plausible]:
        largest = max(fitting, key=lambda number: number.box.height)
        score, *higher = sorted((number for number in fitting if _side_by_side(number, largest)), key=_value)
        if any(_value(number) > MAX_FITTING_RATIO * _value(score) > 0 for number in higher):
            return None
        # After a similar number, it may as well be the best, and that one a score that does not fit.
        before = (_value(n) for n in numbers if n not in fitting and _side_by_side(n, score) and n.box.x < score.box.x)
        has_rival = any(MAX_MOVES_SHARE < value / max(1, _value(score)) < MIN_BEST_SHARE for value in before)
        return None if has_rival and not best else score
    prominent = [
        number
        for number in numbers
        if _value(number) >= MIN_LONE_VALUE
        and number.box.height > MIN_PROMINENCE * board.height
        and board.x - number.box.width < number.box.x < board.x + board.width
        and _distance(number.box, board) < MAX_LONE_DISTANCE
        and (_side_by_side(number, best) if best and number in pairs else number not in pairs)
    ]
    return prominent[0] if len(prominent) == 1 else None
