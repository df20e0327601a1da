"""Digits that a program draws with lines or dots and no font, as games for small displays and in bare OpenGL do."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from models.synthetic.fonts import BASELINE, CAP_HEIGHT, GLYPH_ROWS, OVERHANG, Font

# Each digit's forms. A form is one or more paths, and a path is the keys that it passes on a telephone's keypad.
FORMS = {
    "0": ("13971", "13971", "13971 37"),
    "1": ("28", "39", "128", "128 79", "428"),
    "2": ("136479", "136479", "1379", "13679"),
    "3": ("1397 46", "1397 56"),
    "4": ("146 39", "146 39", "146 28", "9346"),
    "5": ("314697",),
    "6": ("317964", "317964", "17964", "217964"),
    "7": ("139", "4139", "138"),
    "8": ("13971 46",),
    "9": ("641397", "64139"),
}
CURVED_FORMS = {"2": ("136579", "13679"), "3": ("1365 5697",), "4": ("346 39", "246 39"), "7": ("1358",)}
FINE = 4  # the strokes are drawn this much larger, and then reduced


@dataclass(frozen=True)
class StrokeFont(Font):
    """The seed settles the style. Characters other than digits come from the font at `path`."""

    seed: int

    def glyph(self, character: str) -> tuple[np.ndarray, float]:
        return _digit(self.seed, character) if character in FORMS else super().glyph(character)


@dataclass(frozen=True)
class DotFont(StrokeFont):
    """A matrix of dots, from 3×5 up."""

    def glyph(self, character: str) -> tuple[np.ndarray, float]:
        return _dotted_digit(self.seed, character) if character in FORMS else super().glyph(character)


@lru_cache(maxsize=256)
def _digit(seed: int, character: str) -> tuple[np.ndarray, float]:
    rng = Random(seed)
    pen = rng.choice((rng.uniform(1.2, 3), rng.uniform(3, 9)))
    width, waist = max(rng.uniform(12, 30), 1.7 * pen), rng.choice((0.5, rng.uniform(0.4, 0.55)))
    gap = pen * rng.uniform(0.6, 1.1) if pen < 5 and rng.random() < 0.4 else 0
    shake = 2 if pen < 5 and not gap and rng.random() < 0.3 else 0  # as by hand
    softness, advance = rng.choice((0, 0, rng.uniform(0.1, 0.45))), width + pen + rng.uniform(3, 10)
    rng = Random(f"{seed} {character}")
    xs = OVERHANG + advance / 2 + np.array((-0.5, 0, 0.5)) * width
    ys = BASELINE - pen / 2 - np.array((1, 1 - waist, 0)) * (CAP_HEIGHT - pen)
    keys = np.array([(x + rng.gauss(0, shake), y + rng.gauss(0, shake)) for y in ys for x in xs])
    large = np.zeros((GLYPH_ROWS * FINE, (round(advance) + 2 * OVERHANG) * FINE), np.uint8)
    for path in rng.choice(FORMS[character]).split():
        points = keys[[int(key) - 1 for key in path]]
        lines = _segments(points, gap) if gap else [_rounded(points, softness * width)]
        cv2.polylines(large, [np.int32(line * FINE) for line in lines], False, 255, round(pen * FINE))
    return cv2.resize(large, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA), advance


def _segments(points: np.ndarray, gap: float) -> list[np.ndarray]:
    """Separate bars that stop short of each corner, as on a seven-segment display."""
    ends = []
    for start, end in pairwise(points):
        ends += [start, (start + end) / 2] if abs(end - start)[1] > 0.7 * CAP_HEIGHT else [start]
    return [_shortened(*bar, gap) for bar in pairwise([*ends, points[-1]])]


def _rounded(points: np.ndarray, cut: float) -> np.ndarray:
    """The path with its corners cut off."""
    inner = np.vstack([_shortened(*bar, cut) for bar in pairwise(points)])
    is_closed = (points[0] == points[-1]).all()
    return np.vstack([inner, inner[0]] if is_closed else [points[0], inner, points[-1]])


def _shortened(start: np.ndarray, end: np.ndarray, by: float) -> np.ndarray:
    step = (end - start) * min(0.4, by / np.linalg.norm(end - start))
    return np.array([start + step, end - step])


@lru_cache(maxsize=256)
def _dotted_digit(seed: int, character: str) -> tuple[np.ndarray, float]:
    rng = Random(seed)
    columns, rows = rng.choice(((3, 5), (3, 5), (4, 7), (5, 7), (5, 7), (5, 7), (5, 9), (6, 9)))
    is_rounded, is_bold = columns > 3 and rng.random() < 0.75, columns > 4 and rng.random() < 0.25
    dot, spacing = CAP_HEIGHT / rows, rng.choice((0, 0, 1))
    keys = np.array([(x, y) for y in (0, rows // 2, rows - 1) for x in (0, columns // 2, columns - 1)], float)
    dots = np.zeros((rows, columns + 1), np.uint8)
    forms = FORMS[character][: 2 if columns == 3 else None] + CURVED_FORMS.get(character, ()) * 4 * is_rounded
    for path in Random(f"{seed} {character}").choice(forms).split():
        points = keys[[int(key) - 1 for key in path]]
        is_cut = is_rounded and character not in "147"
        cv2.polylines(dots, [np.int32((_rounded(points, 1) if is_cut else points).round())], False, 255)
    dots = np.maximum(dots, np.roll(dots, int(is_bold), axis=1))
    large = cv2.resize(dots, (round((columns + 1) * dot), CAP_HEIGHT), interpolation=cv2.INTER_NEAREST_EXACT)
    large[np.arange(CAP_HEIGHT) % dot < spacing] = large[:, np.arange(large.shape[1]) % dot < spacing] = 0
    margins = (BASELINE - CAP_HEIGHT, GLYPH_ROWS - BASELINE), (OVERHANG, OVERHANG)
    return np.pad(large, margins), (columns + 1 + is_bold) * dot
