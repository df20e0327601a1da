"""Drawing one tile in a theme: its face, and the number on it."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from models.synthetic import paint, wording
from models.synthetic.paint import Colour
from models.synthetic.themes import Theme
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import VALUES
from score2048._vision.imaging import box_between

LINE_PITCH = 1.4  # in digit heights, where a number wraps


@dataclass(frozen=True)
class Tile:
    text: str
    rank: int  # index of its colours in the theme; 0 is an empty cell
    answer: int  # its class for the networks

    @classmethod
    def of(cls, value: int) -> Tile:
        return cls(str(value or ""), VALUES.index(value), VALUES.index(value))


@dataclass(frozen=True)
class Writing:
    """Where a tile's text was drawn."""

    box: Box
    height: float  # of its digits; the box of a number that wraps is taller


def draw_tile(rng: Random, canvas: np.ndarray, box: Box, theme: Theme, tile: Tile) -> Writing | None:
    face, radius = theme.faces[tile.rank], theme.radius * box.height
    shape = paint.rounded(box.width, box.height, radius)
    if theme.finish in ("glow", "neon") and tile.rank >= theme.first_glowing:
        paint.halo(canvas, shape, box.x, box.y, paint.mix(face, paint.WHITE, 0.2), box.height * theme.depth * 1.4)
    elif theme.finish == "shadow":
        drop = round(box.height * theme.depth * 0.6)
        paint.halo(canvas, shape * 0.6, box.x + drop // 2, box.y + drop, paint.BLACK, drop * 0.7)
    elif theme.finish == "raised":
        paint.plate(canvas, box, paint.mix(face, paint.BLACK, 0.3), radius)
        box = box._replace(height=round(box.height * (1 - theme.depth)))
    if theme.finish != "badge":
        paint.plate(canvas, box, _fill(rng, box, theme, face), radius)
    draw_edges(canvas, box, theme, face)
    return draw_number(rng, canvas, box, theme, tile)


def draw_edges(canvas: np.ndarray, box: Box, theme: Theme, face: Colour) -> None:
    radius, width = theme.radius * box.height, max(1, box.height * theme.depth * 0.8)
    if theme.rim:
        colour = paint.shade(face, 45) if theme.rims_match else theme.trim
        paint.plate(canvas, box, colour, radius, outline=max(1, box.height * theme.rim))
    if theme.finish == "bevel":
        light, dark = paint.mix(face, paint.WHITE, 0.7), paint.mix(face, paint.BLACK, 0.5)
        paint.plate(canvas, box, paint.gradient(box.width, box.height, light, dark), radius, outline=width)
    elif theme.finish == "button":
        paint.relief(canvas, box, face, max(1, round(width / 2)))
    elif theme.finish == "neon":
        paint.plate(canvas, box, face, radius, outline=max(1, width / 2))
    elif theme.finish == "framed":
        paint.plate(canvas, paint.grown(box, -width, -width), paint.shade(face, 50), radius, outline=max(1, width / 3))
    elif theme.finish == "gloss":
        sheen = paint.rounded(box.width, box.height, radius)[: box.height // 2]
        paint.stamp(canvas, sheen * np.linspace(0.5, 0.15, len(sheen))[:, None], box.x, box.y, paint.WHITE)


def _fill(rng: Random, box: Box, theme: Theme, face: Colour) -> Colour | np.ndarray:
    if theme.finish == "gradient":
        return paint.gradient(box.width, box.height, face, paint.shade(face, 450 * theme.depth), theme.gap > 0.11)
    if theme.finish == "pattern":
        fill = paint.texture(rng, box.width, box.height, face, 110 * theme.depth)
        corners = [(rng.randrange(box.width), rng.choice((0, box.height // 2, box.height))) for _ in range(4)]
        return cv2.polylines(fill, [np.array(corners)], True, paint.shade(face, 25), 1, cv2.LINE_AA)
    return paint.mix(theme.board, face, 0.12) if theme.finish == "neon" else face


def draw_number(rng: Random, canvas: np.ndarray, box: Box, theme: Theme, tile: Tile) -> Writing | None:
    if not tile.text:
        return None
    lettering, ink = theme.lettering, theme.inks[tile.rank]
    text = theme.notation.format(int(tile.text)) if tile.text.isdigit() else tile.text
    lines = textwrap.wrap(text, theme.line_length)
    share = theme.large_digit_height if theme.large_digit_height and tile.rank > 11 else theme.digit_height
    wide, tall = max(lettering.width(line, 1) for line in lines), 1 + LINE_PITCH * (len(lines) - 1)
    height = min(share * box.height / (1 - theme.gap), box.height * 0.85 / tall, theme.digits_width * box.width / wide)

    room_x, room_y = (box.width - height * wide) / 2.15, (box.height - height * tall) / 2.15
    (x, y), (across, down) = paint.centre(box), theme.digits_offset
    x += float(np.clip(across * box.width + theme.starts_in_place * height * (wide - 0.7) / 2, -room_x, room_x))
    y += float(np.clip(down * box.height, -room_y, room_y))
    if theme.finish == "badge":
        badge = paint.grown(Box(round(x), round(y), 0, 0), height * wide / 2 + 1, height * (tall / 2 + 0.3))
        paint.plate(canvas, badge, theme.faces[tile.rank], height * min(0.6, 0.25 + theme.radius * 2))
    if theme.has_captions and tile.rank:
        _draw_caption(rng, canvas, box, theme, ink, y, height * tall)
    for index, line in enumerate(lines):
        lettering.draw(canvas, line, (x, y + height * (index * LINE_PITCH - (tall - 1) / 2)), height, ink)
    reach_x, reach_y = height * wide / 2, height * tall / 2
    return Writing(box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y), height)


def _draw_caption(rng: Random, canvas: np.ndarray, box: Box, theme: Theme, ink: Colour, y: float, tall: float) -> None:
    """A themed game names or pictures each tile, on whichever side of the number has more room."""
    above, below = y - tall / 2 - box.y, box.y + box.height - y - tall / 2
    text = wording.icon(rng) if theme.radius > 0.06 else wording.word(rng).title()
    height = min(0.45 * max(above, below), 0.8 * box.width / theme.lettering.width(text, 1))
    middle = box.y + above / 2 if above > below + 1 else box.y + box.height - below / 2
    theme.lettering.draw(canvas, text, (paint.centre(box)[0], middle), max(2, height), ink)
