"""Colours and shapes on an 8-bit RGB canvas."""

from __future__ import annotations

import colorsys
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from score2048._record.observation import Box
from score2048._vision.imaging import warp

Colour = tuple[float, float, float]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return (red * 255, green * 255, blue * 255)


def any_colour(rng: Random) -> Colour:
    """Pale, dark, muted or vivid, about as often as apps use each."""
    kinds = (((0, 0.15), (0.85, 1)), ((0, 0.7), (0, 0.3)), ((0, 0.4), (0.3, 0.9)), ((0.4, 1), (0.5, 1)))
    saturation, value = rng.choice(kinds)
    return hsv(rng.random(), rng.uniform(*saturation), rng.uniform(*value))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return (red, green, blue)


def luma(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def shade(colour: Colour, levels: float) -> Colour:
    """A neighbouring tone, darker for a light colour and lighter for a dark one."""
    pole = BLACK if luma(colour) > 128 else WHITE
    return mix(colour, pole, min(1, levels / abs(luma(pole) - luma(colour))))


def legible_on(rng: Random, ground: Colour, least: float = 45) -> Colour:
    while True:
        colour = rng.choice((WHITE, BLACK, any_colour(rng), any_colour(rng), any_colour(rng)))
        if abs(luma(colour) - luma(ground)) > least:
            return colour


def flat(width: int, height: int, colour: Colour) -> np.ndarray:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, cv2.FILLED)


def gradient(width: int, height: int, first: Colour, second: Colour, diagonal: bool = False) -> np.ndarray:
    middle = mix(first, second, 0.5)
    corners = np.array([[first, middle], [middle, second]] if diagonal else [[first], [second]], np.uint8)
    return cv2.resize(corners, (width, height), interpolation=cv2.INTER_LINEAR)


def texture(rng: Random, width: int, height: int, colour: Colour, strength: float) -> np.ndarray:
    """Clouds, grain or streaks, as of a wallpaper or wood."""
    noise = np.random.default_rng(rng.getrandbits(32))
    shape = (rng.choice((3, 8, 30, 80)), rng.choice((3, 8, 30, 80)), rng.choice((1, 3)))
    coarse = np.clip(np.array(colour) + noise.normal(0, strength, shape), 0, 255).astype(np.uint8)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def backdrop(rng: Random, width: int, height: int, colour: Colour) -> np.ndarray:
    kind = rng.random()
    if kind < 0.12:
        return gradient(width, height, colour, mix(colour, any_colour(rng), 0.4), rng.random() < 0.5)
    if kind < 0.18:
        return texture(rng, width, height, colour, rng.uniform(2, 18))
    canvas = flat(width, height, colour)
    if kind < 0.21:
        for _ in range(width * height // 900):  # stars or confetti
            at = rng.randrange(width), rng.randrange(height)
            cv2.circle(canvas, at, rng.choice((0, 0, 1, 1, 2)), shade(colour, rng.uniform(20, 120)), -1, cv2.LINE_AA)
    return canvas


def wallpaper(rng: Random, canvas: np.ndarray, page: Colour, pitch: float) -> None:
    """Checks, dots or squared paper, which are a lattice too."""
    y, x = np.indices(canvas.shape[:2]) / (pitch * rng.uniform(0.2, 0.9))
    pattern = rng.choice(((x // 1 + y // 1) % 2, (x % 1 < 0.3) & (y % 1 < 0.3), (x % 1 < 0.1) | (y % 1 < 0.1)))
    stamp(canvas, pattern, 0, 0, shade(page, rng.uniform(10, 70)))


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: float, outline: float = 0) -> np.ndarray:
    """Coverage of a rounded rectangle, or of its outline, from the distance to its edge."""
    radius = min(radius, width / 2, height / 2)
    x = np.abs(np.arange(width, dtype=np.float32) - (width - 1) / 2)[None] - (width / 2 - radius)
    y = np.abs(np.arange(height, dtype=np.float32) - (height - 1) / 2)[:, None] - (height / 2 - radius)
    depth = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)
    inside = np.clip(depth + 0.5, 0, 1)
    return inside - np.clip(depth - outline + 0.5, 0, 1) if outline else inside


def stamp(canvas: np.ndarray, coverage: np.ndarray, x: int, y: int, fill: Colour | np.ndarray) -> None:
    """Blend a colour or a picture through `coverage` (0 to 1), whose corner goes at x, y."""
    height, width = coverage.shape
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + width, canvas.shape[1]), min(y + height, canvas.shape[0])
    if left >= right or top >= bottom:
        return
    shown = np.s_[top - y : bottom - y, left - x : right - x]
    source = fill[shown] if isinstance(fill, np.ndarray) else flat(right - left, bottom - top, fill)
    weight = np.ascontiguousarray(coverage[shown], np.float32)
    canvas[top:bottom, left:right] = cv2.blendLinear(source, canvas[top:bottom, left:right], weight, 1 - weight)


def plate(canvas: np.ndarray, box: Box, fill: Colour | np.ndarray, radius: float = 0, outline: float = 0) -> None:
    stamp(canvas, rounded(box.width, box.height, radius, outline), box.x, box.y, fill)


def relief(canvas: np.ndarray, box: Box, face: Colour, width: int) -> None:
    """The light and dark edges of a desktop toolkit's button."""
    light, dark = mix(face, WHITE, 0.75), mix(face, BLACK, 0.55)
    plate(canvas, box._replace(width=width), light)
    plate(canvas, box._replace(height=width), light)
    plate(canvas, box._replace(x=box.x + box.width - width, width=width), dark)
    plate(canvas, box._replace(y=box.y + box.height - width, height=width), dark)


def halo(canvas: np.ndarray, coverage: np.ndarray, x: int, y: int, colour: Colour, reach: float) -> None:
    """A glow or soft shadow around a shape."""
    pad = int(reach * 2) + 1
    padded = cv2.copyMakeBorder(coverage, pad, pad, pad, pad, cv2.BORDER_CONSTANT)
    stamp(canvas, cv2.blur(cv2.blur(padded, (pad | 1, pad | 1)), (pad | 1, pad | 1)), x - pad, y - pad, colour)


def grown(box: Box, x: float, y: float) -> Box:
    x, y = round(x), round(y)
    return Box(box.x - x, box.y - y, max(1, box.width + 2 * x), max(1, box.height + 2 * y))


def centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def laid_on(ground: np.ndarray, image: np.ndarray, to_image: np.ndarray) -> np.ndarray:
    """The view of `image` that `to_image` maps from, with `ground` where the image ends."""
    size = ground.shape[1::-1]
    beyond = warp(np.zeros_like(image), to_image, *size, WHITE)
    return cv2.add(warp(image, to_image, *size), cv2.multiply(ground, beyond, scale=1 / 255))
