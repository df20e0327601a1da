"""When a number that the engine has read can be trusted."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import rapid
from score2048._vision.engines.alphabet import HIDDEN
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.imaging import Pixels, box_between, cut
from score2048._vision.shown_score.tokens import Number, tokens_of

MIN_CLEARANCE = 0.15  # in text heights: the space between two digits
PATCH_NEARER = 0.3  # in text heights; the two edges of a plate are more nearly equal in distance than this
PATCH_LEVELS = 12  # a little under the difference between white and the original's page
MIN_CLEAR_HEIGHT = 8  # pixels; in smaller type, blur turns an 8 or a 5 into a confident 6


def is_confirmed(number: Number, image: Pixels, likely: range) -> bool:
    """A pointer or a cover can mislead both readers alike, but it adds or drops a digit.

    That leaves a number which is not among the `likely` ones, so such a number needs more evidence.
    """
    is_likely, length = number.value in likely, len(str(number.value))
    if number.is_marked and not _has_all_its_digits(number.value, likely):
        return False
    if number.whole and " " not in number.whole.text and not is_likely:
        return False  # only the place of its label says where it ends
    if number.digits.endswith("k") and number.value // 1000 in likely and not is_likely:
        return False  # both readers take an arrow pointer for a k
    if number.value < likely.start and length < len(str(likely.stop)) and _abuts_patch(number.box, image):
        return False
    if number.rest and not _is_read_right(number.rest, image, is_likely=True):
        return False
    return _is_read_right(replace(number, rest=None), image, is_likely=is_likely)


def _has_all_its_digits(value: int, likely: range) -> bool:
    """A mark at a number's end is a cursor or the edge of its box, if one more digit would make it far too large."""
    return bool(likely.stop / 3 < value < likely.stop and value + 10 ** len(str(value)) > 1.5 * likely.stop)


def _is_read_right(number: Number, image: Pixels, *, is_likely: bool) -> bool:
    """The second reader must see the same digits, unless the number is likely and very clear."""
    run = number.whole or number
    x, _, width, height = run.box
    if min(x, image.shape[1] - x - width) < MIN_CLEARANCE * height:
        return False  # more digits may lie beyond the picture's edge
    if is_likely and not run.is_marked and height >= MIN_CLEAR_HEIGHT and run.confidence >= THRESHOLDS["score_alone"]:
        return True
    (line,) = rapid.read_lines(image, [run.box])
    seen = (token for token in tokens_of(line) if isinstance(token, Number))
    spellings = _ungrouped(run), _ungrouped(number)
    sureness = max((twin.confidence for twin in seen if _ungrouped(twin) in spellings), default=0)
    return number.confidence * sureness >= THRESHOLDS["score_agreed" if is_likely else "unlikely_score_agreed"]


def _abuts_patch(box: Box, image: Pixels) -> bool:
    """Whether the ground ends much nearer on one side of a number than on the other, as it does at a plain cover."""
    x, y, width, height = box
    band = cut(image, box_between(x - height, y - height / 4, x + width + height, y + height * 5 / 4))
    differs = np.abs(band - np.median(band[:, height:-height], axis=(0, 1))).max(axis=2) > PATCH_LEVELS
    is_other = differs.mean(axis=0) > 3 / 4  # more than a letter fills
    before, after = (np.append(side, True).argmax() for side in (is_other[height - 1 :: -1], is_other[-height:]))
    return bool(abs(before - after) > PATCH_NEARER * height)


def _ungrouped(number: Number) -> str:
    return re.sub(rf"[.,'](?=\d{{3}})|[ {HIDDEN}]", "", number.digits)
