"""When a number that one reader has read can be trusted."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines.engine import TextLine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.imaging import Pixels, box_between, cut
from score2048._vision.shown_score.tokens import Number, tokens_of

Reader: TypeAlias = Callable[[Pixels, Sequence[Box]], list[TextLine]]

MIN_CLEARANCE = 0.15  # in text heights: the space between two digits
PATCH_NEARER = 0.3  # in text heights; the two edges of a plate are more nearly equal in distance than this
PATCH_LEVELS = 12  # a little under the difference between white and the original's page
MIN_CLEAR_HEIGHT = 8  # pixels; in smaller type, blur turns an 8 or a 5 into a confident 6


def is_confirmed(number: Number, image: Pixels, check: Reader, *, is_likely: bool) -> bool:
    """The other reader must see the same digits and nothing over them, unless the number is likely and very clear.

    A pointer or a cover can mislead both readers alike, but it leaves an unlikely number. That needs more confidence.
    """
    x, _, width, height = number.box
    if min(x, image.shape[1] - x - width) < MIN_CLEARANCE * height:
        return False  # more digits may lie beyond the picture's edge
    if is_likely and height >= MIN_CLEAR_HEIGHT and number.confidence >= THRESHOLDS["score_alone"]:
        return True
    (line,) = check(image, [number.box])
    seen = [token for token in tokens_of(line) if isinstance(token, Number)]
    sureness = max((twin.confidence for twin in seen if _ungrouped(twin) == _ungrouped(number)), default=0)
    needed = THRESHOLDS["score_agreed" if is_likely else "unlikely_score_agreed"]
    return number.confidence * sureness >= needed and not any(twin.hidden for twin in seen)


def abuts_patch(box: Box, image: Pixels) -> bool:
    """Whether the ground ends much nearer on one side of a number than on the other, as it does at a plain cover."""
    x, y, width, height = box
    band = cut(image, box_between(x - height, y - height / 4, x + width + height, y + height * 5 / 4))
    columns = np.median(band, axis=0)
    is_other = np.abs(columns - np.median(columns[height:-height], axis=0)).max(axis=1) > PATCH_LEVELS
    before, after = (np.append(side, True).argmax() for side in (is_other[height - 1 :: -1], is_other[-height:]))
    return bool(abs(before - after) > PATCH_NEARER * height)


def _ungrouped(number: Number) -> str:
    return re.sub(r"[ .,'](?=\d{3})| ", "", number.text)
