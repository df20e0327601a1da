"""The network that picks the score, the best and the score's label among the tokens, with its examples and loss."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from models.synthetic.blocks import LABEL, ROLES, Text
from models.synthetic.layouts import BOARD_SIDE, pick_layout
from models.synthetic.misreading import as_read
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import HIDDEN, UNKNOWN
from score2048._vision.shown_score.choice import candidates_in
from score2048._vision.shown_score.inputs import PAIR_FACTS, TOKEN_FACTS, chooser_inputs
from score2048._vision.shown_score.tokens import Label, Number
from score2048._vision.shown_score.vocabulary import Meaning

BATCH = 48
WIDTH, ROUNDS = 48, 3

Example = tuple[dict[str, np.ndarray], np.ndarray]  # the inputs; for each token, whether it has each role


class Chooser(nn.Module):
    """A graph network. In each round, a token hears from its nearest neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.tokens, self.pairs = _layers(TOKEN_FACTS, WIDTH), _layers(PAIR_FACTS, WIDTH)
        self.ends = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH)) for _ in range(ROUNDS)
        )
        self.links = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(ROUNDS))
        self.updates = nn.ModuleList(_layers(2 * WIDTH, WIDTH) for _ in range(ROUNDS))
        self.roles = _layers(WIDTH, len(ROLES))

    def forward(self, tokens: Tensor, pairs: Tensor, neighbours: Tensor) -> tuple[Tensor, ...]:
        state, pairs = self.tokens(tokens), self.pairs(pairs).relu()
        for ends, link, update in zip(self.ends, self.links, self.updates, strict=True):
            own, other = ends(state).split(WIDTH, 1)
            heard = (link(pairs) + own[:, None] + nn.functional.embedding(neighbours.long(), other)).relu().mean(1)
            state = state + update(torch.cat([state, 4 * heard], 1))
        return self.roles(state).unbind(1)


def _layers(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    texts, plausible = pick_layout(rng)
    lines, texts = as_read(rng, texts)
    if tokens := candidates_in(lines):
        roles = np.zeros((len(tokens), len(ROLES)), bool)
        for text in (text for text in texts if text.role):
            roles[:, ROLES.index(text.role)] = [_is_reading_of(text, token) for token in tokens]
        yield chooser_inputs(tokens, Box(0, 0, BOARD_SIDE, BOARD_SIDE), plausible), roles


def _is_reading_of(text: Text, token: Label | Number) -> bool:
    x, y, width, height = token.box
    if not (text.y < y + height / 2 < text.y + text.height and x < text.right and text.x < x + width):
        return False
    if isinstance(token, Label):
        return text.role == LABEL and token.meaning is Meaning.SCORE
    is_inside = text.x < x + width / 2 < text.right
    return (
        text.role != LABEL
        and is_inside
        and "" != token.digits == (text.words + text.wrapped).strip(f"{HIDDEN}{UNKNOWN} ")
    )


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    """For each role, a softmax over a picture's tokens and "none", whose logit is 0."""
    inputs, roles = zip(*rng.choices(data, k=BATCH), strict=True)
    counts = [len(each) for each in roles]
    batch = {name: np.concatenate([each[name] for each in inputs]) for name in inputs[0]}
    batch["neighbours"] += np.repeat(np.cumsum([0, *counts[:-1]]), counts)[:, None]
    odds = torch.stack(list(forward(*batch.values())), 1).clamp(-30, 30).exp()
    owners, truth = torch.arange(BATCH).repeat_interleave(torch.tensor(counts)), torch.from_numpy(np.concatenate(roles))
    total, right = (torch.zeros(BATCH, len(ROLES)).index_add(0, owners, each) for each in (odds, odds * truth))
    return (total.log1p() - (right + (right == 0)).log()).mean()
