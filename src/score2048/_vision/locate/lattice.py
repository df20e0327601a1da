"""Regular lattices of equal shapes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from score2048._vision.imaging import Floats
from score2048._vision.locate.shapes import MIN_SIDE

Place = tuple[int, int]  # column, row

SIZE_TOLERANCE = 0.1  # between tiles of one board
OUTLINE_SLACK = 3.0  # pixels between the inner and the outer outline of one edge
PLACE_TOLERANCE = 0.09  # of the pitch
MIN_PITCH, MAX_PITCH = 0.88, 1.65  # in tile sides; an outer outline can be wider than the pitch
MIN_ASPECT, MAX_ASPECT = 0.55, 3.2  # width over height; the wide end is a board drawn as a table
MAX_SEEDS = 24


@dataclass(frozen=True, slots=True)
class Lattice:
    """Arrays hold x and y, in thumbnail pixels."""

    origin: Floats  # the centre of place (0, 0)
    pitch: Floats
    tile: Floats
    whole: frozenset[Place]  # places where a whole tile's outline was seen
    partial: frozenset[Place]  # places with only a strip of one


def find_lattices(shapes: Floats) -> Iterator[Lattice]:
    """Grow a lattice from each well-connected shape that no earlier lattice explains."""
    aspect = shapes[:, 2] / shapes[:, 3]
    tiles = shapes[(aspect >= MIN_ASPECT) & (aspect <= MAX_ASPECT) & (shapes[:, 2:].min(axis=1) >= MIN_SIDE)]
    alike = _alike(tiles)
    steps = np.stack([_step_to_neighbour(tiles, alike, axis) for axis in (0, 1)], axis=1)
    promise = np.isfinite(steps).sum(axis=1) ** 2 * alike.sum(axis=1).clip(max=32) * tiles[:, 3]
    for _ in range(MAX_SEEDS):
        if not promise.any():
            return
        seed = int(promise.argmax())
        peers = np.flatnonzero(alike[seed])
        lattice, members = _grow(tiles[seed], _pitch(tiles[seed], steps[seed]), tiles[peers], shapes)
        promise[peers[members]] = promise[seed] = 0
        if len(lattice.whole) >= 2:
            yield lattice


def _alike(tiles: Floats) -> NDArray[np.bool_]:
    width, height = (
        np.abs(side - side[:, None]) <= SIZE_TOLERANCE * side[:, None] + OUTLINE_SLACK for side in tiles[:, 2:].T
    )
    return np.asarray(width & height)


def _step_to_neighbour(tiles: Floats, alike: NDArray[np.bool_], axis: int) -> Floats:
    """For each tile, the distance to the like tile next to it along an axis; infinite if there is none."""
    along, across = (np.abs(tiles[:, i] - tiles[:, i, None]) for i in (axis, 1 - axis))
    side, breadth = tiles[:, 2 + axis, None], tiles[:, 3 - axis, None]
    beside = alike & (across < PLACE_TOLERANCE * breadth) & (along > MIN_PITCH * side) & (along < MAX_PITCH * side)
    return np.asarray(np.where(beside, along, np.inf).min(axis=1, initial=np.inf))


def _pitch(seed: Floats, steps: Floats) -> Floats:
    """A tile with a neighbour on one axis only is taken to have the same gap on the other."""
    return np.where(np.isfinite(steps), steps, seed[2:] + (steps - seed[2:]).min())


def _grow(seed: Floats, pitch: Floats, peers: Floats, shapes: Floats) -> tuple[Lattice, NDArray[np.bool_]]:
    origin = seed[:2]
    for reach in (2, 5, 9):  # a pitch from two tiles is too rough to predict distant ones
        position = (peers[:, :2] - origin) / pitch
        places = np.rint(position)
        members = (np.abs(position - places).max(axis=1) < PLACE_TOLERANCE) & (np.abs(places).max(axis=1) <= reach)
        if not members.any():
            return Lattice(origin, pitch, seed[2:], frozenset(), frozenset()), members
        origin, pitch = _fit(places[members], peers[members, :2], pitch)
    tile = np.minimum(np.median(peers[members, 2:], axis=0), pitch)
    whole = _place_set(places[members])
    return Lattice(origin, pitch, tile, whole, _strips(shapes, origin, pitch, tile) - whole), members


def _fit(places: Floats, centres: Floats, pitch: Floats) -> tuple[Floats, Floats]:
    """Least squares on each axis; an axis with a single row keeps its pitch."""
    offsets = places - places.mean(axis=0)
    spread = (offsets**2).sum(axis=0)
    pitch = np.where(spread > 0, (offsets * centres).sum(axis=0) / np.maximum(spread, 1e-6), pitch)
    return (centres - places * pitch).mean(axis=0), pitch


def _strips(shapes: Floats, origin: Floats, pitch: Floats, tile: Floats) -> frozenset[Place]:
    """Places holding a shape that shares three sides with where the tile would be."""
    places = np.rint((shapes[:, :2] - origin) / pitch)
    offset = shapes[:, :2] - origin - places * pitch
    overhang = np.hstack([(shapes[:, 2:] - tile) / 2 + offset, (shapes[:, 2:] - tile) / 2 - offset])
    slack = np.tile(tile * SIZE_TOLERANCE / 2 + OUTLINE_SLACK / 2, 2)
    return _place_set(places[((np.abs(overhang) <= slack).sum(axis=1) >= 3) & (overhang <= slack).all(axis=1)])


def _place_set(places: Floats) -> frozenset[Place]:
    return frozenset((int(column), int(row)) for column, row in places.tolist())
