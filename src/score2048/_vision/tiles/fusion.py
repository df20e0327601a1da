"""Digits and colour, fused into a value and a confidence for each cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._record.observation import Cell, Corners
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, VALUES
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.imaging import Floats, Mask, bounding_box
from score2048._vision.straighten import Upright
from score2048._vision.tiles.colour import SURE, colour_likelihoods
from score2048._vision.tiles.faces import Faces

TRUSTED = THRESHOLDS["cell"]
NO_VALUE = [EMPTY, OTHER_NUMBER, NOT_A_TILE]
MIN_GUESS = 0.25
# An odd font may look like no tile at all, and yet far more like one value than the rest. That value is the guess.
MIN_LEAD = 0.6  # its share of all the values' probability
MIN_TRACE = 0.05  # the least that all the values must have together
DIGITS_ERROR = 2e-5  # no engine is surer than this of a look that it was not trained on
BLANK_ERROR = 3e-3  # nor than this that a blank is empty: it may be a tile whose digits cannot be seen
COVERED_ERROR = 1e-2  # nor than this through words or a button
UNPROVEN, UNPROVEN_AT_RIM = 0.5, 0.9  # under a cover, the share of an answer in NO_VALUE that goes to all values
COVER_CONTRAST = 20.0  # grey levels between the two colours of a rim that a cover reaches
SAY_AGAINST_DIGITS = 0.4  # the power to which the odds from colour are raised, where they favour another value
OUTSIZED = 0.04  # the prior of a tile far above the largest sure one
TWO_COLOURS = 50.0  # grey levels; light and shade on one face differ less
BARE = 0.75  # a cell this blank has at most a line across it
FIRM = 0.9  # colour may overrule clear digits read this surely, but the result is not trusted
# Against training, where every class is common: on a real board, tiles past 2048 and foreign things are rare.
PRIOR = np.array([*(min(1.0, (2048 / max(value, 1)) ** 0.5) for value in VALUES), 0.05, 0.15], np.float32)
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
    covered = covered | _odd_blanks(digits.argmax(axis=1) == EMPTY, faces)
    blank = digits[:, EMPTY] > 0.5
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


def cells_of(belief: Belief, under_window: Mask, view: Upright, reduction: int) -> tuple[Cell, ...]:
    slots = view.slots
    corners = view.corners_of([slots.slot(*place, slots.tile_share) for place in slots.places], reduction)
    return tuple(
        _cell(belief, index, under_window[index], place, corners[index]) for index, place in enumerate(slots.places)
    )


def _cell(belief: Belief, index: int, under_window: bool, place: tuple[int, int], corners: Corners) -> Cell:
    digits, colour, fused = belief.digits[index], belief.colour[index], belief.fused[index]
    best = int(fused[: len(VALUES)].argmax())
    confidence, is_covered, is_proven = float(fused[best]), belief.covered[index], colour[best] >= COLOUR_PROOF
    # One witness may overrule the other or stand in for it, but that is not enough for trust.
    if is_covered:
        is_disputed = best == EMPTY and not is_proven
    else:
        is_disputed = (digits.max() > FIRM and digits.argmax() != best) or digits[OTHER_NUMBER] > 0.5
    confidence = min(confidence, FIRM) if is_disputed else confidence
    # A cover looks much like an empty cell, and a guess from a scrap of a digit is wild.
    least = TRUSTED if best == EMPTY else 0 if is_proven else FIRM
    if (is_covered and digits[EMPTY] < BARE and confidence < least) or (under_window and best == EMPTY):
        confidence = 0
    witnesses = {"colour": colour[best] > SUPPORT, "ocr": digits[best] > SUPPORT / len(VALUES)}
    leads = not is_covered and confidence > MIN_LEAD * fused[: len(VALUES)].sum() > MIN_LEAD * MIN_TRACE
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
