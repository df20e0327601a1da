"""Drawing a board in a theme."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from models.synthetic import paint
from models.synthetic.paint import Colour
from models.synthetic.themes import Theme
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import VALUES
from score2048._vision.grid import Grid


@dataclass(frozen=True)
class Tile:
    text: str
    rank: int  # index of its colours in the theme; 0 is an empty cell
    answer: int  # its class for the networks

    @classmethod
    def of(cls, value: int) -> Tile:
        return cls(str(value or ""), VALUES.index(value), VALUES.index(value))


def frame_of(grid: Grid, theme: Theme) -> Box:
    border = theme.gap * (theme.frame - 0.5)
    return paint.grown(grid.box, border * grid.pitch_x + 1, border * grid.pitch_y + 1)


def draw_board(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, tiles: Sequence[Tile]) -> list[Box | None]:
    """Returns where each tile's text is."""
    if theme.board != theme.page and theme.empties != "glass":
        paint.plate(canvas, frame_of(grid, theme), theme.board, min(theme.radius, 0.15) * grid.pitch_y)
    if theme.empties in ("invisible", "glass", "lines", "outline") and rng.random() < 0.35:
        _draw_ground(rng, canvas, grid, theme)
    if theme.empties == "paper" or (theme.empties == "dashes" and rng.random() < 0.5):
        _rule_paper(rng, canvas, grid, theme)
    for place in grid.places:
        _draw_empty(canvas, grid, place, theme)
    texts = []
    for place, tile in zip(grid.places, tiles, strict=True):
        box = grid.slot(*place, 1 - theme.gap)
        texts.append(draw_tile(rng, canvas, box, theme, tile) if tile.rank else None)
        if not tile.rank and theme.empties == "zero":
            texts[-1] = _draw_digits(canvas, box, theme, Tile("0", 0, 0))
        elif not tile.rank and theme.empties == "dot":
            _draw_dot(canvas, grid.slot(*place), theme)
    return texts


