"""From the belief about a slot to its cell: a value or no guess, and how far it is trusted."""

from __future__ import annotations

import numpy as np

from score2048._record.observation import Cell
from score2048._vision.engines.alphabet import EMPTY, OTHER_NUMBER, VALUES
from score2048._vision.imaging import Floats, Indexes, Mask, bounding_box
from score2048._vision.straighten import Upright
from score2048._vision.tiles.fusion import TRUSTED, Belief

MIN_GUESS = 0.25
# An odd font may look like no tile at all, and yet far more like one value than the rest. That value is the guess.
MIN_LEAD = 0.6  # its share of all the values' probability
MIN_TRACE = 0.05  # the least that all the values must have together
BARE = 0.75  # a cell this blank has at most a line across it
FIRM = 0.9  # colour may overrule clear digits read this surely, but the result is not trusted
COLOUR_PROOF = 10.0  # the likelihood ratio at which the strip beside a cover shows what the tile is
SUPPORT = 3.0  # a witness is named as evidence when it favours the value by this factor
NO_RIM, PLAIN_RIM = 6.0, 20.0  # grey levels: noise stays under the first, and most shadows under the second
UNLIKE_EMPTY = 0.07  # a likelihood ratio of colour; glare and shade on an empty cell leave it higher
EVIDENCE = ((), ("colour",), ("ocr",), ("colour", "ocr"))


def cells_of(belief: Belief, under_window: Mask, view: Upright, reduction: int) -> tuple[Cell, ...]:
    slots, best = view.slots, belief.fused[:, : len(VALUES)].argmax(axis=1)
    chosen = np.arange(len(best)), best
    is_hidden = (best == EMPTY) & (under_window | _has_odd_rim(belief.faces.rims, best == EMPTY))
    confidences = _confidences(belief, chosen) * ~is_hidden
    witnesses = (belief.colour[chosen] > SUPPORT) + 2 * (belief.digits[chosen] > SUPPORT / len(VALUES))
    outlines = view.corners_of([slots.slot(*place, slots.tile_share) for place in slots.places], reduction)
    guesses = _is_guess(belief, best, confidences)
    return tuple(
        Cell(
            *place,
            value=VALUES[best[index]] if guesses[index] else None,
            confidence=round(confidence, 4),
            evidence=EVIDENCE[witnesses[index]] if guesses[index] else (),
            box=bounding_box(corners),
            corners=corners,
            doubtful=confidence < TRUSTED,
        )
        for index, (place, corners, confidence) in enumerate(
            zip(slots.places, outlines, confidences.tolist(), strict=True)
        )
    )


def _has_odd_rim(rims: Floats, is_blank: Mask) -> Mask:
    """A cover in an empty cell's colour leaves a rim of the tile, which the board's other blank cells do not have."""
    of_others = (rims[is_blank].sum() - rims) / max(1, is_blank.sum() - 1)
    return np.asarray((rims > PLAIN_RIM) & (of_others < NO_RIM))


def _confidences(belief: Belief, chosen: tuple[Indexes, Indexes]) -> Floats:
    """`chosen` indexes each slot's likeliest value."""
    digits, best = belief.digits, chosen[1]
    is_empty, is_proven = best == EMPTY, belief.colour[chosen] >= COLOUR_PROOF
    # One witness may overrule the other or stand in for it, but that is not enough for trust.
    is_overruled = ((digits.max(axis=1) > FIRM) & (digits.argmax(axis=1) != best)) | (digits[:, OTHER_NUMBER] > 0.5)
    is_disputed = np.where(belief.covered, is_empty & ~is_proven, is_overruled)
    is_disputed |= is_empty & (belief.colour[:, EMPTY] < UNLIKE_EMPTY)
    confidences = np.minimum(belief.fused[chosen], np.where(is_disputed, FIRM, 1))
    # A cover looks much like an empty cell, and a guess from a scrap of a digit is wild.
    is_wild = confidences < np.where(is_empty, TRUSTED, FIRM * ~is_proven)
    return np.asarray(confidences * ~(belief.covered & (digits[:, EMPTY] < BARE) & is_wild))


def _is_guess(belief: Belief, best: Indexes, confidences: Floats) -> Mask:
    any_value = belief.fused[:, : len(VALUES)].sum(axis=1)
    leads = ~belief.covered & (confidences > MIN_LEAD * any_value) & (any_value > MIN_TRACE)
    return np.asarray(np.where(best == EMPTY, confidences > 0.5, (confidences >= MIN_GUESS) | leads))
