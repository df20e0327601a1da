"""The second reader of scores: the pretrained text finder and recogniser that ship in the rapidocr package.

Only its two ONNX files are used. None of its code is run, so nothing can be downloaded or logged.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines.alphabet import CHARACTERS, fold
from score2048._vision.engines.ctc import BLANK, classes_of, decode
from score2048._vision.engines.engine import Character, TextLine
from score2048._vision.engines.inputs import line_window
from score2048._vision.engines.networks import open_session
from score2048._vision.imaging import Floats, Pixels, box_between, cut, planes_of, resize

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession

FINDER, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
# These five are from rapidocr's own configuration.
FINDER_STRIDE, LINE_HEIGHT = 32, 48
MIN_CORE, MIN_MEAN_CORE, UNCLIP_RATIO = 0.3, 0.5, 1.6
CAPITALS_SHARE = 0.62  # of the height of its boxes, which leave room around the text


def find_lines(image: Pixels, area: Box, scale: float) -> list[Box]:
    """Lines inside `area`, which is searched at about `scale`. The network marks a shrunken core of each."""
    width, height = (max(1, round(side * scale / FINDER_STRIDE)) * FINDER_STRIDE for side in area[2:])
    chances = _run(FINDER, resize(cut(image, area), width, height))[0]
    _, labels, stats, _ = cv2.connectedComponentsWithStats((chances > MIN_CORE).view(np.uint8))
    means = np.bincount(labels.ravel(), chances.ravel()) / stats[:, cv2.CC_STAT_AREA].clip(min=1)
    lines = []
    for left, top, wide, tall, _ in stats[means > MIN_MEAN_CORE].tolist():
        growth = UNCLIP_RATIO * wide * tall / (wide + tall)
        capitals = CAPITALS_SHARE * (tall + growth)
        x, y = area.x + (left + wide / 2) * area.width / width, area.y + (top + tall / 2) * area.height / height
        reach_x, reach_y = (wide + 0.55 * capitals) / 2 * area.width / width, capitals / 2 * area.height / height
        lines.append(box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y))
    return lines


def read_lines(image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
    return [TextLine(box, _characters(image, line_window(box))) for box in boxes]


def _characters(image: Pixels, window: Box) -> tuple[Character, ...]:
    width = max(LINE_HEIGHT, round(window.width / window.height * LINE_HEIGHT))
    steps = _run(RECOGNISER, resize(cut(image, window), width, LINE_HEIGHT))
    return decode(np.array([np.bincount(_our_classes(), step, len(CHARACTERS) + 1) for step in steps]), window)


def _run(name: str, pixels: Pixels) -> Floats:
    blue_first = planes_of(pixels, 127.5, 1 / 127.5)[None, ::-1]
    return np.asarray(_session(name).run(None, {"x": blue_first})[0][0])


@cache
def _our_classes() -> NDArray[np.intp]:
    """Our alphabet's class for each of the recogniser's: the CTC blank, those that its file lists, and the space."""
    symbols = _session(RECOGNISER).get_modelmeta().custom_metadata_map["character"].splitlines()
    return np.array([BLANK, *classes_of("".join(fold(symbol)[:1] or " " for symbol in (*symbols, " ")))])


@cache
def _session(name: str) -> InferenceSession:
    package = find_spec("rapidocr")  # this does not import it
    if not (package and package.origin):
        raise ModuleNotFoundError("No module named 'rapidocr'")
    return open_session(Path(package.origin).parent / "models" / name, keep_memory=False)
