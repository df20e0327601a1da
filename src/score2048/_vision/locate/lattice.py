"""Regular lattices of equal shapes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from score2048._vision.imaging import Floats, Mask

Place = tuple[int, int]  # column, row

SIZE_TOLERANCE = 0.1  # between tiles of one board
OUTLINE_SLACK = 3.0  # pixels between the inner and the outer outline of one edge
PLACE_TOLERANCE = 0.09  # of the pitch
MIN_STEP, MAX_STEP = 0.88, 1.65  # in tile sides; an outer outline can be wider than the pitch
MIN_ASPECT, MAX_ASPECT = 0.55, 4.5  # width over height; the wide end is a board drawn as a table
WELL_FOUND = 8  # whole tiles; such a lattice explains all that lies on its tiles
MAX_SEEDS = 10
MAX_PEERS_COUNTED = 32  # so that a page of small letters does not outrank a board
REACHES = (2, 9)  # places from the seed, in two rounds: a pitch from two tiles is too rough to predict distant ones
MAX_GLOW = 1.15  # pitches


@dataclass(frozen=True, slots=True)
class Lattice:
    """Arrays hold x and y, in thumbnail pixels."""

    origin: Floats  # the centre of place (0, 0)
    pitch: Floats
    tile: Floats
    whole: frozenset[Place]  # places where a whole tile's outline was seen
    partial: frozenset[Place]  # places with only a strip of one
    adrift: frozenset[Place]  # places with a tile that has slid part of the way to the next


def find_lattices(shapes: Floats) -> Iterator[Lattice]:
    """Grow a lattice from each well-connected shape that no earlier lattice explains."""
    aspect = shapes[:, 2] / shapes[:, 3]
    tiles = shapes[(aspect >= MIN_ASPECT) & (aspect <= MAX_ASPECT)]
    alike = _alike(tiles)
    steps = _steps_to_neighbours(tiles, alike)
    axes = np.isfinite(steps).sum(axis=1)
    promise = axes**2 * alike.sum(axis=1).clip(max=MAX_PEERS_COUNTED) * tiles[:, 3] ** 2
    for _ in range(MAX_SEEDS):
        if not promise.any():
            return
        seed = int(promise.argmax())
        peers = np.flatnonzero(alike[seed])
        lattice, members = _grow(tiles[seed], _pitch(tiles[seed], steps[seed]), tiles[peers], shapes)
        promise[peers[members]] = promise[seed] = 0
        if len(lattice.whole) >= WELL_FOUND:
            # Beside a grid, a mere row of smaller shapes is a word or some buttons.
            promise[_lie_on(lattice, tiles) | ((axes < 2) & (tiles[:, 3] < lattice.pitch[1]))] = 0
        if len(lattice.whole) >= 2:
            yield lattice


def _alike(tiles: Floats) -> Mask:
    width, height = (
        np.abs(side - side[:, None]) <= SIZE_TOLERANCE * side[:, None] + OUTLINE_SLACK for side in tiles[:, 2:].T.copy()
    )
    return np.asarray(width & height)


def _steps_to_neighbours(tiles: Floats, alike: Mask) -> Floats:
    """For each tile and axis, the distance to the like tile next to it; infinite if there is none."""
    first, second = np.nonzero(alike)
    apart, side = np.abs(tiles[first, :2] - tiles[second, :2]), tiles[first, 2:]
    beside = (apart < PLACE_TOLERANCE * side)[:, ::-1] & (apart > MIN_STEP * side) & (apart < MAX_STEP * side)
    steps = np.full((len(tiles), 2), np.inf, np.float32)
    pairs, axes = np.nonzero(beside)
    np.minimum.at(steps, (first[pairs], axes), apart[pairs, axes])
    return steps


def _pitch(seed: Floats, steps: Floats) -> Floats:
    """A tile with a neighbour on one axis only is taken to have the same gap on the other."""
    return np.where(np.isfinite(steps), steps, seed[2:] + (steps - seed[2:]).min())


def _grow(seed: Floats, pitch: Floats, peers: Floats, shapes: Floats) -> tuple[Lattice, Mask]:
    origin = seed[:2]
    for reach in REACHES:
        position = (peers[:, :2] - origin) / pitch
        places = np.rint(position)
        offsets = np.abs(position - places)
        members = (offsets.max(axis=1) < PLACE_TOLERANCE) & (np.abs(places).max(axis=1) <= reach)
        if not members.any():
            return Lattice(origin, pitch, seed[2:], frozenset(), frozenset(), frozenset()), members
        origin, pitch = _fit(places[members], peers[members, :2], pitch)
    size = peers[members, 2:].mean(axis=0)
    on_track = (offsets.min(axis=1) < PLACE_TOLERANCE / 3) & (np.abs(peers[:, 2:] - size).max(axis=1) < OUTLINE_SLACK)
    adrift = on_track & (offsets.max(axis=1) >= PLACE_TOLERANCE)
    tile, whole = np.minimum(size, pitch), _place_set(places[members])
    partial = _strips(shapes, origin, pitch, tile) - whole
    return Lattice(origin, pitch, tile, whole, partial, _place_set(places[adrift])), members


def _fit(places: Floats, centres: Floats, pitch: Floats) -> tuple[Floats, Floats]:
    """Least squares on each axis; an axis with a single row keeps its pitch."""
    middle = places.mean(axis=0)
    offsets = places - middle
    spread = (offsets**2).sum(axis=0)
    pitch = np.where(spread > 0, (offsets * centres).sum(axis=0) / np.maximum(spread, 1e-6), pitch)
    return centres.mean(axis=0) - middle * pitch, pitch


def _strips(shapes: Floats, origin: Floats, pitch: Floats, tile: Floats) -> frozenset[Place]:
    """Places holding a shape that shares three sides with where the tile would be."""
    places = np.rint((shapes[:, :2] - origin) / pitch)
    offset, excess = shapes[:, :2] - origin - places * pitch, (shapes[:, 2:] - tile) / 2
    overhang = np.hstack([excess + offset, excess - offset])
    slack = (tile.min() * SIZE_TOLERANCE + OUTLINE_SLACK) / 2
    return _place_set(places[((np.abs(overhang) <= slack).sum(axis=1) >= 3) & (overhang <= slack).all(axis=1)])


def _lie_on(lattice: Lattice, tiles: Floats) -> Mask:
    """Digits, rims and glows of the lattice's own tiles."""
    places = np.rint((tiles[:, :2] - lattice.origin) / lattice.pitch).astype(int).tolist()
    on_tile = np.array([(column, row) in lattice.whole for column, row in places])
    return np.asarray(on_tile & (tiles[:, 2:] < MAX_GLOW * lattice.pitch).all(axis=1))


def _place_set(places: Floats) -> frozenset[Place]:
    return frozenset(map(tuple, places.astype(int).tolist()))
