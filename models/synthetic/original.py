"""The original game and its two veils, drawn to the measurements of its style sheet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from models.synthetic import paint
from models.synthetic.boards import frame_of
from models.synthetic.fonts import fonts_in
from models.synthetic.lettering import Lettering
from models.synthetic.themes import BROWN, IVORY, ORIGINAL, Theme, with_original_colours
from models.synthetic.tiles import Tile, Writing
from score2048._record.observation import Box
from score2048._vision.grid import Grid
from score2048._vision.imaging import box_between

DIGIT_HEIGHT = 0.7  # of the font size
GLOW, GLOWING = (243, 215, 116), range(7, 12)  # its colour, and the ranks that have it: 128 to 2048
GLOW_SPREAD, GLOW_BLUR = 10, 15  # CSS pixels
BUTTON, BUTTON_HEIGHT, BUTTON_PADDING, BUTTON_MARGIN = (143, 122, 102), 40, 20, 9
LOST = ORIGINAL[1], BROWN, "Game over!", ("Try again",)
WON = ORIGINAL[11], IVORY, "You win!", ("Keep going", "Try again")


@dataclass(frozen=True)
class Layout:
    """In CSS pixels. `font_sizes` are for tiles up to 64, up to 512, up to 2048 and above."""

    pitch: float
    gap: float
    font_sizes: tuple[int, int, int, int]
    title_size: int
    title_top: int
    buttons_top: int
    button_size: int


PHONE = Layout(67.5, 10, (35, 25, 15, 10), 30, 90, 150, 15)
DESKTOP = Layout(121.25, 15, (55, 45, 35, 30), 60, 222, 341, 18)


def original_theme(rng: Random, layout: Layout) -> Theme:
    """Copies of the game often lack its font, and get the system's."""
    bold = [font for font in fonts_in("common") if font.name.endswith("-Bold.ttf")]
    own = [font for font in bold if font.name.startswith("ClearSans")]
    lettering = Lettering(rng.choice(own if own and rng.random() < 0.7 else bold))
    blank = Theme(paint.WHITE, paint.WHITE, (), (), paint.BLACK, lettering, gap=layout.gap / layout.pitch)
    return with_original_colours(blank)


def draw_original(
    canvas: np.ndarray, grid: Grid, theme: Theme, layout: Layout, tiles: Sequence[Tile]
) -> list[Writing | None]:
    """Tiles are drawn by column, so a glow lies over those drawn before it."""
    scale, texts = grid.pitch_y / layout.pitch, {}
    paint.plate(canvas, frame_of(grid, theme), theme.board, 6 * scale)
    for place in grid.places:
        paint.plate(canvas, grid.slot(*place, 1 - theme.gap), theme.faces[0], 3 * scale)
    for place, tile in sorted(zip(grid.places, tiles, strict=True), key=lambda pair: pair[0][::-1]):
        if not tile.rank:
            continue
        box, size = grid.slot(*place, 1 - theme.gap), layout.font_sizes[sum(tile.rank > last for last in (6, 9, 11))]
        if tile.rank in GLOWING:
            _draw_glow(canvas, box, scale, opacity=(tile.rank - 4) / 12.6)
        paint.plate(canvas, box, theme.faces[tile.rank], 3 * scale)
        height = min(size * DIGIT_HEIGHT * scale, box.width / theme.lettering.width(tile.text, 1))
        drawn = theme.lettering.draw(canvas, tile.text, paint.centre(box), height, theme.inks[tile.rank])
        texts[place] = Writing(drawn, height)
    return [texts.get(place) for place in grid.places]


def _draw_glow(canvas: np.ndarray, box: Box, scale: float, opacity: float) -> None:
    reach = round(2.5 * GLOW_BLUR * scale)
    lit = paint.grown(box, GLOW_SPREAD * scale, GLOW_SPREAD * scale)
    across, down = (
        cv2.GaussianBlur(np.pad(np.ones(side, np.float32), reach)[None], (0, 0), GLOW_BLUR * scale) for side in lit[2:]
    )
    paint.stamp(canvas, down.T * across * opacity, lit.x - reach, lit.y - reach, GLOW)


def draw_original_ending(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, layout: Layout) -> np.ndarray:
    """Either veil, now and then while it fades in. Returns what its words and buttons hide."""
    (tint, ink, title, buttons), frame = rng.choice((LOST, LOST, WON)), frame_of(grid, theme)
    scale, lettering, before = grid.pitch_y / layout.pitch, theme.lettering, canvas.copy()
    opacity = 0.73 if rng.random() < 0.12 else 0.5  # some copies have a thicker veil
    paint.stamp(canvas, np.full((frame.height, frame.width), opacity), frame.x, frame.y, tint)
    veiled, middle = canvas.copy(), paint.centre(frame)[0]

    top = frame.y + (rng.gauss(0, 25 * scale) if rng.random() < 0.2 else 0)  # and some move the words
    at = middle, top + (layout.title_top + layout.title_size * 0.52) * scale
    lettering.draw(canvas, title, at, layout.title_size * DIGIT_HEIGHT * scale, ink)
    height, top = layout.button_size * DIGIT_HEIGHT * scale, top + layout.buttons_top * scale
    widths = [lettering.width(text, height) + 2 * BUTTON_PADDING * scale for text in buttons]
    left = middle - (sum(widths) + (len(buttons) - 2) * BUTTON_MARGIN * scale) / 2
    for text, width in zip(buttons, widths, strict=True):
        button = box_between(left, top, left + width, top + BUTTON_HEIGHT * scale)
        paint.plate(canvas, button, BUTTON, 3 * scale)
        lettering.draw(canvas, text, paint.centre(button), height, IVORY)
        left += width + (BUTTON_MARGIN + 4) * scale

    hidden = cv2.absdiff(canvas, veiled).any(axis=2)
    if rng.random() < 0.1:
        shown = rng.uniform(0.2, 1)
        canvas[:] = cv2.addWeighted(canvas, shown, before, 1 - shown, 0)
    return hidden
