"""From the belief about a slot to its cell: a value or no guess, and how far it is trusted."""

from __future__ import annotations

from itertools import compress

import numpy as np

from score2048._record.observation import Cell
from score2048._vision.engines.alphabet import EMPTY, OTHER_NUMBER, VALUES
from score2048._vision.gaps import Gaps, same
from score2048._vision.imaging import Floats, Indexes, Mask, bounding_box
from score2048._vision.straighten import Upright
from score2048._vision.tiles.fusion import EVEN_ODDS, TRUSTED, Belief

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
UNLIKE_GAPS = 128.0  # grey levels; most apps draw an empty cell as a shade of the board
WITNESSES = ("colour", "ocr")


def cells_of(belief: Belief, gaps: Gaps, view: Upright, reduction: int) -> tuple[Cell, ...]:
    slots, best = view.slots, belief.fused[:, : len(VALUES)].argmax(axis=1)
    chosen = np.arange(len(best)), best
    is_blank = best == EMPTY
    is_hidden = is_blank & (gaps.under_window | _has_odd_rim(belief.faces.rims, is_blank))
    confidences = _confidences(belief, chosen, _has_odd_colour(belief, is_blank, gaps)) * ~is_hidden
    supports = np.column_stack([belief.colour[chosen] > SUPPORT, belief.digits[chosen] > SUPPORT / len(VALUES)])
    outlines = view.corners_of([slots.slot(*place, slots.tile_share) for place in slots.places], reduction)
    guesses = _is_guess(belief, best, confidences)
    return tuple(
        Cell(
            *place,
            value=VALUES[best[index]] if guesses[index] else None,
            confidence=round(confidence, 4),
            evidence=tuple(compress(WITNESSES, supports[index])) if guesses[index] else (),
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
    has_rim, has_none = rims > PLAIN_RIM, is_blank & (rims < NO_RIM)
    return np.asarray(has_rim & (has_none.sum() >= max(1, (is_blank & ~has_none).sum())))


def _has_odd_colour(belief: Belief, is_blank: Mask, gaps: Gaps) -> Mask:
    """A blank cell is compared with the others or, if it is the only one, with the gaps."""
    if gaps.ground is None:  # a wallpaper may show through empty cells
        return np.zeros_like(is_blank)
    if is_blank.sum() > 1:
        return np.asarray(is_blank & (belief.colour[:, EMPTY] < UNLIKE_EMPTY))
    return np.asarray(is_blank & ~same(belief.faces.colours[:, 0], gaps.ground, UNLIKE_GAPS))


def _confidences(belief: Belief, chosen: tuple[Indexes, Indexes], has_odd_colour: Mask) -> Floats:
    """`chosen` indexes each slot's likeliest value."""
    digits, best = belief.digits, chosen[1]
    is_empty, is_proven = best == EMPTY, belief.colour[chosen] >= COLOUR_PROOF
    # One witness may overrule the other or stand in for it, but that is not enough for trust.
    is_no_tile = digits[:, OTHER_NUMBER] > EVEN_ODDS
    is_overruled = ((digits.max(axis=1) > FIRM) & (digits.argmax(axis=1) != best)) | is_no_tile
    is_disputed = np.where(belief.covered, is_empty & ~is_proven, is_overruled) | has_odd_colour
    confidences = np.minimum(belief.fused[chosen], np.where(is_disputed, FIRM, 1))
    # A cover looks much like an empty cell, and a guess from a scrap of a digit is wild.
    is_wild = np.where(is_empty, confidences < TRUSTED, (confidences < FIRM) & ~is_proven)
    return np.asarray(confidences * ~(belief.covered & (digits[:, EMPTY] < BARE) & is_wild))


def _is_guess(belief: Belief, best: Indexes, confidences: Floats) -> Mask:
    any_value = belief.fused[:, : len(VALUES)].sum(axis=1)
    leads = ~belief.covered & (confidences > MIN_LEAD * any_value) & (any_value > MIN_TRACE)
    return np.asarray(np.where(best == EMPTY, confidences > EVEN_ODDS, (confidences >= MIN_GUESS) | leads))
