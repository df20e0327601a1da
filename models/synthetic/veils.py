"""What a game draws over its board when it ends."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from models.synthetic import paint, wording
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.themes import BROWN, ORIGINAL
from score2048._record.observation import Box
from score2048._vision.grid import Grid

CREAM, GOLD = ORIGINAL[1], ORIGINAL[11]


def draw_ending(rng: Random, canvas: np.ndarray, frame: Box, held_out: bool = False) -> np.ndarray:
    """Veil the board and put words and buttons on it. Returns where these hide it, as a mask of the canvas."""
    tint = rng.choice((CREAM, GOLD, paint.WHITE, paint.BLACK, paint.BLACK, paint.any_colour(rng)))
    opacity = rng.choices((0.5, rng.uniform(0.2, 0.75), rng.uniform(0.75, 0.88), 0), (4, 4, 1.5, 0.5))[0]
    if rng.random() < 0.08:  # frosted glass
        behind = canvas[max(0, frame.y) : frame.y + frame.height, max(0, frame.x) : frame.x + frame.width]
        behind[:] = cv2.GaussianBlur(behind, (0, 0), frame.height * rng.uniform(0.002, 0.007))
    paint.stamp(canvas, np.full((frame.height, frame.width), opacity, np.float32), frame.x, frame.y, tint)
    if rng.random() < 0.12:  # a dark band for the words
        band = np.full((round(frame.height * rng.uniform(0.15, 0.6)), canvas.shape[1]), rng.uniform(0.5, 0.9))
        tint = rng.choice((paint.BLACK, tint))
        paint.stamp(canvas, band, 0, frame.y + (frame.height - len(band)) // 2, tint)
    veiled = canvas.copy()

    lettering, (x, y) = pick_lettering(rng, held_out), paint.centre(frame)
    y += frame.height * rng.uniform(-0.25, 0.08)
    if rng.random() < 0.1:
        dialog = Box(round(x), round(y + frame.height * 0.1), 0, 0)
        reach = frame.width * rng.uniform(0.25, 0.52), frame.height * rng.uniform(0.12, 0.3)
        tint = paint.any_colour(rng)
        paint.plate(canvas, paint.grown(dialog, *reach), tint, frame.height * 0.02)
    ink = paint.legible_on(rng, tint)
    for line in range(rng.choices((1, 2, 3), (7, 2, 1))[0]):
        text = wording.any_line(rng) if line else rng.choice((*wording.ENDINGS, wording.word(rng)))
        height = min(frame.height * rng.uniform(0.035, 0.11), 0.95 * frame.width / lettering.width(text, 1))
        lettering.draw(canvas, text, (x, y), height, ink)
        y += height + frame.height * rng.uniform(0.04, 0.16)
    _draw_buttons(rng, canvas, frame, y + frame.height * 0.03, lettering)
    return (canvas != veiled).any(axis=2)


def draw_words_through(rng: Random, canvas: np.ndarray, grid: Grid) -> np.ndarray:
    """Words right across the digits of every row: the hardest cover, and one that an ending gives only a few cells."""
    tint, colour = rng.choice(((CREAM, BROWN), (CREAM, BROWN), (GOLD, paint.WHITE), (paint.any_colour(rng), None)))
    paint.stamp(canvas, np.full(canvas.shape[:2], rng.choice((0, 0.5, 0.5, 0.73)), np.float32), 0, 0, tint)
    before = canvas.copy()
    for row in range(grid.rows):
        ink = rng.choice((paint.WHITE, paint.WHITE, paint.mix(paint.BLACK, paint.WHITE, 0.4), paint.any_colour(rng)))
        text = " ".join(rng.choice((*wording.ENDINGS, wording.any_line(rng))) for _ in range(2))
        x = paint.centre(grid.box)[0] + rng.uniform(-0.5, 0.5) * grid.pitch_x
        y = grid.box.y + (row + rng.gauss(0.5, 0.08)) * grid.pitch_y
        pick_lettering(rng).draw(canvas, text, (x, y), rng.uniform(0.15, 0.42) * grid.pitch_y, colour or ink)
    return (canvas != before).any(axis=2)


def _draw_buttons(rng: Random, canvas: np.ndarray, frame: Box, y: float, lettering: Lettering) -> None:
    count, colour = rng.choices((0, 1, 2), (3, 4, 3))[0], paint.any_colour(rng)
    width, height = frame.width * rng.uniform(0.2, 0.44), frame.height * rng.uniform(0.07, 0.16)
    ink, radius = paint.legible_on(rng, colour), height * rng.choice((0.08, 0.08, 0.5))
    for index in range(count):
        x = paint.centre(frame)[0] + (index - (count - 1) / 2) * width * 1.1
        paint.plate(canvas, paint.grown(Box(round(x), round(y), 0, 0), width / 2, height / 2), colour, radius)
        text = rng.choice(wording.BUTTONS)
        lettering.draw(canvas, text, (x, y), min(height * 0.34, 0.8 * width / lettering.width(text, 1)), ink)
