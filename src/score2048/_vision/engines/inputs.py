"""How pixels are cut and scaled for the built-in models. Training uses the same functions."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from score2048._record.observation import Box
from score2048._vision.imaging import Floats, Pixels, box_between, cut, planes_of, resize

TILE_SIDE = 64  # the original's smallest digits are still six pixels tall
CLOSE_WIDTH, CLOSE_HEIGHT = 0.55, 0.36  # the most of a close look's window that the text fills
MIN_WINDOW, MAX_WINDOW = 0.3, 0.75  # in shares of a slot; a larger window shows nothing new

LINE_HEIGHT = 24
LINE_STRIDE = 4  # pixels of a line for each output step
LINE_GAP = 12  # blank pixels between the lines of a strip, so that they don't read as one
LINE_STRETCH = 1.25  # gives narrow digits the two steps that CTC needs to repeat one
LINE_MARGIN_X, LINE_MARGIN_Y = 0.5, 0.3  # in text heights: room for a loose box, commas and accents
COVER_MARGIN_X = 0.9  # the built-in reader sees further, to notice a cover on the next digit

FINDER_STRIDE = 8
FINDER_STEP_X, FINDER_STEP_Y = 4, 2  # finer down the page, to part a label from the number under it

NOISE_FLOOR = 3.0  # grey levels; keeps compression noise on a blank crop from being stretched into strokes
DETAIL_SIDE = 7  # pixels; about a stroke and the space beside it
_DETAIL_LEVELS = (0.4 * np.arcsinh((np.arange(256) - 128) / NOISE_FLOOR)).astype(np.float32)


def standardise(crop: Pixels) -> Floats:
    """Channels first, with the crop's own colour and contrast taken out."""
    mean, spread = cv2.meanStdDev(crop)
    return planes_of(crop, mean, 1 / (float(spread.sum()) / 3 + NOISE_FLOOR))


def tile_crop(image: Pixels, slot: Box) -> Pixels:
    return resize(cut(image, slot), TILE_SIDE, TILE_SIDE)


def close_window(slot: Box, text: Floats) -> Box | None:
    """The part of a slot around its text, unless that is large. `text` is a middle and a size in shares of the slot."""
    x, y, width, height = (text * np.tile(slot[2:], 2)).tolist()
    side = max(width / CLOSE_WIDTH, height / CLOSE_HEIGHT, MIN_WINDOW * min(slot[2:]))
    wide, tall = min(side, slot.width), min(side, slot.height)
    if wide * tall > MAX_WINDOW**2 * slot.width * slot.height:
        return None
    left, top = min(max(x - wide / 2, 0), slot.width - wide), min(max(y - tall / 2, 0), slot.height - tall)
    return box_between(slot.x + left, slot.y + top, slot.x + left + wide, slot.y + top + tall)


def tile_planes(crops: Sequence[Pixels]) -> Floats:
    """Fine detail is added on a scale that favours the faint, so that a strong frame or cover does not drown digits."""
    blurred = np.vstack([cv2.blur(crop, (DETAIL_SIDE, DETAIL_SIDE)) for crop in crops])
    detail = cv2.addWeighted(np.vstack(crops), 1, blurred, -1, 128).reshape(len(crops), -1, 3).transpose(0, 2, 1)
    levels = cv2.LUT(detail.reshape(len(crops), -1), _DETAIL_LEVELS)
    batch = np.asarray(levels, np.float32).reshape(-1, 3, TILE_SIDE, TILE_SIDE)
    for planes, crop in zip(batch, crops, strict=True):
        planes += standardise(crop)
    return batch


def line_window(line: Box, margin_x: float = LINE_MARGIN_X) -> Box:
    """The box around a line of text (capital top to baseline) that a reader is shown."""
    reach_x, reach_y = line.height * margin_x, line.height * LINE_MARGIN_Y
    return box_between(
        line.x - reach_x, line.y - reach_y, line.x + line.width + reach_x, line.y + line.height + reach_y
    )


def line_crop(image: Pixels, window: Box) -> Pixels:
    steps = max(2, round(window.width / window.height * LINE_HEIGHT * LINE_STRETCH / LINE_STRIDE))
    return resize(cut(image, window), steps * LINE_STRIDE, LINE_HEIGHT)


def line_strip(crops: Sequence[Pixels]) -> tuple[Floats, list[slice]]:
    """Lines of any width side by side for one model call, and the output steps of each."""
    strip = np.zeros((3, LINE_HEIGHT, LINE_GAP + sum(crop.shape[1] + LINE_GAP for crop in crops)), np.float32)
    spans, left = [], LINE_GAP
    for crop in crops:
        right = left + crop.shape[1]
        strip[:, :, left:right] = standardise(crop)
        spans.append(slice(left // LINE_STRIDE, right // LINE_STRIDE))
        left = right + LINE_GAP
    return strip, spans


def finder_planes(image: Pixels) -> Floats:
    return planes_of(image, 127.5, 1 / 64)
