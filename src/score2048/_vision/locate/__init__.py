"""Propose where the board is. Geometry only: the tile reader decides which proposal is a board."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from score2048._vision.imaging import Floats, Pixels, rescale
from score2048._vision.locate.candidate import Candidate
from score2048._vision.locate.extent import candidates
from score2048._vision.locate.frames import divided_frames
from score2048._vision.locate.lattice import WELL_FOUND, find_lattices
from score2048._vision.locate.shapes import edge_strength, find_dashed_shapes, find_shapes

THUMBNAIL_PIXELS = 260_000  # a phone's tiles come out about 70 px wide, with gaps that survive
MIN_THUMBNAIL_SIDE = 320  # a long scrolling capture must keep its width
MAX_THUMBNAIL_PIXELS = 3_000_000
FRAME_BONUS = 1.4  # a framed board outranks itself plus a row of buttons


def locate(image: Pixels) -> Iterator[Candidate]:
    """Candidates, the most promising first. The fallbacks run only if they are asked for."""
    thumbnail = rescale(image, _scale_for(image))
    for candidate in _search(edge_strength(thumbnail)):
        yield _enlarged(candidate, image.shape[1] / thumbnail.shape[1], image.shape[0] / thumbnail.shape[0])


def _search(edges: Pixels) -> Iterator[Candidate]:
    shapes = find_shapes(edges)
    found = _from_lattices(shapes, edges)
    yield from found
    if not any(map(_is_evident, found)):
        yield from filter(_is_evident, _from_lattices(find_dashed_shapes(edges), edges))
        yield from divided_frames(edges, shapes)


def _from_lattices(shapes: Floats, edges: Pixels) -> list[Candidate]:
    size = np.array(edges.shape[::-1], np.float32)
    found = (candidate for lattice in find_lattices(shapes) for candidate in candidates(lattice, shapes, size))
    return sorted(found, key=_promise, reverse=True)


def _scale_for(image: Pixels) -> float:
    height, width = image.shape[:2]
    wanted = max(math.sqrt(THUMBNAIL_PIXELS / (width * height)), MIN_THUMBNAIL_SIDE / min(width, height))
    return min(1.0, wanted, math.sqrt(MAX_THUMBNAIL_PIXELS / (width * height)))


def _is_evident(candidate: Candidate) -> bool:
    return not candidate.flaw and (candidate.framed or len(candidate.outlined) >= WELL_FOUND)


def _promise(candidate: Candidate) -> float:
    """Its area, counting in full the slots that an outline or a frame vouches for."""
    grid = candidate.grid
    slots = grid.rows * grid.columns * FRAME_BONUS if candidate.framed else len(candidate.outlined)
    return slots * grid.pitch_x * grid.pitch_y


def _enlarged(candidate: Candidate, x: float, y: float) -> Candidate:
    grid = candidate.grid
    grid = replace(grid, left=grid.left * x, top=grid.top * y, pitch_x=grid.pitch_x * x, pitch_y=grid.pitch_y * y)
    return replace(candidate, grid=grid)
