"""Which number is the score, and which the best. The board may help to choose, but never changes a digit."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import HIDDEN
from score2048._vision.engines.engine import TextLine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.shown_score.inputs import chooser_inputs
from score2048._vision.shown_score.regrouping import regrouped
from score2048._vision.shown_score.tokens import Label, Number, tokens_of

MIN_TELLING_FIT = 100  # earlier in a game, the count of moves can fit the board as well


@dataclass(frozen=True, slots=True)
class Choice:
    """Either number may have a hidden digit, and the score's label may have no number."""

    score: Number | None = None
    best: Number | None = None
    label: Label | None = None
    chances: dict[Number, float] = field(default_factory=dict)  # for every number, that it is the score

    def chance_of(self, value: int) -> float:
        return sum(chance for number, chance in self.chances.items() if number.value == value)


def candidates_in(lines: Iterable[TextLine]) -> list[Label | Number]:
    tokens = [token for line in lines for token in tokens_of(line)]
    return [*tokens, *regrouped(tokens)]


def choose(lines: Iterable[TextLine], board: Box, plausible: range) -> Choice:
    if not (tokens := candidates_in(lines)):
        return Choice()
    logits = np.pad(networks.run_all("chooser", chooser_inputs(tokens, board, plausible)), ((0, 0), (0, 1)))
    chances = networks.softmax(logits)[:, :-1]  # the last is "none of them", whose logit is 0
    scores, bests = (
        {token: chance for token, chance in zip(tokens, row, strict=True) if isinstance(token, Number)}
        for row in chances[:2].tolist()
    )
    label = tokens[chances[2].argmax()] if chances[2].max() > THRESHOLDS["score_chosen"] else None
    top = max(scores, key=scores.__getitem__, default=None)
    # A covered number may be the score, and the one that fits the best.
    has_cover = any(HIDDEN in number.digits for number in scores)
    fits = top and top.value in plausible and top.value >= MIN_TELLING_FIT and not has_cover
    least = THRESHOLDS["labelled_score_chosen" if label else "fitting_score_chosen" if fits else "score_chosen"]
    return Choice(
        _likeliest(scores, least),
        _likeliest(bests, THRESHOLDS["best_chosen"]),
        label if isinstance(label, Label) else None,
        scores,
    )


def _likeliest(chances: dict[Number, float], least: float) -> Number | None:
    """Equal numbers share their chances: when the score equals the best, either will do."""
    top = max(chances, key=chances.__getitem__, default=None)
    return top if top and sum(chances[number] for number in chances if number.digits == top.digits) > least else None
