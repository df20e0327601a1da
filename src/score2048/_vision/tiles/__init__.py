"""Read the cells of a grid by two witnesses, digits and colour."""

from __future__ import annotations

import numpy as np

from score2048._errors import EngineError
from score2048._media.load import Picture
from score2048._vision.engines import Engines
from score2048._vision.engines.alphabet import VALUES
from score2048._vision.engines.engine import Digits
from score2048._vision.straighten import Upright
from score2048._vision.tiles.faces import sample_faces
from score2048._vision.tiles.fusion import TRUSTED, Belief, fuse

AGREEMENT = 8.0  # how much likelier a value is once the second engine has named it too


def read_tiles(picture: Picture, view: Upright, digits: Digits) -> Belief:
    return fuse(digits.probabilities, digits.covered, sample_faces(picture, view))


def with_second_opinion(view: Upright, belief: Belief, engines: Engines) -> Belief:
    """Ask about doubtful tiles whose digits are in plain view. The answer can only confirm the first engine's."""
    guesses = belief.fused.argmax(axis=1)
    numbered = (guesses > 0) & (guesses < len(VALUES))
    asked = np.flatnonzero(numbered & (belief.fused.max(axis=1) < TRUSTED) & ~belief.covered)
    if not len(asked) or not (engine := engines.second_opinion()):
        return belief
    try:
        answers = engine.read_tiles(view.pixels, [view.slots.boxes[index] for index in asked])
    except EngineError:  # it was not asked for by name, so its failure is not the user's problem
        return belief
    confirmed = asked[answers.probabilities[np.arange(len(asked)), guesses[asked]] > TRUSTED]
    digits = belief.digits.copy()
    digits[confirmed, guesses[confirmed]] *= AGREEMENT
    return fuse(digits / digits.sum(axis=1, keepdims=True), belief.covered, belief.faces)
