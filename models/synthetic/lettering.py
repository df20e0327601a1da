"""Drawing text in a font, with the effects that games give it."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from models.synthetic import paint
from models.synthetic.fonts import BASELINE, CAP_HEIGHT, GLYPH_ROWS, OVERHANG, Font, pick_font
from models.synthetic.paint import Colour
from models.synthetic.strokes import StrokeFont
from score2048._record.observation import Box
from score2048._vision.imaging import resize

EFFECTS = {"plain": 78, "shadow": 8, "outline": 7, "glow": 7, "relief": 3}


@dataclass(frozen=True)
class Lettering:
    font: Font
    tracking: float = 0  # extra space between letters, in text heights
    stretch: float = 1
    weight: int = 0  # pixels added to each stroke at CAP_HEIGHT, or taken from it
    effect: str = "plain"
    pixel_rows: int = 0  # the height of a bitmap font, or 0 for a smooth one

    def width(self, text: str, height: float) -> float:
        advances = sum(max(1, self.font.glyph(character)[1] + self.tracking * CAP_HEIGHT) for character in text)
        return advances * self.stretch * height / CAP_HEIGHT

    def draw(
        self, canvas: np.ndarray, text: str, at: tuple[float, float], height: float, colour: Colour, opacity: float = 1
    ) -> Box:
        """Centre `text` on a point. Returns its box, from the top of the capitals to the baseline."""
        large, scale = self._coverage(text), height / CAP_HEIGHT
        size = max(1, round(large.shape[1] * scale * self.stretch)), max(1, round(GLYPH_ROWS * scale))
        coverage = resize(large, *size).astype(np.float32) * np.float32(opacity / 255)
        x, y = round(at[0] - size[0] / 2), round(at[1] - (BASELINE - CAP_HEIGHT / 2) * scale)
        self._draw_effect(canvas, coverage, x, y, height, colour)
        paint.stamp(canvas, coverage, x, y, colour)
        return Box(x, round(y + (BASELINE - CAP_HEIGHT) * scale), size[0], max(1, round(height)))

    def _coverage(self, text: str) -> np.ndarray:
        glyphs = [self.font.glyph(character) for character in text]
        pens = np.cumsum([0, *(max(1, advance + self.tracking * CAP_HEIGHT) for _, advance in glyphs)]).astype(int)
        line = np.zeros((GLYPH_ROWS, pens[-1] + 4 * OVERHANG), np.uint8)
        for (glyph, _), pen in zip(glyphs, pens, strict=False):
            place = line[:, pen : pen + glyph.shape[1]]
            np.maximum(place, glyph, out=place)
        if self.weight > 0:
            line = cv2.dilate(line, np.ones((self.weight + 1, self.weight + 1), np.uint8))
        elif self.weight < 0:
            line = _thinned(line, -self.weight)
        if self.effect == "hollow":
            line = cv2.dilate(line, np.ones((5, 5), np.uint8)) - line
        if self.pixel_rows:
            line = _as_bitmap(line, self.pixel_rows)
        left, _, width, _ = cv2.boundingRect(line)
        return line[:, max(0, left - 1) : left + width + 1]

    def _draw_effect(
        self, canvas: np.ndarray, coverage: np.ndarray, x: int, y: int, height: float, colour: Colour
    ) -> None:
        reach = max(1, round(height / (9 if self.weight > 0 else 16)))
        if self.effect == "shadow":
            paint.stamp(canvas, coverage * 0.6, x + reach, y + reach, paint.shade(colour, 200))
        elif self.effect == "relief":
            for depth in range(1, 2 * reach + 1):
                paint.stamp(canvas, coverage, x + depth, y + depth, paint.mix(colour, paint.BLACK, 0.5))
        elif self.effect == "outline":
            wider = cv2.dilate(np.pad(coverage, reach), np.ones((2 * reach + 1, 2 * reach + 1), np.uint8))
            paint.stamp(canvas, wider, x - reach, y - reach, paint.shade(colour, 170))
        elif self.effect == "glow":
            paint.halo(canvas, coverage, x, y, colour, height / 6)
        elif self.effect == "halo":  # layers of text shadow, as in a neon sign
            for reach in (height / 10, height / 6, height / 3):
                paint.halo(canvas, coverage, x, y, colour, reach)


def _thinned(line: np.ndarray, by: int) -> np.ndarray:
    """Narrower strokes. The ridge of each is kept, so that none vanishes."""
    depth = cv2.distanceTransform((line > 127).astype(np.uint8), cv2.DIST_L2, 3)
    ridge = cv2.dilate(depth, np.ones((5, 5), np.uint8))
    return (np.clip(depth - np.clip(ridge - 1.6, 0, by), 0, 1) * 255).astype(np.uint8)


def _as_bitmap(line: np.ndarray, rows: int) -> np.ndarray:
    coarse = cv2.resize(line, None, fx=rows / CAP_HEIGHT, fy=rows / CAP_HEIGHT, interpolation=cv2.INTER_AREA)
    lit = (coarse > 0.42 * coarse.max()).astype(np.uint8) * 255
    return cv2.resize(lit, line.shape[::-1], interpolation=cv2.INTER_NEAREST)


def pick_lettering(rng: Random, held_out: bool = False) -> Lettering:
    font = pick_font(rng, held_out)
    return Lettering(
        StrokeFont(font.path, rng.getrandbits(32)) if rng.random() < 0.08 else font,
        tracking=rng.choice((0, 0, rng.uniform(-0.05, 0.16))),
        stretch=rng.choice((1, 1, rng.uniform(0.7, 1.35))),
        weight=rng.choice((0, 0, 0, 0, 0, 0, 1, 1, 2, -2)),
        effect=rng.choices(list(EFFECTS), list(EFFECTS.values()))[0],
        pixel_rows=rng.randint(8, 13) if rng.random() < 0.04 else 0,
    )
