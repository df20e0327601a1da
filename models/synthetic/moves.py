"""A board caught during a move: with its tiles in mid-slide, or as two frames blended into one."""

from __future__ import annotations

import math
from random import Random

import cv2
import numpy as np

from score2048._vision.engines.alphabet import EMPTY, MOVING
from score2048._vision.grid import Grid
from score2048._vision.imaging import cut

PLAINLY_OFF, HARDLY_OFF = 0.12, 0.04  # in cells from the nearest slot; between the two, no answer is wrong

Place = tuple[int, int]
Answers = list[int | None]


def slid(rng: Random, canvas: np.ndarray, bare: np.ndarray, grid: Grid, answers: Answers) -> Answers:
    """Redraw the tiles part of the way through a move. `bare` is the board without them."""
    progress = rng.uniform(0.08, 0.92)
    spots = {start: np.add(start, np.subtract(end, start) * progress) for start, end in _move(rng, grid, answers)}
    canvas[:] = _redrawn(canvas, bare, grid, spots)
    now: dict[Place, int | None] = {}
    for start, spot in sorted(spots.items(), key=lambda pair: _offset(pair[1])):
        if _offset(spot) > PLAINLY_OFF:
            now |= {(edge(spot[0]), edge(spot[1])): MOVING for edge in (math.floor, math.ceil)}
        else:
            place = round(spot[0]), round(spot[1])
            is_clear = _offset(spot) < HARDLY_OFF and place not in now
            now[place] = answers[grid.places.index(start)] if is_clear else None
    return [now.get(place, EMPTY) for place in grid.places]


def blended(
    rng: Random, canvas: np.ndarray, bare: np.ndarray, grid: Grid, answers: Answers, faded: int | None
) -> Answers:
    """Mix the positions before and after a move, as a change of frame rate or an interlaced capture does.

    `faded` is the answer for a cell that is empty in one of the two.
    """
    ends, share = dict(_move(rng, grid, answers)), rng.uniform(0.2, 0.8)
    moved = _redrawn(canvas, bare, grid, ends)
    if rng.random() < 0.3:
        canvas[::2] = moved[::2]
    else:
        canvas[:] = cv2.addWeighted(canvas, share, moved, 1 - share, 0)
    after = {end: answers[grid.places.index(start)] for start, end in ends.items()}
    pairs = [(was, after.get(place, EMPTY)) for place, was in zip(grid.places, answers, strict=True)]
    return [was if was == now else faded if EMPTY in (was, now) else MOVING for was, now in pairs]


def _move(rng: Random, grid: Grid, answers: Answers) -> list[tuple[Place, Place]]:
    """Where each tile starts and ends, when all are pushed one way and equal neighbours meet."""
    lines = np.rot90(np.arange(len(answers)).reshape(grid.rows, grid.columns), rng.randrange(4))
    places, journeys = grid.places, []
    for line in lines:
        end, waiting = -1, None
        for index in (index for index in line if answers[index] != EMPTY):
            end, waiting = (end, None) if answers[index] == waiting else (end + 1, answers[index])
            journeys.append((places[index], places[line[end]]))
    return journeys


def _redrawn(canvas: np.ndarray, bare: np.ndarray, grid: Grid, spots: dict) -> np.ndarray:
    picture = bare.copy()
    for start, spot in spots.items():
        tile, (x, y, *_) = cut(canvas, grid.slot(*start, grid.tile_share)), grid.slot(*spot, grid.tile_share)
        picture[y : y + tile.shape[0], x : x + tile.shape[1]] = tile
    return picture


def _offset(spot: np.ndarray) -> float:
    return float(np.abs(spot - spot.round()).max())
