"""Drawing a board in a theme: its ground, its empty cells, and where its tiles stand."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np

from models.synthetic import paint, wording
from models.synthetic.paint import Colour
from models.synthetic.themes import Theme
from models.synthetic.tiles import Tile, Writing, draw_edges, draw_number, draw_tile
from score2048._record.observation import Box
from score2048._vision.grid import Grid
from score2048._vision.imaging import box_between

LIVELY_SHARE = 0.06  # of boards, on which one cell is singled out


def frame_of(grid: Grid, theme: Theme) -> Box:
    border = theme.gap * (theme.frame - 0.5)
    return paint.grown(grid.box, border * grid.pitch_x + 1, border * grid.pitch_y + 1)


def draw_board(
    rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, tiles: Sequence[Tile]
) -> list[Writing | None]:
    """With one seed, the board under the tiles is the same whatever they are."""
    slots = _slots(rng, grid, theme)
    boxes = [paint.grown(slot, -theme.gap * grid.pitch_x / 2, -theme.gap * grid.pitch_y / 2) for slot in slots]
    _draw_ground(rng, canvas, grid, theme, slots)
    # The cell under the pointer is a shade off, and a tile that has just appeared or merged is smaller or larger.
    lively, swelling = rng.randrange(round(len(slots) / LIVELY_SHARE)), rng.uniform(-0.1, 0.09)
    shade, icon = rng.uniform(5, 16), wording.icon(rng)
    for index, ((row, column), box) in enumerate(zip(grid.places, boxes, strict=True)):
        is_shaded = index == lively or (theme.empties == "chequered" and (row + column) % 2)
        _draw_empty(canvas, box, theme, paint.shade(theme.faces[0], shade) if is_shaded else theme.faces[0], icon)

    writings = []
    for index, (box, tile) in enumerate(zip(boxes, tiles, strict=True)):
        if tile.rank:
            growth, (across, down) = theme.overhang + swelling * (index == lively), theme.tiles_offset
            box = paint.grown(box, growth * box.width, growth * box.height)
            box = box._replace(x=round(box.x + across * box.width), y=round(box.y + down * box.height))
            writings.append(draw_tile(rng, canvas, box, theme, tile))
            continue
        if theme.empties == "dot":
            _draw_dot(canvas, box, theme)
        writings.append(draw_number(rng, canvas, box, theme, Tile("0", 0, 0)) if theme.empties == "zero" else None)
    return writings


def _slots(rng: Random, grid: Grid, theme: Theme) -> list[Box]:
    """A toolkit or an HTML table widens the column that holds the longest number."""
    widths = np.ones(grid.columns)
    widths[rng.choices(range(grid.columns), k=2)] += theme.unevenness * np.array((1, rng.random()))
    xs = grid.corners[0, 0] + np.cumsum([0, *widths]) / widths.mean() * grid.pitch_x
    ys = grid.corners[0, 1] + np.arange(grid.rows + 1) * grid.pitch_y
    return [box_between(xs[column], ys[row], xs[column + 1], ys[row + 1]) for row, column in grid.places]


def _draw_ground(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, slots: list[Box]) -> None:
    frame, radius = frame_of(grid, theme), min(theme.radius, 0.15) * grid.pitch_y
    if theme.board != theme.page and theme.empties != "glass":
        paint.plate(canvas, frame, theme.board, radius)
    if theme.empties == "glass" and rng.random() < 0.6:
        sky = paint.gradient(*canvas.shape[1::-1], theme.page, paint.any_colour(rng), rng.random() < 0.5)
        canvas[:] = canvas // 2 + sky // 2
        paint.stamp(canvas, paint.rounded(*frame[2:], radius) * rng.uniform(0, 0.6), frame.x, frame.y, theme.board)
    elif theme.empties in ("invisible", "glass", "lines", "outline") and rng.random() < 0.3:
        if theme.board == theme.page and rng.random() < 0.6:
            paint.wallpaper(rng, canvas, theme.page, grid.pitch_y)
        else:
            paint.plate(canvas, frame, paint.texture(rng, *frame[2:], theme.board, rng.triangular(1, 14, 1)), radius)
    if theme.empties == "paper" or (theme.empties == "dashes" and rng.random() < 0.5):
        _rule_paper(rng, canvas, grid, theme)
    if theme.empties == "lines":
        _rule_cells(rng, canvas, grid, theme, slots)
    if theme.border:
        paint.plate(canvas, frame, theme.trim, radius, outline=max(1, theme.border * grid.pitch_y))


def _rule_paper(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme) -> None:
    """Squares, stripes or dots that show through the empty cells."""
    step = max(3, round(grid.pitch_y * rng.uniform(0.06, 0.3)))
    rows, columns = np.indices((grid.box.height, grid.box.width), sparse=True)
    across, down = rows % step == 0, columns % step == 0
    pattern = rng.choice(
        (across | down, across | down, across & down, across | (columns < 0), (rows + columns) % step == 0)
    )
    paint.stamp(canvas, pattern * rng.uniform(0.08, 0.4), grid.box.x, grid.box.y, theme.trim)


def _rule_cells(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, slots: list[Box]) -> None:
    """Lines between the cells. Some boards have none around the outside, as in noughts and crosses."""
    pen, is_open = max(1, round(grid.pitch_y * rng.choice((0.01, 0.02, rng.uniform(0.02, 0.07))))), rng.random() < 0.25
    for (row, column), (x, y, width, height) in zip(grid.places, slots, strict=True):
        for edge in (0, 1):
            if not is_open or 0 < row + edge < grid.rows:
                paint.plate(canvas, Box(x - pen // 2, y + edge * height - pen // 2, width + pen, pen), theme.trim)
            if not is_open or 0 < column + edge < grid.columns:
                paint.plate(canvas, Box(x + edge * width - pen // 2, y - pen // 2, pen, height + pen), theme.trim)


def _draw_empty(canvas: np.ndarray, box: Box, theme: Theme, face: Colour, icon: str) -> None:
    radius = theme.radius * box.height
    if theme.empties == "glass":
        paint.stamp(canvas, paint.rounded(*box[2:], radius) * 3 * theme.depth, *box[:2], paint.shade(theme.page, 120))
    elif theme.empties in ("outline", "dashes", "paper"):
        outline = paint.rounded(*box[2:], radius, max(1, box.height * max(theme.depth - 0.05, 0.02)))
        dashes = (np.indices(outline.shape).sum(axis=0) // (box.height // 16 + 2)) % 2
        strength = {"outline": 1, "dashes": dashes * 0.7, "paper": 0.4}[theme.empties]
        paint.stamp(canvas, outline * strength, box.x, box.y, theme.trim)
    elif theme.empties == "small":
        paint.plate(canvas, paint.grown(box, *(-side * 3.2 * theme.depth for side in box[2:])), face, radius)
    elif theme.empties not in ("invisible", "lines"):
        paint.plate(canvas, box, face, radius)
        if theme.empties == "sunken":
            shadow = paint.gradient(*box[2:], paint.mix(face, paint.BLACK, 0.35), paint.mix(face, paint.WHITE, 0.15))
            paint.plate(canvas, box, shadow, radius, outline=max(1, box.height * theme.depth * 0.7))
        elif theme.empties == "watermark":
            theme.lettering.draw(canvas, icon, paint.centre(box), min(box[2:]) * 0.4, paint.shade(face, 14))
        elif theme.edges_empties:
            draw_edges(canvas, box, theme, face)


def _draw_dot(canvas: np.ndarray, box: Box, theme: Theme) -> None:
    """The dot or dash that a terminal game prints for nothing."""
    (x, y), radius = paint.centre(box), max(1, box.height * theme.digit_height * 0.1)
    across, down = np.clip(theme.digits_offset, -0.35, 0.35)
    dot = Box(round(x + across * box.width), round(y + down * box.height), 0, 0)
    paint.plate(canvas, paint.grown(dot, radius * (1 if theme.radius else 3), radius), theme.inks[0], radius)