def draw_tile(rng: Random, canvas: np.ndarray, box: Box, theme: Theme, tile: Tile) -> Box | None:
    face, radius = theme.faces[tile.rank], theme.radius * box.height
    shape = paint.rounded(box.width, box.height, radius)
    if theme.finish == "glow":
        paint.halo(canvas, shape, box.x, box.y, paint.mix(face, paint.WHITE, 0.2), box.height / 9)
    elif theme.finish == "shadow":
        paint.halo(canvas, shape * 0.5, box.x + 1, box.y + box.height // 18, paint.BLACK, box.height / 25)
    if theme.finish != "badge":
        paint.plate(canvas, box, _fill(rng, box, theme, face), radius)
    if theme.rim:
        paint.plate(canvas, box, theme.trim, radius, outline=max(1, box.height * theme.rim))
    if theme.finish == "bevel":
        rim = paint.gradient(
            box.width, box.height, paint.mix(face, paint.WHITE, 0.7), paint.mix(face, paint.BLACK, 0.5)
        )
        paint.plate(canvas, box, rim, radius, outline=box.height / 12)
    return _draw_digits(canvas, box, theme, tile)


def _fill(rng: Random, box: Box, theme: Theme, face: Colour) -> Colour | np.ndarray:
    if theme.finish == "gradient":
        return paint.gradient(box.width, box.height, face, paint.shade(face, 30), theme.gap > 0.11)
    if theme.finish == "pattern":
        fill = paint.texture(rng, box.width, box.height, face, 6)
        corners = [(rng.randrange(box.width), rng.choice((0, box.height // 2, box.height))) for _ in range(4)]
        return cv2.polylines(fill, [np.array(corners)], True, paint.shade(face, 25), 1, cv2.LINE_AA)
    return face


def _draw_ground(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme) -> None:
    """A wallpaper or a soft picture that shows through the empty cells."""
    if theme.board == theme.page and rng.random() < 0.6:
        paint.wallpaper(rng, canvas, theme.page, grid.pitch_y)
    else:
        paint.plate(canvas, grid.box, paint.texture(rng, *grid.box[2:], theme.board, rng.triangular(1, 14, 1)))


def _rule_paper(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme) -> None:
    """Squares, stripes or dots that show through the empty cells."""
    step = max(3, round(grid.pitch_y * rng.uniform(0.06, 0.3)))
    rows, columns = np.indices((grid.box.height, grid.box.width), sparse=True)
    across, down = rows % step == 0, columns % step == 0
    pattern = rng.choice(
        (across | down, across | down, across & down, across | (columns < 0), (rows + columns) % step == 0)
    )
    paint.stamp(canvas, pattern * rng.uniform(0.08, 0.4), grid.box.x, grid.box.y, theme.trim)


def _draw_empty(canvas: np.ndarray, grid: Grid, place: tuple[int, int], theme: Theme) -> None:
    box = grid.slot(*place, 1 - theme.gap)
    if theme.empties == "lines":
        paint.plate(canvas, grid.slot(*place), theme.trim, outline=max(0.6, grid.pitch_y / 90))
    elif theme.empties == "glass":
        shape = paint.rounded(box.width, box.height, theme.radius * box.height)
        paint.stamp(canvas, shape * 0.2, box.x, box.y, paint.shade(theme.page, 120))
    elif theme.empties in ("outline", "dashes", "paper"):
        outline = paint.rounded(box.width, box.height, theme.radius * box.height, max(1, box.height / 50))
        dashes = (np.indices(outline.shape).sum(axis=0) // (box.height // 16 + 2)) % 2
        strength = {"outline": 1, "dashes": dashes * 0.7, "paper": 0.4}[theme.empties]
        paint.stamp(canvas, outline * strength, box.x, box.y, theme.trim)
    elif theme.empties != "invisible":
        paint.plate(canvas, box, theme.faces[0], theme.radius * box.height)
        if theme.rim and theme.gap > 0.09:
            paint.plate(canvas, box, theme.trim, theme.radius * box.height, outline=max(1, box.height * theme.rim))
        if theme.finish == "bevel":
            rim = paint.gradient(box.width, box.height, paint.shade(theme.faces[0], 50), theme.faces[0], True)
            paint.plate(canvas, box, rim, theme.radius * box.height, outline=box.height / 12)


def _draw_dot(canvas: np.ndarray, slot: Box, theme: Theme) -> None:
    """The dot or dash that a terminal game prints for nothing."""
    (x, y), radius = paint.centre(slot), max(1, slot.height * theme.digit_height * 0.09)
    x, y = x + theme.digits_offset[0] * slot.width, y + theme.digits_offset[1] * slot.height
    dot = paint.grown(Box(round(x), round(y), 0, 0), radius * (1 if theme.radius else 3), radius)
    paint.plate(canvas, dot, theme.inks[0], radius)


def _draw_digits(canvas: np.ndarray, box: Box, theme: Theme, tile: Tile) -> Box | None:
    if not tile.text:
        return None
    pitch = box.height / (1 - theme.gap)
    share = theme.large_digit_height if theme.large_digit_height and tile.rank > 11 else theme.digit_height
    width_per_height = theme.lettering.width(tile.text, 1)
    height = min(share * pitch, box.height * 0.8, theme.digits_width * box.width / width_per_height)
    room_x, room_y = (box.width - height * width_per_height) / 2.15, (box.height - height) / 2.15
    x, y = paint.centre(box)
    x += float(np.clip(theme.digits_offset[0] * box.width, -room_x, room_x))
    y += float(np.clip(theme.digits_offset[1] * box.height, -room_y, room_y))
    if theme.finish == "badge":
        badge = paint.grown(Box(round(x), round(y), 0, 0), height * width_per_height / 2 + 1, height * 0.8)
        paint.plate(canvas, badge, theme.faces[tile.rank], height * min(0.6, 0.25 + theme.radius * 2))
    return theme.lettering.draw(canvas, tile.text, (x, y), height, theme.inks[tile.rank])
