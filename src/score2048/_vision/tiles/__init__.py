"""Read the cells of a grid by two witnesses, digits and colour."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from score2048._errors import EngineError
from score2048._media.load import Picture
from score2048._vision.engines import Engines
from score2048._vision.engines.alphabet import NOT_A_TILE, VALUES
from score2048._vision.engines.engine import Digits, Engine
from score2048._vision.slots import Slots
from score2048._vision.tiles.faces import sample_faces
from score2048._vision.tiles.fusion import TRUSTED, Belief, fuse

WORDLIKE = 0.3  # chance of "not a tile"; clear digits get almost none
AGREEMENT = 8.0  # how much likelier a value is once the second engine has named it too


def read_tiles(picture: Picture, grid: Slots, engine: Engine) -> Belief:
    digits = engine.read_tiles(picture.pixels, [grid.slot(*place) for place in grid.places])
    return fuse(_with_cover_extended(digits, grid), sample_faces(picture, grid))


def _with_cover_extended(digits: Digits, grid: Slots) -> Digits:
    """A word that lies squarely on a tile looks like the tile's own, unless the sentence goes on in the next slot."""
    covered = np.pad(digits.covered.reshape(grid.rows, -1), ((0, 0), (1, 1)))
    beside_cover = (covered[:, :-2] | covered[:, 2:]).ravel()
    return replace(digits, covered=digits.covered | (beside_cover & (digits.probabilities[:, NOT_A_TILE] > WORDLIKE)))


def with_second_opinion(picture: Picture, grid: Slots, belief: Belief, engines: Engines) -> Belief:
    """Ask about doubtful tiles whose digits are in plain view. The answer can only confirm the first engine's."""
    guesses = belief.fused.argmax(axis=1)
    numbered = (guesses > 0) & (guesses < len(VALUES))
    asked = np.flatnonzero(numbered & (belief.fused.max(axis=1) < TRUSTED) & ~belief.covered)
    if not len(asked) or not (engine := engines.second_opinion()):
        return belief
    try:
        answers = engine.read_tiles(picture.pixels, [grid.slot(*grid.places[index]) for index in asked])
    except EngineError:  # it was not asked for by name, so its failure is not the user's problem
        return belief
    confirmed = asked[answers.probabilities[np.arange(len(asked)), guesses[asked]] > TRUSTED]
    digits = belief.digits.copy()
    digits[confirmed, guesses[confirmed]] *= AGREEMENT
    return fuse(Digits(digits / digits.sum(axis=1, keepdims=True), belief.covered), belief.faces)
