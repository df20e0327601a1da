"""What happens to a screenshot on its way to us."""

from __future__ import annotations

import math
from random import Random

import cv2
import numpy as np

from score2048._vision.imaging import scaling


def worn(rng: Random, image: np.ndarray, detail: float) -> np.ndarray:
    """Blur, noise, a reduced palette and JPEG, each by chance. No blur goes so far as to erase `detail` pixels."""
    if rng.random() < 0.3:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, float(np.clip(detail / 12, 0.4, 1.5))))
    elif rng.random() < 0.08:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1), -0.7, 0)
    if rng.random() < 0.04:
        noise = np.random.default_rng(rng.getrandbits(32)).integers(0, rng.randint(3, 14), image.shape, np.uint8)
        image = cv2.add(image, noise)
    if rng.random() < 0.03:
        image = image // 12 * 12
    if rng.random() < 0.4:
        _, encoded = cv2.imencode(".jpg", image[:, :, ::-1], (cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)))
        image = cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB)
    return image


def photographed(rng: Random, image: np.ndarray, detail: float) -> np.ndarray:
    """A camera's view of a screen: uneven light, a colour cast, glare, dirt, moiré, bloom, blur and noise."""
    noise, size = np.random.default_rng(rng.getrandbits(32)), image.shape[1::-1]

    def field(low: float, high: float, channels: int = 3) -> np.ndarray:
        coarse = noise.uniform(low, high, (rng.randint(2, 4), rng.randint(2, 4), 1)).repeat(channels, 2)
        return cv2.resize(coarse.astype(np.float32), size, interpolation=cv2.INTER_LINEAR)

    curve = (
        np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.7, 1.6) * noise.uniform(0.75, 1.1, 3) * rng.uniform(140, 300)
    )
    light = cv2.LUT(image, curve.astype(np.float32)[None]) * field(rng.uniform(0.6, 1), 1.05)
    if rng.random() < 0.5:
        light += np.maximum(field(-60, rng.uniform(10, 90)), 0)
    if rng.random() < 0.6:
        light *= _smudges(rng, size, detail)
    if rng.random() < 0.45:
        y, x = np.indices(size[::-1], np.float32, sparse=True)
        waves = np.sin(x * rng.uniform(-1.5, 1.5) + y * rng.uniform(-1.5, 1.5) + field(0, 25, 1))
        light *= (1 + rng.uniform(0.01, 0.09) * waves)[..., None]
    if rng.random() < 0.3:
        light *= _pixel_grid(rng, size, detail)
    if rng.random() < 0.3:
        light += rng.uniform(0.1, 0.7) * cv2.blur(np.maximum(light - 120, 0), (round(detail / 2) + 3,) * 2)
    if rng.random() < 0.15:
        light = cv2.filter2D(light, -1, _shake(rng, detail))
    light = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.3, max(0.45, min(detail / 10, 2))))
    grain = noise.random(light.shape if rng.random() < 0.5 else (*size[::-1], 1), np.float32) - 0.5
    return cv2.convertScaleAbs(light + grain * np.float32(rng.uniform(1, 16)))


def _pixel_grid(rng: Random, size: tuple[int, int], detail: float) -> np.ndarray:
    """The dark lines between a display's pixels and their red, green and blue stripes, as a factor on the light."""
    period, depth = rng.uniform(1.1, max(2.5, min(detail / 4, 6))), rng.uniform(0.03, 0.3)
    across, down = (np.arange(side, dtype=np.float32)[:, None] / period for side in size)
    stripes = np.sin(2 * np.pi * (across + np.float32([0, 1, 2]) * rng.choice((0, 1 / 3))))
    return (1 + depth * stripes) * (1 + depth * rng.random() * np.sin(2 * np.pi * down))[:, None]


def _shake(rng: Random, detail: float) -> np.ndarray:
    """The kernel of a short motion blur."""
    reach, angle = rng.uniform(0.6, float(np.clip(detail / 7, 0.8, 3))), rng.uniform(0, math.pi)
    step = np.array((math.cos(angle), math.sin(angle))) * reach
    start, end = (np.int32(16 * (3 + way * step)) for way in (-1, 1))
    kernel = cv2.line(np.zeros((7, 7), np.uint8), start, end, 255, 1, cv2.LINE_AA, shift=4)
    return kernel / np.float32(kernel.sum())


def _smudges(rng: Random, size: tuple[int, int], detail: float) -> np.ndarray:
    """Faint, soft marks on the glass, as a factor on the light."""
    marks = np.ones(size[::-1], np.float32)
    for _ in range(rng.randint(5, 45)):
        centre = rng.randrange(size[0]), rng.randrange(size[1])
        axes = [detail * rng.uniform(0.2, most) for most in (2.5, 1)]
        cv2.ellipse(marks, (centre, axes, 0), rng.uniform(0.92, 1.05), cv2.FILLED)
    return cv2.blur(marks, (round(detail * rng.uniform(0.05, 0.4)) + 2,) * 2)[..., None]


def tinted(rng: Random, image: np.ndarray) -> np.ndarray:
    """A night light, a dimmed screen, or colours dulled as by a lost profile, right down to grey."""
    grey = rng.choice((0, 0, rng.uniform(0.05, 0.25), 1, 1))
    warmth = rng.uniform(0, 0.3) * (grey == 0)
    gains = np.array([1, 1 - warmth / 2.5, 1 - warmth]) * rng.choice((1, 1, rng.uniform(0.4, 1)))
    return cv2.transform(image, gains[:, None] * ((1 - grey) * np.eye(3) + grey * np.array([0.3, 0.59, 0.11])))


def worn_or_photographed(rng: Random, image: np.ndarray, detail: float) -> np.ndarray:
    return worn(rng, photographed(rng, image, detail), 0) if rng.random() < 0.25 else worn(rng, image, detail)


def askew(rng: Random, image: np.ndarray, degrees: float) -> np.ndarray:
    """What is left of a tilt after straightening. `degrees` is its usual size."""
    size = image.shape[1::-1]
    matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.gauss(0, degrees), 1)
    return cv2.warpAffine(image, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def camera(rng: Random, angle: float, slant: float, side: int) -> np.ndarray:
    """From a view to a plane that is centred on it, turned by `angle` and seen at a slant."""
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), math.degrees(angle), 1), (0, 0, 1)])
    lean = np.eye(3)
    lean[:2, :2] += [[rng.gauss(0, slant / 2.5) for _ in "xy"] for _ in "xy"]
    lean[2, :2] = [rng.uniform(-1.6, 1.6) * slant / side for _ in "xy"]
    return turn @ lean @ scaling(1, 1, -side / 2, -side / 2)
