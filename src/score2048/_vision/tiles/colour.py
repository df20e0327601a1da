"""Colour as a witness: how well each value explains each face, given the tiles that are already sure."""

from __future__ import annotations

from statistics import median

import numpy as np

from score2048._vision.engines.alphabet import EMPTY, VALUES
from score2048._vision.imaging import Floats, Indexes, Mask
from score2048._vision.tiles.faces import Faces
from score2048._vision.tiles.palette import MIN_SPREAD, NOISE, Palette, fit_original

SURE = 0.98  # a tile read this surely teaches the colour of its value
SURE_BLANK = 0.7  # less will do for a blank: several of one colour are hardly tiles whose digits are all invisible
MATCH = 400.0  # likelihood ratio of an exact match, against a colour that says nothing
ODD_TILE = 0.005  # chance that a tile is quite unlike others of its value, as when the newest is highlighted
NEAR_MATCH, NEAR_SPREAD = 0.3, 18.0  # likelihood and grey levels of a colour that only glare or shade has changed
OWN_COLOUR = 0.05  # chance that an app with the original's palette departs from it for some value
SHARED_COLOUR = 0.004  # chance that two values look alike, on a board that shows no such pair
SHARED_ABOVE = 0.4  # the same for values above the largest seen: palettes run out
CONFUSABLE = 4  # spreads between two colours, within which they count as alike
MOSTLY_FACE = 0.8  # of a covered tile's samples; with fewer, its commonest colour may be the cover's
PAIR_SPREAD = 7.0  # grey levels: what a gradient behind two empty cells may do, and a tile's own colour exceeds
TAIL = 12  # degrees of freedom of Student's t: glow from a neighbour shifts a face further than noise does


def colour_likelihoods(faces: Faces, belief: Floats, covered: Mask) -> Floats:
    """Slots × values, where 1 means that colour says nothing. No slot vouches for itself."""
    values, sureness = belief.argmax(axis=1), belief.max(axis=1)
    teaches = (
        (sureness >= np.where((values == EMPTY) & ~covered, SURE_BLANK, SURE))
        & (values < len(VALUES))
        & (~covered | (faces.shares[:, 0] > MOSTLY_FACE))
    )
    teachers = np.flatnonzero(teaches)
    if not len(teachers):
        return np.ones((len(belief), len(VALUES)), np.float32)
    taught, colours = values[teachers], faces.colours[teachers, 0]
    apart = np.linalg.norm(colours - colours[:, None], axis=2)
    is_empty = taught == EMPTY
    to_twin = _distance_to_twin(apart, taught)
    spread = _spread(to_twin)
    # Empty cells are often see-through when tiles are not. Of two, either might be the odd one.
    empties_spread = min(_spread(to_twin[is_empty]), np.inf if is_empty.sum() > 2 else PAIR_SPREAD)
    spreads = np.where(is_empty, max(spread, empties_spread), spread)

    closeness = _closeness(faces, colours, spreads)  # slots × 2 × teachers
    is_other = teachers[:, None] != np.arange(len(belief))
    shows_value = taught[:, None] == np.arange(len(VALUES))
    to_others = closeness.transpose(2, 0, 1) * is_other[..., None]  # teachers first, where the maximum is quickest
    by_value = (to_others[..., None] * shows_value[:, None, None]).max(axis=0)
    has_example = (is_other.T @ shows_value)[:, None]

    unseen = _unseen(faces, by_value, _sharing(apart, taught, spread), taught, fit_original(taught, colours))
    likelihoods = np.where(has_example, ODD_TILE + by_value, unseen)
    weights = faces.shares * np.stack([np.ones(len(belief)), covered], axis=1)
    return np.asarray((likelihoods * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True))


def _distance_to_twin(apart: Floats, taught: Indexes) -> Floats:
    """From each teacher's colour to the nearest of the same value; infinite if it has no twin."""
    twins = (taught == taught[:, None]) & ~np.eye(len(taught), dtype=bool)
    return np.asarray(np.where(twins, apart, np.inf).min(axis=1))


def _spread(to_twin: Floats) -> float:
    """How far tiles of one value differ: hardly at all in a flat theme, much over a wallpaper."""
    nearest = to_twin[np.isfinite(to_twin)]
    return float(np.hypot(MIN_SPREAD, median(nearest.tolist()) if len(nearest) else NOISE))


def _closeness(faces: Faces, colours: Floats, spread: Floats) -> Floats:
    squared = (faces.colours[:, :, None] - colours) ** 2 @ np.ones(3)
    exact = MATCH * np.minimum(1, 2 * NOISE / spread) ** 2 * (1 + squared / spread**2 / TAIL) ** (-(TAIL + 3) / 2)
    return np.asarray(exact + NEAR_MATCH * np.exp(-squared / (2 * NEAR_SPREAD**2)))


def _sharing(apart: Floats, taught: Indexes, spread: float) -> Floats:
    """For each value on show, the chance that one not on show has its colour. Few values on show prove little."""
    alike = (taught != taught[:, None]) & (apart < CONFUSABLE * spread)
    count = len(set(taught))
    shares = np.full(len(VALUES), len(set(taught[alike.any(axis=1)])) / count)
    shares[EMPTY] *= alike[taught == EMPTY].any()  # tiles that look like each other need not look like empty cells
    return np.asarray(SHARED_COLOUR + shares**2 + 0.5**count)


def _unseen(faces: Faces, by_value: Floats, sharing: Floats, taught: Indexes, palette: Palette | None) -> Floats:
    """Likelihoods for values of which the board has no other sure tile."""
    largest = taught.max()
    borrowed = (sharing * by_value).max(axis=2, keepdims=True)
    borrowed = borrowed + SHARED_ABOVE * by_value[..., largest, None] * (np.arange(len(VALUES)) > largest)
    unknown = 1 + borrowed
    if palette is None:
        return np.asarray(unknown)
    return np.asarray(OWN_COLOUR * (1 + borrowed * OWN_COLOUR) + _closeness(faces, palette.colours, palette.spread))
