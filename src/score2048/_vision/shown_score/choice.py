"""Which number is the score, and which the best. The board may help to choose, but never changes a digit."""

from __future__ import annotations

import math
from dataclasses import dataclass

from score2048._record.observation import Box
from score2048._vision.shown_score.pairing import pair
from score2048._vision.shown_score.tokens import Label, Meaning, Number

LOGO = 2048
MAX_UNLABELLED_DISTANCE = 1.0  # in board heights, for any number that no label names
MAX_LONE_DISTANCE = 0.6  # the same for a lone number that does not fit the board either
MIN_PROMINENCE = 0.045  # text height over board height, for such a number
MIN_LONE_VALUE = 10  # a lone digit is more often a badge on a button
MAX_MOVES_SHARE = 0.2  # of the score; a number this small beside it counts moves
MIN_BEST_SHARE = 1.5  # of the score; a number this large before it is the best
MAX_GROUP_GAP = 1.8  # in text heights, between two parts of one number
SAME_ROW = 0.3  # in text heights, for both place and size

Pairs = dict[Number, Label]


@dataclass(frozen=True, slots=True)
class Choice:
    """Either number may have a hidden digit."""

    score: Number | None
    best: Number | None
    label: Label | None  # the one that names the score
    has_clue: bool  # if there is no score, a better reader might yet find one


def choose(tokens: list[Label | Number], board: Box, plausible: range) -> Choice:
    labels = [token for token in tokens if isinstance(token, Label)]
    numbers = sorted((token for token in tokens if isinstance(token, Number)), key=lambda n: _distance(n.box, board))
    numbers = [number for number in numbers if not _is_logo(number, numbers, labels)]
    pairs = pair(labels, numbers)
    meant: dict[Meaning, list[Number]] = {meaning: [] for meaning in Meaning}
    for number in numbers:
        if number.shown or number.hidden:
            meant[pairs[number].meaning if number in pairs else Meaning.UNKNOWN].append(number)
    spare = [n for n in meant[Meaning.UNKNOWN] if _distance(n.box, board) < MAX_UNLABELLED_DISTANCE]
    best = min(meant[Meaning.BEST], key=lambda number: number.box.y, default=None)

    named = meant[Meaning.SCORE]
    # A label that is only like the score's may be a misread "best score", so it is ignored if another number fits.
    is_contested = any(n.value in plausible for n in spare) and not any(n.hidden for n in named)
    if scores := [number for number in named if pairs[number].exact] or ([] if is_contested else named):
        score = _labelled(scores, plausible)
        twin = next((n for n in named if n is not score and _side_by_side(n, score)), None)
        if twin and twin in scores and twin.box.x < score.box.x and score.value not in plausible and not score.hidden:
            return Choice(None, best, pairs[score], has_clue=True)  # their sizes and their order disagree
        best = best or twin
        return Choice(_if_whole(score, spare), _if_whole(best, spare), pairs[score], has_clue=True)

    has_label = any(label.meaning is Meaning.SCORE and label.exact for label in labels)
    candidates = [n for n in spare if n not in pairs or not (has_label or _is_other_counter(n, best, pairs))]
    guess = _fitting(candidates + named, best, plausible) or _lone(candidates, pairs, board, plausible)
    # A hidden number in its row may be the score, and this one the best.
    is_clear = guess and not any(number.hidden and _side_by_side(number, guess) for number in spare)
    has_clue = has_label or bool(best) or any(number.shown for number in spare)
    return Choice(guess if is_clear else None, best, None, has_clue=has_clue)


def _distance(box: Box, other: Box) -> float:
    """The gap between two boxes, in heights of the second."""
    x = max(0, other.x - box.x - box.width, box.x - other.x - other.width)
    y = max(0, other.y - box.y - box.height, box.y - other.y - other.height)
    return math.hypot(x, y) / other.height


def _side_by_side(first: Number | Label, second: Number | Label) -> bool:
    height = max(first.box.height, second.box.height)
    return max(abs(first.box.y - second.box.y), abs(first.box.height - second.box.height)) < SAME_ROW * height


def _if_whole(number: Number | None, spare: list[Number]) -> Number | None:
    """A number with no label close beside it, and at the same size, may be the rest of it."""
    if not number or number.hidden:
        return number
    is_part = any(_side_by_side(n, number) and _distance(n.box, number.box) < MAX_GROUP_GAP for n in spare)
    return None if is_part else number


def _is_logo(number: Number, numbers: list[Number], labels: list[Label]) -> bool:
    """A 2048 is the game's name, unless a score's or best's label sits closer to it than to any other number."""
    if number.value != LOGO:
        return False
    known = [label for label in labels if label.meaning is not Meaning.UNKNOWN]
    others = pair(known, [other for other in numbers if other.value != LOGO])
    label = pair(known, numbers).get(number)
    return label is None or label in others.values() or (label.line != number.line and label.box.y > number.box.y)


def _labelled(scores: list[Number], plausible: range) -> Number:
    """Two "score" labels side by side are a score and a best whose first word was lost; a best is seldom the lower."""
    twins = [number for number in scores if _side_by_side(number, scores[0])]
    fitting = [number for number in scores if number.value in plausible and len(twins) == 1]
    return min([number for number in scores if number.hidden] or fitting[:1] or twins, key=lambda number: number.value)


def _is_other_counter(number: Number, best: Number | None, pairs: Pairs) -> bool:
    """In a box like the best's, whose label is a word that we know, the score's label would be one too."""
    if not (best and _side_by_side(number, best)):
        return False
    return _side_by_side(pairs[number], pairs[best]) and pairs[number].is_word and pairs[best].is_word


def _fitting(numbers: list[Number], best: Number | None, plausible: range) -> Number | None:
    """The number in the largest type that fits the board, unless another in its row may as well be the score."""
    fitting = [number for number in numbers if number.value in plausible]
    if not fitting:
        return None
    largest = max(fitting, key=lambda number: number.box.height)
    score, *higher = sorted((n for n in fitting if _side_by_side(n, largest)), key=lambda number: number.value)
    # Two numbers far apart both fit only early in a game, when the lower may count moves.
    if any(number.value > MIN_BEST_SHARE * score.value > 0 for number in higher):
        return None
    # After a similar number, it may be the best, and that one a score that does not fit.
    before = (n.value for n in numbers if n not in fitting and _side_by_side(n, score) and n.box.x < score.box.x)
    has_rival = any(MAX_MOVES_SHARE < value / max(1, score.value) < MIN_BEST_SHARE for value in before)
    return None if has_rival and not best else score


def _lone(numbers: list[Number], pairs: Pairs, board: Box, plausible: range) -> Number | None:
    """The only prominent number over or under the board, if none fits."""
    prominent = [
        number
        for number in numbers
        if number not in pairs
        and number.value >= MIN_LONE_VALUE
        and number.box.height > MIN_PROMINENCE * board.height
        and board.x - number.box.width < number.box.x < board.x + board.width
        and _distance(number.box, board) < MAX_LONE_DISTANCE
    ]
    return prominent[0] if len(prominent) == 1 and not any(n.value in plausible for n in numbers) else None
