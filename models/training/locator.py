"""Examples and loss for the locator. Each scene is seen many times, from a new angle each time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic import paint
from models.synthetic.scenes import Scene, draw_clutter, draw_other_screen, draw_scene
from models.synthetic.wear import camera, photographed, worn
from models.training.fit import Forward
from score2048._vision.imaging import box_between, clip, project, scaling, warp
from score2048._vision.locate import maps

BATCHES = ((160, 16), (160, 16), (224, 8))  # the side of a view, and the number of views
MIN_PHASE_PITCH = 10  # pixels; a finer lattice is only detected, and the close view measures it
MIN_SLIVER = 0.04  # pitches of a cut-off tile that show that the board goes on
CLOSE_SHARE = 0.55


def examples(rng: Random, held_out: bool = False) -> Iterator[Scene]:
    kind = rng.random()
    if kind < 0.08:
        yield Scene(draw_clutter(rng, 256), None, paint.BLACK)
    else:
        yield draw_other_screen(rng) if kind < 0.17 else draw_scene(rng, held_out)


def loss(rng: Random, data: list[Scene], forward: Forward) -> Tensor:
    side, count = rng.choice(BATCHES)
    views, truths, weights = zip(*(_example(rng, data, side) for _ in range(count)), strict=True)
    found = forward(np.stack([maps.locator_planes(view) for view in views]))
    truth, weight = torch.from_numpy(np.stack(truths)), torch.from_numpy(np.stack(weights))
    on_board, errors = truth[:, maps.ON_BOARD], functional.smooth_l1_loss(found, truth, reduction="none", beta=0.1)
    resolved = truth[:, maps.LOG_PITCHES].amin(1) > math.log(MIN_PHASE_PITCH / maps.CLOSE_PITCH)
    board_error = functional.binary_cross_entropy_with_logits(found[:, maps.ON_BOARD], on_board, reduction="none")
    shape_error = (
        0.5 * errors[:, maps.PHASES].sum(1) * resolved + errors[:, maps.LOG_PITCHES].sum(1) + errors[:, maps.TILE_SHARE]
    )
    return (weight * (3 * board_error + on_board * shape_error)).mean()


def _example(rng: Random, data: list[Scene], side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    scene, close = rng.choice(data), rng.random() < CLOSE_SHARE
    is_photo, at_edge = rng.random() < 0.3, close and rng.random() < 0.6
    scene = _cropped(rng, scene) if at_edge and scene.grid else scene
    to_scene = _close_pose(rng, scene, side) if close and scene.grid else _any_pose(rng, scene, side, is_photo)
    view = paint.laid_on(_ground(rng, data, scene, side, is_photo), scene.pixels, to_scene)
    if is_photo:
        view = photographed(rng, view, 9)
    view = worn(rng, view, 7) if rng.random() < 0.5 else view
    if at_edge:
        inside = warp(np.ones(scene.pixels.shape[:2], np.uint8), to_scene, side, side)
        view[inside == 0] = maps.OUTSIDE
    return view, *_truth(scene, to_scene, side)


def _ground(rng: Random, data: list[Scene], scene: Scene, side: int, is_photo: bool) -> np.ndarray:
    if not is_photo and rng.random() < 0.5:
        return paint.flat(side, side, rng.choice((scene.page, scene.page, paint.WHITE, paint.any_colour(rng))))
    other = next((other for other in rng.choices(data, k=40) if not other.grid), None)
    return cv2.resize(other.pixels, (side, side)) if other else draw_clutter(rng, side)


def _cropped(rng: Random, scene: Scene) -> Scene:
    """Cut the picture close to the board or through it. Rows of which nothing shows are no longer on the board."""
    grid, kind = scene.grid, rng.random()
    if kind < 0.35:
        return scene
    cuts = [rng.choice((-9, rng.uniform(-0.25, 0.03))) for _ in range(4)]
    for index in rng.sample(range(4), rng.randint(1, 2) * (kind > 0.55)):
        cuts[index] = rng.triangular(0.3, 1.05, 0.85)
    lost = [int(cut > 1 - (1 - grid.tile_share) / 2 - MIN_SLIVER) for cut in cuts]
    box = grid.box
    left, top = box.x + cuts[0] * grid.pitch_x, box.y + cuts[1] * grid.pitch_y
    right, bottom = box.x + box.width - cuts[2] * grid.pitch_x, box.y + box.height - cuts[3] * grid.pitch_y
    x, y, width, height = clip(box_between(left, top, right, bottom), scene.pixels)
    grid = grid.part(lost[1], lost[0], grid.rows - lost[1] - lost[3], grid.columns - lost[0] - lost[2])
    part = np.s_[y : y + height, x : x + width]
    return Scene(scene.pixels[part], grid.moved(-x, -y), scene.page)


def _close_pose(rng: Random, scene: Scene, side: int) -> np.ndarray:
    """About as the board looks once it has been straightened by a first estimate, which may be rough."""
    grid, error = scene.grid, rng.choice((0.15, 0.15, 0.4, 0.4, 1, 1, 1.6))
    pitch = maps.CLOSE_PITCH * math.exp(rng.gauss(0, 0.04 + 0.15 * error))
    middle = np.array(paint.centre(grid.box)) + np.array([rng.gauss(0, 0.2 + 0.4 * error) * grid.pitch_y for _ in "xy"])
    scales = grid.pitch_x / pitch * math.exp(rng.gauss(0, 0.15 * error)), grid.pitch_y / pitch
    angle = rng.gauss(0, 0.09 * error) + _quarter_turns(rng)
    return scaling(*scales, *middle) @ camera(rng, angle, 0.15 * error, side)


def _any_pose(rng: Random, scene: Scene, side: int, is_photo: bool) -> np.ndarray:
    height, width = scene.pixels.shape[:2]
    pitch = math.sqrt(scene.grid.pitch_x * scene.grid.pitch_y) if scene.grid else 40
    scale = max(0.7, pitch / math.exp(rng.triangular(math.log(6), math.log(side / 2.7), math.log(32))))
    middle = np.array(paint.centre(scene.grid.box) if scene.grid else (width / 2, height / 2))
    middle += np.array([rng.uniform(-0.28, 0.28) * side * scale for _ in "xy"])
    askew = is_photo or rng.random() < 0.25
    angle = rng.choice((rng.gauss(0, 0.2), rng.uniform(-0.8, 0.8))) * askew + _quarter_turns(rng)
    return scaling(scale, scale, *middle) @ camera(rng, angle, rng.choice((0.1, 0.2, 0.4)) * is_photo, side)


def _quarter_turns(rng: Random) -> float:
    return rng.choices(range(4), (8, 1, 0.5, 1))[0] * math.pi / 2


def _truth(scene: Scene, to_scene: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    """The maps that the network should give, and how much each point counts."""
    count, grid = side // maps.STRIDE, scene.grid
    truth, weight = np.zeros((maps.CHANNELS, count, count), np.float32), np.full((count, count), 0.7, np.float32)
    if not grid:
        return truth, weight
    points, size = maps.map_points(count, count), np.array([grid.columns, grid.rows])
    to_cells = np.linalg.inv(grid.homography) @ to_scene
    cells = project(to_cells, points)
    slopes = np.stack([project(to_cells, points + step) - cells for step in np.eye(2)], axis=-1)  # by axis, x and y
    pitches = 1 / np.linalg.norm(slopes, axis=-1)
    depth = np.minimum(cells, size - cells)  # in pitches inside the board's edge
    truth[maps.ON_BOARD] = (depth * pitches / maps.STRIDE + 0.5).clip(0, 1).prod(axis=-1)
    weight[depth.min(axis=-1) > -1] = np.clip(maps.CLOSE_PITCH / pitches.mean(), 0.8, 2.5)

    # The network cannot know which way is up, so "across" is whichever axis runs most nearly to the right.
    directions = (slopes[..., 0] + 1j * slopes[..., 1]) * pitches
    heading = directions[..., 0] - 1j * directions[..., 1]
    turns = round(np.angle(heading[count // 2, count // 2]) / (math.pi / 2))
    position = (cells[..., 0] + 1j * cells[..., 1]) * 1j**turns
    truth[maps.PHASES] = [
        wave(2 * np.pi * part) for part in (position.real, position.imag) for wave in (np.cos, np.sin)
    ]
    truth[maps.LOG_PITCHES] = np.log(pitches / maps.CLOSE_PITCH).transpose(2, 0, 1)[:: -1 if turns % 2 else 1]
    truth[maps.TILE_SHARE] = grid.tile_share
    return truth, weight
