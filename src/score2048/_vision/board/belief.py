"""Weigh the digits and colours of all the cells together, with the board network."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress

import numpy as np

from score2048._media.load import Picture
from score2048._record.observation import Cell
from score2048._vision.board.inputs import board_in_ring, board_inputs
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import EMPTY, OTHER_NUMBER, VALUES
from score2048._vision.engines.engine import Digits
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, bounding_box

WITNESSES = ("colour", "ocr")
MIN_CHROMA = 6  # levels between the channels of a colour; a board with none so strong is in greyscale
PLAINLY_OTHER, CONTESTED = 0.7, 0.6
RULED_OUT = 0.25 / len(VALUES)  # digits that are wholly hidden still give each value about its even chance
SUPPORT = 3 / len(VALUES)  # a witness is named as evidence if it makes the value three times as likely as chance


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    """Probabilities. The first three have a row for each cell."""

    classes: Floats  # each value, then "another number", "not a tile" and "moving"
    by_colour: Floats  # each value, by the cell's colour alone
    by_digits: Floats  # the same by its digits alone
    goes_on: Floats  # for each side, clockwise from the top: that the board has more cells beyond it


def weigh(picture: Picture, grid: Grid, digits: Digits) -> Belief:
    overview = board_in_ring(picture.pixels, grid)
    overview[..., :3] = picture.to_srgb(overview[..., :3])
    inputs = board_inputs(overview, digits, grid.tile_share)
    classes, colour, sides = (batch[0] for batch in networks.run_all("board", {n: a[None] for n, a in inputs.items()}))
    chances, by_digits = networks.softmax(classes), digits.probabilities[:, : len(VALUES)]
    values, is_covered = chances[:, : len(VALUES)], digits.covered[:, None] > 0.5
    if np.ptp(inputs["colours"], axis=-1).max() < MIN_CHROMA:
        # Different tiles can have one grey, so a covered cell is no surer than its digits.
        np.minimum(values, by_digits, out=values, where=is_covered)
    # A value is a guess and no more if the digits rule it out, or plainly show another number, such as 16383.
    is_ruled_out = (by_digits < RULED_OUT) & (np.arange(len(VALUES)) != EMPTY)  # a pointer may lie on an empty cell
    is_contested = is_ruled_out | (digits.probabilities[:, [OTHER_NUMBER]] > PLAINLY_OTHER)
    np.minimum(values, CONTESTED, out=values, where=is_contested)
    return Belief(chances, networks.softmax(colour), by_digits, networks.sigmoid(sides))


def cells_of(belief: Belief, grid: Grid, reduction: int) -> tuple[Cell, ...]:
    places, cells = grid.places, []
    outlines = (grid.outlines(places, grid.tile_share) * reduction).round().astype(int).tolist()
    for index, best in enumerate(belief.classes[:, : len(VALUES)].argmax(axis=1).tolist()):
        confidence, corners = float(belief.classes[index, best]), tuple(map(tuple, outlines[index]))
        has_guess = confidence >= THRESHOLDS["empty_guess" if best == EMPTY else "guess"]
        supports = [has_guess and witness[index, best] > SUPPORT for witness in (belief.by_colour, belief.by_digits)]
        cells.append(
            Cell(
                *places[index],
                value=VALUES[best] if has_guess else None,
                confidence=round(confidence, 4),
                evidence=tuple(compress(WITNESSES, supports)),
                box=bounding_box(corners),
                doubtful=confidence < THRESHOLDS["cell"],
                corners=corners,
            )
        )
    return tuple(cells)
