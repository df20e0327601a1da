"""Digits and colour, fused into one belief about each slot."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, VALUES
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.imaging import Floats, Mask
from score2048._vision.tiles.colour import SURE, colour_likelihoods
from score2048._vision.tiles.faces import Faces

TRUSTED = THRESHOLDS["cell"]
EVEN_ODDS = 0.5
NO_VALUE = [EMPTY, OTHER_NUMBER, NOT_A_TILE]
DIGITS_ERROR = 2e-5  # no engine is surer than this of a look that it was not trained on
BLANK_ERROR = 3e-3  # nor than this that a blank is empty: it may be a tile whose digits cannot be seen
COVERED_ERROR = 1e-2  # nor than this through words or a button
UNPROVEN, UNPROVEN_AT_RIM = 0.5, 0.9  # under a cover, the share of an answer in NO_VALUE that goes to all values
COVER_CONTRAST = 20.0  # grey levels between the two colours of a rim that a cover reaches
SAY_AGAINST_DIGITS = 0.4  # the power to which the odds from colour are raised, where they favour another value
OUTSIZED = 0.04  # the prior of a tile far above the largest sure one
TWO_COLOURS = 50.0  # grey levels; light and shade on one face differ less
# Against training, where every class is common: on a real board, tiles past 2048 and foreign things are rare.
PRIOR = np.array([*(min(1.0, (2048 / max(value, 1)) ** 0.5) for value in VALUES), 0.05, 0.15], np.float32)


@dataclass(frozen=True, slots=True)
class Belief:
    """What each witness says, and both together, as slots × TILE_CLASSES."""

    digits: Floats
    colour: Floats
    fused: Floats
    covered: Mask  # per slot
    faces: Faces


def fuse(digits: Floats, covered: Mask, faces: Faces) -> Belief:
    covered = covered | _odd_blanks(digits.argmax(axis=1) == EMPTY, faces)
    blank = digits[:, EMPTY] > EVEN_ODDS
    read = _discounted(digits, covered, blank, faces)
    colour, known = np.ones_like(read), _normalised(read * PRIOR)
    # Colour errs in ways that no model foresees, so it has less say against digits that are in plain view.
    say = np.where(covered | blank, 1, SAY_AGAINST_DIGITS)[:, None]
    by_digits = known.argmax(axis=1, keepdims=True)
    for _ in range(2):  # tiles that colour made sure can be references in turn
        colour[:, : len(VALUES)] = colour_likelihoods(faces, known, covered)
        # Colour hardly tells whether a slot is a tile at all, unless the digits are hidden and it matches one.
        colour[:, len(VALUES) :] = np.where(covered, 1, np.sqrt(colour[:, : len(VALUES)].max(axis=1)))[:, None]
        odds = colour / np.take_along_axis(colour, by_digits, axis=1)
        fused = _normalised(read * _prior(known, covered) * np.minimum(odds, odds**say))
        if fused.max(axis=1).min() >= TRUSTED:
            break
        # Sure tiles stay teachers: if two contradict each other, dropping both would clear both.
        known = np.where(known.max(axis=1, keepdims=True) >= SURE, known, fused)
    return Belief(digits, colour, fused, covered, faces)


def _discounted(digits: Floats, covered: Mask, blank: Mask, faces: Faces) -> Floats:
    """The digits' answer, with the share of it that cannot be relied on spread over all values."""
    spread = np.select([covered, blank], [COVERED_ERROR, BLANK_ERROR], DIGITS_ERROR)
    read = digits * (1 - spread[:, None])
    # Under a cover, any answer but a value may only mean that the digits are hidden; more so if it reaches the rim.
    unproven = covered * np.where(faces.contrasts > COVER_CONTRAST, UNPROVEN_AT_RIM, UNPROVEN)
    spread += unproven * read[:, NO_VALUE].sum(axis=1)
    read[:, [EMPTY, OTHER_NUMBER]] *= 1 - unproven[:, None]
    read[:, : len(VALUES)] += spread[:, None] / len(VALUES)
    return np.asarray(read)


def _odd_blanks(blank: Mask, faces: Faces) -> Mask:
    """A blank box on a tile looks like a framed empty cell, but the board's other empty cells have no such frame."""
    has_two_colours = faces.contrasts > TWO_COLOURS
    is_usual = (blank & has_two_colours).sum() > max(2, (blank & ~has_two_colours).sum())
    return np.asarray(blank & has_two_colours & ~is_usual)


def _prior(known: Floats, covered: Mask) -> Floats:
    """A tile far above all those that were read with confidence is more often a smudge or a scrap of a word."""
    largest = known.argmax(axis=1)[known.max(axis=1) >= SURE].max(initial=EMPTY)
    ranks, headroom = np.arange(len(PRIOR)), np.where(covered, 4, 2)[:, None]  # in doublings
    return np.asarray(PRIOR * np.where((ranks > largest + headroom) & (ranks < len(VALUES)), OUTSIZED, 1))


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
