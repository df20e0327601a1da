"""Find grids of tiles: a rough look at the whole picture, then, unless that is plain, close looks until two agree."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from score2048._vision.engines import networks
from score2048._vision.grid import USUAL_SIZE, Grid
from score2048._vision.imaging import Floats, Mask, Pixels, project, resize, scaling, warp
from score2048._vision.locate import maps
from score2048._vision.locate.lattice import fit_grid

THUMBNAIL_PIXELS = (65_000, 260_000)  # the second is tried when the first hints at a grid but cannot settle it
PORTRAIT = 3 / 4  # a narrower picture is a phone's screen, where a board is large, so it gets fewer of those pixels
MIN_THUMBNAIL_SIDE = 128  # a long scrolling capture must keep its width
MAX_THUMBNAIL_SIDE = 4096
MIN_REGION_POINTS = 4
MAX_REGIONS = 3  # bounds the work on a picture full of grids
CELLS = range(8, 111)  # a little past the limits of a board, so that a grid of the wrong size gets a true reason
MIN_PITCH = 12  # pixels; not even one digit is legible in less
MARGIN = 1.3  # in cells around a close view: enough to show one more row
MAX_VIEW_CELLS = 10  # enough to tell that a grid is too large for a board
MAX_CLOSE_LOOKS = 3
SURE_OBLONG = 0.9  # confidence in its extent, below which its square parts get a look
PLAIN_EXTENT = 0.9  # above this, close looks at some 400 pictures never changed a size
PLAIN_SKEW = 0.04  # in cells; a sliding tile or a cover bends the fit more
PLAIN_ROOM = 0.5  # in cells, to the picture's edge on two opposite sides
PLAIN_PITCH = 18  # pixels of the thumbnail
LEVEL_BIAS = 0.06  # of the edges' strength; round tiles have no direction, and most pictures are level
AGREEMENT = 0.25  # in cells, between the corners that two looks give


def locate(image: Pixels) -> list[Grid]:
    """The grids in the picture, largest first. Whether one is a 2048 board is for the tiles to say."""
    grids: list[Grid] = []
    for pixels in THUMBNAIL_PIXELS:
        thumbnail, to_picture = _thumbnail(image, pixels)
        found = _look(thumbnail)
        for region in _regions(found):
            rough = fit_grid(found, region, to_picture, _edge_angle(thumbnail, region))
            if not any(grid.contains(rough.corners.mean(axis=0)) for grid in grids):
                near = [rough] if _is_plain(rough, image, to_picture) else _grids_near(image, rough)
                grids += (grid.levelled() for grid in near if _is_worth_reading(grid))
        if found[maps.ON_BOARD].max() <= 0 or any(grid.extent_confidence for grid in grids):
            break
    return sorted(_without_overlaps(grids), key=lambda grid: grid.area, reverse=True)


def _thumbnail(image: Pixels, pixels: int) -> tuple[Pixels, Floats]:
    height, width = image.shape[:2]
    scale = max(math.sqrt(pixels / (max(width, PORTRAIT * height) * height)), MIN_THUMBNAIL_SIDE / min(width, height))
    scale = min(scale, MAX_THUMBNAIL_SIDE / max(width, height))
    across, down = _view_side(width * scale), _view_side(height * scale)
    return resize(image, across, down), scaling(width / across, height / down)


def _view_side(pixels: float) -> int:
    return max(1, round(pixels / maps.SIDE_MULTIPLE)) * maps.SIDE_MULTIPLE


def _look(view: Pixels) -> Floats:
    return np.asarray(networks.run("locator", maps.locator_planes(view)[None])[0])


def _regions(found: Floats) -> list[Mask]:
    """The connected parts of the maps that are on a board, largest first."""
    _, labels = cv2.connectedComponents((found[maps.ON_BOARD] > 0).astype(np.uint8), connectivity=4)
    sizes = np.bincount(labels.ravel())[1:]
    return [labels == index + 1 for index in np.argsort(-sizes)[:MAX_REGIONS] if sizes[index] >= MIN_REGION_POINTS]


def _edge_angle(view: Pixels, region: Mask) -> float:
    """The usual direction of the edges in a region. Multiplied by four, it is the same for all sides of a tile."""
    x, y, width, height = (maps.STRIDE * edge for edge in cv2.boundingRect(region.view(np.uint8)))
    grey = cv2.cvtColor(view[y : y + height, x : x + width], cv2.COLOR_RGB2GRAY)
    strength, angle = cv2.cartToPolar(cv2.Scharr(grey, cv2.CV_32F, 1, 0), cv2.Scharr(grey, cv2.CV_32F, 0, 1))
    cosines, sines = cv2.polarToCart(strength, 4 * angle)
    return math.atan2(sines.sum(), cosines.sum() + LEVEL_BIAS * strength.sum()) / 4


def _is_plain(grid: Grid, image: Pixels, to_picture: Floats) -> bool:
    """A close look adds nothing to a level, square and sure grid that is large in the thumbnail, as on most phones."""
    is_large = grid.pitches.min() >= PLAIN_PITCH * to_picture[0, 0]
    is_sure = USUAL_SIZE <= grid.rows == grid.columns and grid.extent_confidence > PLAIN_EXTENT
    # Only a crop on both axes leaves a square, and only a close look sees the slivers of what was lost.
    has_room = np.minimum(grid.corners[0], image.shape[1::-1] - grid.corners[2]) > PLAIN_ROOM * grid.pitches
    return is_large and is_sure and has_room.any() and grid.levelled(PLAIN_SKEW).is_level


def _is_worth_reading(grid: Grid) -> bool:
    return grid.rows * grid.columns in CELLS and min(grid.rows, grid.columns) > 1 and grid.pitches.min() >= MIN_PITCH


def _without_overlaps(grids: list[Grid]) -> list[Grid]:
    kept: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: grid.extent_confidence, reverse=True):
        middles = project(grid.homography, np.indices((grid.columns, grid.rows)).T + 0.5)
        if not any(other.contains(middles) for other in kept):
            kept.append(grid)
    return kept


def _grids_near(image: Pixels, rough: Grid) -> list[Grid]:
    """An unsure oblong is often a square board with its header or its neighbour, so its square parts get a look too."""
    grid = _settled(image, rough)
    if grid is None or grid.rows == grid.columns or grid.extent_confidence > SURE_OBLONG or not _is_worth_reading(grid):
        return [grid] if grid else []
    side = max(USUAL_SIZE, min(grid.rows, grid.columns))
    corners = {(round(share * (grid.rows - side)), round(share * (grid.columns - side))) for share in (0, 0.5, 1)}
    squares = (_settled(image, grid.part(top, left, side, side)) for top, left in sorted(corners))
    return [grid, *(square for square in squares if square and square.extent_confidence > SURE_OBLONG)]


def _settled(image: Pixels, grid: Grid) -> Grid | None:
    """None if a close look shows no grid. If the looks never agree, the last one's extent is not trusted."""
    for _ in range(MAX_CLOSE_LOOKS):
        view, to_picture = _close_view(image, grid)
        found = _look(view)
        if not (regions := _regions(found)):
            return None
        earlier, grid = grid, fit_grid(found, regions[0], to_picture, angle=0)
        if _agree(earlier, grid):
            return grid
    return replace(grid, extent_confidence=0)


def _close_view(image: Pixels, grid: Grid) -> tuple[Pixels, Floats]:
    size = np.array([grid.columns, grid.rows])
    width, height = map(_view_side, (size.clip(3, MAX_VIEW_CELLS) + 2 * MARGIN) * maps.CLOSE_PITCH)
    step = 1 / maps.CLOSE_PITCH
    to_picture = grid.homography @ scaling(step, step, *(size - np.array([width, height]) * step) / 2)
    return warp(image, to_picture, width, height, (maps.OUTSIDE,) * 3), to_picture


def _agree(first: Grid, second: Grid) -> bool:
    shift = np.abs(second.cells_at(first.corners) - second.cells_at(second.corners)).max()
    return (first.rows, first.columns) == (second.rows, second.columns) and bool(shift < AGREEMENT)
