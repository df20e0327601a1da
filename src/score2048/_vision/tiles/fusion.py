"""Digits and colour, fused into a value and a confidence for each cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._record.observation import Cell, Corners
from score2048._vision.engines.alphabet import EMPTY, VALUES
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.imaging import Floats, Mask, bounding_box
from score2048._vision.straighten import Upright
from score2048._vision.tiles.colour import SURE, colour_likelihoods
from score2048._vision.tiles.faces import Faces

TRUSTED = THRESHOLDS["cell"]
MIN_GUESS = 0.25
# An odd font may look like no tile at all, and yet far more like one value than the rest. That value is the guess.
MIN_LEAD = 0.6  # its share of all the values' probability
MIN_TRACE = 0.05  # the least that all the values must have together
DIGITS_ERROR = 2e-5  # no engine is surer than this of a look that it was not trained on
BLANK_ERROR = 3e-3  # nor than this that a blank is empty: it may be a tile whose digits cannot be seen
COVERED_ERROR = 1e-2  # nor than this through words or a button
UNPROVEN_BLANK = 0.1  # what "empty" is worth from the digits of a cell whose rim is covered
SAY_AGAINST_DIGITS = 0.3  # the power to which a mismatch of colour is raised
OUTSIZED = 0.04  # the prior of a tile far above the largest sure one
TWO_COLOURS = 50.0  # grey levels; light and shade on one face differ less
BARE = 0.75  # a cell this blank has at most a line across it
FIRM = 0.9  # colour may overrule clear digits read this surely, but the result is not trusted
# Against training, where every class is common: on a real board, tiles past 2048 and foreign things are rare.
PRIOR = np.array([*(min(1.0, (2048 / max(value, 1)) ** 0.5) for value in VALUES), 0.02, 0.15], np.float32)
COLOUR_PROOF = 10.0  # the likelihood ratio at which the strip beside a cover shows what the tile is
SUPPORT = 3.0  # a witness is named as evidence when it favours the value by this factor


@dataclass(frozen=True, slots=True)
class Belief:
    """What each witness says, and both together, as slots × TILE_CLASSES."""

    digits: Floats
    colour: Floats
    fused: Floats
    covered: Mask  # per slot
    faces: Faces


def fuse(digits: Floats, covered: Mask, faces: Faces) -> Belief:
    blank = digits[:, EMPTY] > 0.5
    covered = covered | _odd_blanks(digits.argmax(axis=1) == EMPTY, faces)
    error = np.select([covered, blank], [COVERED_ERROR, BLANK_ERROR], DIGITS_ERROR)[:, None]
    read = digits * (1 - error)
    # A cover that reaches the rim leaves two colours, and looks like an empty cell if either is an empty cell's.
    read[covered & (faces.shares[:, 1] > 0), EMPTY] *= UNPROVEN_BLANK
    read[:, : len(VALUES)] += error / len(VALUES)
    colour, known = np.ones_like(read), _normalised(read * PRIOR)
    # Colour errs in ways that no model foresees, so it has less say against digits that are in plain view.
    say = np.where(covered | blank, 1, SAY_AGAINST_DIGITS)[:, None]
    for _ in range(2):  # tiles that colour made sure can be references in turn
        colour[:, : len(VALUES)] = colour_likelihoods(faces, known, covered)
        # Colour hardly tells whether a slot is a tile at all, unless the digits are hidden and it matches one.
        colour[:, len(VALUES) :] = np.where(covered, 1, np.sqrt(colour[:, : len(VALUES)].max(axis=1)))[:, None]
        fused = _normalised(read * _prior(known, covered) * np.maximum(colour, colour**say))
        if fused.max(axis=1).min() >= TRUSTED:
            break
        # Sure tiles stay teachers: if two contradict each other, dropping both would clear both.
        known = np.where(known.max(axis=1, keepdims=True) >= SURE, known, fused)
    return Belief(digits, colour, fused, covered, faces)


def _odd_blanks(blank: Mask, faces: Faces) -> Mask:
    """A blank box on a tile looks like a framed empty cell, but the board's other empty cells have no such frame."""
    apart = np.linalg.norm(faces.colours[:, 0] - faces.colours[:, 1], axis=1)
    has_two_colours = (faces.shares[:, 1] > 0) & (apart > TWO_COLOURS)
    is_usual = (blank & has_two_colours).sum() > (blank & ~has_two_colours).sum()
    return np.asarray(blank & has_two_colours & ~is_usual)


def _prior(known: Floats, covered: Mask) -> Floats:
    """A tile far above all those that were read with confidence is more often a smudge or a scrap of a word."""
    largest = known.argmax(axis=1)[known.max(axis=1) >= SURE].max(initial=EMPTY)
    ranks, headroom = np.arange(len(PRIOR)), np.where(covered, 4, 2)[:, None]  # in doublings
    return np.asarray(PRIOR * np.where((ranks > largest + headroom) & (ranks < len(VALUES)), OUTSIZED, 1))


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def cells_of(belief: Belief, under_window: Mask, view: Upright, reduction: int) -> tuple[Cell, ...]:
    slots = view.slots
    corners = view.corners_of([slots.slot(*place, slots.tile_share) for place in slots.places], reduction)
    return tuple(
        _cell(belief, index, under_window[index], place, corners[index]) for index, place in enumerate(slots.places)
    )


def _cell(belief: Belief, index: int, under_window: bool, place: tuple[int, int], corners: Corners) -> Cell:
    digits, colour, fused = belief.digits[index], belief.colour[index], belief.fused[index]
    best = int(fused[: len(VALUES)].argmax())
    confidence = float(fused[best])
    if not belief.covered[index] and digits.max() > FIRM and digits.argmax() != best:
        confidence = min(confidence, FIRM)
    is_hidden = belief.covered[index] and digits[EMPTY] < BARE
    if is_hidden and colour[best] < COLOUR_PROOF and (best == EMPTY or confidence < FIRM):
        confidence = 0  # a guess from a scrap of a digit is wild
    if best == EMPTY and (under_window or (is_hidden and confidence < TRUSTED)):
        confidence = 0  # a cover looks much like an empty cell
    if best == EMPTY and belief.covered[index] and colour[best] < COLOUR_PROOF:
        confidence = min(confidence, FIRM)
    witnesses = {"colour": colour[best] > SUPPORT, "ocr": digits[best] > SUPPORT / len(VALUES)}
    leads = not belief.covered[index] and confidence > MIN_LEAD * fused[: len(VALUES)].sum() > MIN_LEAD * MIN_TRACE
    guessed = (confidence >= MIN_GUESS or leads) and (best != EMPTY or confidence > 0.5)
    return Cell(
        *place,
        value=VALUES[best] if guessed else None,
        confidence=round(confidence, 4),
        evidence=tuple(name for name, agrees in witnesses.items() if agrees and guessed),
        box=bounding_box(corners),
        corners=corners,
        doubtful=confidence < TRUSTED,
    )
