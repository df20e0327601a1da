"""From the locator's maps to a grid: first the endless lattice, then the rows and columns that are the board."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.engines.networks import sigmoid
from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Mask, project, scaling
from score2048._vision.locate import maps

REACHES = (1.2, 2, 3.2, np.inf, np.inf)  # in cells from the middle; each fit predicts the next ring's whole cells
MAX_ANGLE = 0.45  # radians; nearer to 45°, the phases confuse across with down, and the next look must do the fitting
SETTLED = 0.03  # in cells; once a fit of all the points moves them less, the next would change nothing
MAX_RESIDUAL = 0.25  # in cells; a point further from the fit so far is an outlier
STIFFNESS = np.diag((1, 1, 0.1, 1, 1, 0.1, 8, 8))  # against change in each term of the homography, perspective most
PRIOR_WEIGHT = 1e-3  # of the fit so far, which stands where the phases are too weak to say anything
SAMPLES = 4  # of the maps, along each side of a cell
MAX_SPAN = 24  # cells; far more than a board has


def fit_grid(found: Floats, region: Mask, to_picture: Floats, angle: float) -> Grid:
    """`angle` is roughly that of the rows in the view, up to quarter turns."""
    points = maps.map_points(*region.shape)[region]
    to_cells = _lattice(points, found[:, region], angle)
    # The cells that the region touches, and one more all round.
    touched = np.floor(project(to_cells, points)).clip(-MAX_SPAN / 2, MAX_SPAN / 2)
    corner, size = touched.min(axis=0) - 1, (np.ptp(touched, axis=0) + 3).astype(int)
    to_view = np.linalg.inv(to_cells) @ scaling(1, 1, *corner)
    on_board = _by_cell(found[maps.ON_BOARD], to_view, *size)
    top, bottom, left, right = (edge + 1 for edge in _best_rectangle(on_board[1:-1, 1:-1] - 0.5))
    return Grid(
        rows=bottom - top,
        columns=right - left,
        homography=to_picture @ to_view @ scaling(1, 1, left, top),
        tile_share=float(found[maps.TILE_SHARE, region].mean().clip(0.6, 1)),
        extent_confidence=_extent_confidence(on_board[top - 1 : bottom + 1, left - 1 : right + 1]),
    )


def _lattice(points: Floats, found: Floats, angle: float) -> Floats:
    """The homography from the view to cells. The phases give only fractions of a cell, and are unwrapped outwards."""
    waves = (found[maps.PHASES][::2] + 1j * found[maps.PHASES][1::2]).T
    fractions, weights = np.angle(waves) / (2 * np.pi), np.abs(waves).prod(axis=1) ** 2
    to_cells = _first_guess(points, found, waves, angle)
    expected = project(to_cells, points)
    for reach in REACHES if abs(angle) < MAX_ANGLE else ():
        residuals = (fractions - expected + 0.5) % 1 - 0.5
        distances = np.hypot(*expected.T)
        trust = weights * ((distances < reach) & (np.maximum(*np.abs(residuals).T) < MAX_RESIDUAL))
        targets = expected + residuals * (trust / (trust + PRIOR_WEIGHT))[:, None]
        to_cells = _nudged(expected, targets, trust + PRIOR_WEIGHT) @ to_cells
        earlier, expected = expected, project(to_cells, points)
        if distances.max() < reach and np.abs(expected - earlier).max() < SETTLED:
            break
    return to_cells


def _first_guess(points: Floats, found: Floats, waves: Floats, angle: float) -> Floats:
    """From the angle and the median pitches, with the origin at a cell's corner near the middle."""
    turn = np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    pitches = np.exp(np.sort(found[maps.LOG_PITCHES])[:, len(points) // 2]) * maps.CLOSE_PITCH
    centred = scaling(*1 / pitches) @ turn @ scaling(1, 1, *-points.mean(axis=0))
    expected = project(centred, points)
    nearness = np.exp(-(expected**2).sum(axis=1, keepdims=True))
    shift = np.angle((waves * np.exp(-2j * np.pi * expected) * nearness).sum(axis=0)) / (2 * np.pi)
    return np.asarray(scaling(1, 1, *shift) @ centred)


def _nudged(sources: Floats, targets: Floats, weights: Floats) -> Floats:
    """The homography near the identity that takes `sources` to `targets`, by weighted ridge regression."""
    design = np.zeros((8, 2, len(sources)))  # for each term, what it adds to x and to y at each point
    design[0:2, 0] = design[3:5, 1] = sources.T
    design[2, 0] = design[5, 1] = 1
    design[6:] = -sources.T[:, None] * targets.T
    weighted = (design * weights).reshape(8, -1)
    change = np.linalg.solve(weighted @ design.reshape(8, -1).T + STIFFNESS, weighted @ (targets - sources).T.ravel())
    homography = np.eye(3)
    homography.flat[:8] += change
    return homography


def _by_cell(logits: Floats, to_view: Floats, columns: int, rows: int) -> Floats:
    """The mean probability in the middle of each cell."""
    steps = (np.indices((columns * SAMPLES, rows * SAMPLES)).T + 0.5) / SAMPLES
    where = (project(to_view, steps) / maps.STRIDE - 0.5).astype(np.float32)
    chances = cv2.remap(sigmoid(logits), where, None, cv2.INTER_LINEAR)
    return np.asarray(chances.reshape(rows, SAMPLES, columns, SAMPLES)[:, 1:-1, :, 1:-1].mean(axis=(1, 3)))


def _best_rectangle(gains: Floats) -> tuple[int, ...]:
    """Top, bottom, left and right of the rectangle with the largest sum."""
    sums = cv2.integral(gains)
    bands = sums[None] - sums[:, None]
    totals = bands[:, :, None] - bands[..., None]
    top, bottom, left, right = np.ix_(*map(range, totals.shape))
    totals = np.where((top < bottom) & (left < right), totals, -np.inf)
    return tuple(map(int, np.unravel_index(totals.argmax(), totals.shape)))


def _extent_confidence(on_board: Floats) -> float:
    """For a board with a ring of cells around it: the weakest of "each side is on it" and "the next line is not"."""
    rows, columns = on_board[:, 1:-1].mean(axis=1), on_board[1:-1].mean(axis=0)
    return float(min(min(1 - lines[0], lines[1], lines[-2], 1 - lines[-1]) for lines in (rows, columns)))
