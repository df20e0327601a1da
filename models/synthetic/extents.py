"""Where a picture ends and where a grid was placed: on the whole board, on a part of it, or over a row too many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from models.synthetic import paint
from models.synthetic.covers import draw_banner
from models.synthetic.samples import Sample
from score2048._vision.engines.alphabet import NOT_A_TILE
from score2048._vision.grid import MIN_SIZE, Grid
from score2048._vision.imaging import clip, cut

NO_ANSWER = -1
BLANK = 4  # the standard deviation, in levels, of a row that shows nothing
FAR = 9  # cells; beyond any sample's edge
# Sides go clockwise from the top. These are the ones that a crop, a window or the locator loses together.
LOSSES = {(2,): 6, (0,): 3, (1,): 2, (3,): 2, (1, 2): 4, (0, 3): 2, (0, 1): 1, (2, 3): 1, (1, 3): 1}
# These are the ones that stand at the picture's edge together, around a whole board.
NEAR_SIDES = {(1, 3): 6, (1, 2, 3): 8, (0, 1, 2, 3): 6, (0, 3): 2, (0, 1, 3): 1, (2,): 3, (3,): 2, (0,): 1, (0, 2): 1}


@dataclass(frozen=True)
class Extent:
    pixels: np.ndarray
    grid: Grid
    answers: np.ndarray  # rows × columns
    goes_on: tuple[bool, ...] = (False,) * 4  # for each side


def whole(rng: Random, sample: Sample) -> Extent:
    """The picture may end close to the board on any side, as it does on a phone or after a tight crop."""
    extent = Extent(sample.pixels, sample.grid, _answers(sample))
    if rng.random() < 0.42:
        return extent
    gap = 1 - sample.grid.tile_share
    room = rng.choice((0, gap, gap, gap + rng.uniform(0, 0.3), rng.uniform(0, 0.3), rng.uniform(0.2, 1.2))) / 2
    near = rng.choices(list(NEAR_SIDES), list(NEAR_SIDES.values()))[0]
    rooms = [room + abs(rng.gauss(0, rng.choice((0.005, 0.05)))) if side in near else FAR for side in range(4)]
    if rng.random() < 0.12:
        rooms[rng.randrange(4)] = rng.uniform(-0.25, 0)
    return _cropped(rng, extent, rooms)


def partial(rng: Random, extent: Extent) -> Extent:
    """Outer rows are lost: the picture is cut through them, a window hides them, or the locator missed them."""
    lost = rng.choices(list(LOSSES), list(LOSSES.values()))[0]
    if not (part := _without(extent, lost)):
        return extent
    extent, kind = part, rng.random()
    # People crop along the gaps, but a window lies where it happens to.
    shown = rng.uniform(*rng.choice(((-0.08, 0.1), (0, 0.25), (0, 0.7))) if kind < 0.7 else (0.03, 0.9))
    rooms = [shown + rng.gauss(0, 0.02) if side in lost else FAR for side in range(4)]
    if kind < 0.7:
        return _cropped(rng, extent, rooms)
    if kind < 0.88:
        covered, seen = extent.pixels.copy(), clip(_resized(extent.grid, *rooms).box, extent.pixels)
        window = paint.grown(extent.grid.box, *(pitch * rng.uniform(1.1, 2) for pitch in extent.grid.pitches))
        draw_banner(rng, covered, window, np.zeros(covered.shape[:2], bool))
        cut(covered, seen)[:] = cut(extent.pixels, seen)
        return replace(extent, pixels=covered)
    return extent


def overlooked(extent: Extent) -> Extent | None:
    """Without the outer rows that show nothing at all, as the locator sees a board whose empty cells are invisible."""
    grid = extent.grid
    rows = [grid.part(top, 0, 1, grid.columns) for top in (0, grid.rows - 1)]
    columns = [grid.part(0, left, grid.rows, 1) for left in (0, grid.columns - 1)]
    strips = (paint.grown(line.box, -2, -2) for line in (rows[0], columns[1], rows[1], columns[0]))
    lost = [side for side, strip in enumerate(strips) if cv2.meanStdDev(cut(extent.pixels, strip))[1].max() < BLANK]
    return _without(extent, lost) if lost else None


def overlong(rng: Random, sample: Sample) -> Extent:
    """The grid takes in a row of the header or of the buttons."""
    top, bottom = rng.choice(((1, 0), (1, 0), (0, 1)))
    answers = np.pad(_answers(sample), ((top, bottom), (0, 0)), constant_values=NOT_A_TILE)
    return Extent(sample.pixels, _resized(sample.grid, top, 0, bottom, 0), answers)


def _answers(sample: Sample) -> np.ndarray:
    answers = np.array([NO_ANSWER if answer is None else answer for answer in sample.answers])
    return answers.reshape(sample.grid.rows, -1)


def _without(extent: Extent, lost: Sequence[int]) -> Extent | None:
    top, right, bottom, left = goes_on = tuple(side in lost for side in range(4))
    part = _resized(extent.grid, -top, -right, -bottom, -left)
    answers = extent.answers[top : top + part.rows, left : left + part.columns]
    return Extent(extent.pixels, part, answers, goes_on) if min(part.rows, part.columns) >= MIN_SIZE else None


def _resized(grid: Grid, top: float, right: float, bottom: float, left: float) -> Grid:
    """With so many more cells on each side."""
    return grid.part(-top, -left, grid.rows + top + bottom, grid.columns + left + right)


def _cropped(rng: Random, extent: Extent, rooms: list[float]) -> Extent:
    """`rooms` are the cells that are kept beyond each side. A crop may then get a border, as in a window or a chat."""
    kept = clip(_resized(extent.grid, *rooms).box, extent.pixels)
    border = round(extent.grid.pitch_y * rng.choices((0, rng.uniform(0.01, 0.1), 0.9), (15, 4, 1))[0])
    colour = rng.choice((paint.BLACK, paint.WHITE, paint.any_colour(rng)))
    pixels = cv2.copyMakeBorder(cut(extent.pixels, kept), *[border] * 4, cv2.BORDER_CONSTANT, value=colour)
    return replace(extent, pixels=pixels, grid=extent.grid.moved(border - kept.x, border - kept.y))
