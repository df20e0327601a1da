"""What the chooser network is shown: facts about each token, and where its neighbours are. Training uses the same."""

from __future__ import annotations

import math
import re

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines.alphabet import BREAK, HIDDEN, LETTERS, TROPHY, UNKNOWN
from score2048._vision.imaging import Floats
from score2048._vision.shown_score.tokens import Label, Number
from score2048._vision.shown_score.vocabulary import Meaning

NEIGHBOURS = 8
LABEL_FACTS, NUMBER_FACTS = 13, 19
TOKEN_FACTS, PAIR_FACTS = LABEL_FACTS + NUMBER_FACTS + 15, 13
ROW_REACH = 4  # how much further a neighbour may be along a row than across it

_LETTER = re.compile(f"[{LETTERS}]")


def chooser_inputs(tokens: list[Label | Number], board: Box, plausible: range) -> dict[str, Floats]:
    facts = np.array(
        [
            [*_label_facts(token), *[0] * NUMBER_FACTS, *_line_facts(token)]
            if isinstance(token, Label)
            else [*[0] * LABEL_FACTS, *_number_facts(token, plausible), *_line_facts(token)]
            for token in tokens
        ]
    )
    left, top, width, height = np.array([token.box for token in tokens], float).T
    x, y = left + width / 2, top + height / 2
    across, down = (x - board.x) / board.width - 0.5, (y - board.y) / board.height - 0.5
    places = [across, np.abs(across), down, np.abs(down), np.log(height / board.height) + 3, np.log(width / height)]
    # The best score label, the best label for a best, and the count of numbers that fit, anywhere in the picture.
    overall = [*facts[:, :2].max(axis=0), math.log1p(facts[:, LABEL_FACTS].sum()), math.log1p(plausible.stop) / 5]

    gaps = np.maximum(0, np.abs(x - x[:, None]) - (width + width[:, None]) / 2)
    distances = np.hypot(gaps / ROW_REACH, y - y[:, None])
    np.fill_diagonal(distances, np.inf)
    near = distances.argsort(axis=1, kind="stable")[:, np.arange(NEIGHBOURS).clip(max=len(tokens) - 1)]
    unit = (height[near] + height[:, None]) / 2

    def offset(values: Floats) -> Floats:
        return np.asarray(values[near] - values[:, None])

    is_on_line = offset(np.array([id(token.line) for token in tokens])) == 0
    starts, ends = np.array([(token.start, token.end) for token in tokens]).T
    values = np.array([math.log1p(max(0, token.value)) if isinstance(token, Number) else 0 for token in tokens])
    pairs = [
        *(np.arcsinh(2 * offset(each) / unit) for each in (x, y, left, left + width)),
        *(np.arcsinh(2 * np.abs(offset(each)) / unit) for each in (x, y)),
        np.arcsinh(2 * np.take_along_axis(gaps, near, 1) / unit),
        2 * offset(np.log(height)),
        np.arcsinh(4 * offset(values)) / 2,
        is_on_line,
        is_on_line & (np.abs(starts[near] - ends[:, None]) < 2),
        is_on_line & (np.abs(ends[near] - starts[:, None]) < 2),
        near == np.arange(len(tokens))[:, None],
    ]
    inputs = {
        "tokens": np.column_stack([facts, *places, np.tile(overall, (len(tokens), 1))]),
        "pairs": np.stack(pairs, axis=2),
        "neighbours": near,
    }
    return {name: array.astype(np.float32) for name, array in inputs.items()}


def _label_facts(label: Label) -> list[float]:
    text = label.text
    return [
        *(label.likeness * (label.meaning is meaning) for meaning in (Meaning.SCORE, Meaning.BEST, Meaning.DECOY)),
        1,
        label.likeness == 1,
        label.confidence > 0.9,
        math.log1p(len(_LETTER.findall(text))),
        math.log1p(text.strip(" :").count(" ")),
        text.count(UNKNOWN) / len(text),
        text == TROPHY,
        text == "/",
        text.endswith(":"),
        len(text) == 1,
    ]


def _number_facts(number: Number, plausible: range) -> list[float]:
    value, step = number.value, number.shown.step if number.shown else 1
    is_in_range = value >= 0 and plausible.start - step < value < plausible.stop + step - 1
    return [
        is_in_range and (value % 4 == 0 or step > 1),
        is_in_range,
        1,
        value >= 0,
        math.log1p(max(0, value)) / 5,
        math.asinh(max(0, math.log((plausible.start + 1) / (value + 1)))) if value >= 0 else 0,
        math.asinh(max(0, math.log((value + 1) / (plausible.stop + 1)))) if value >= 0 else 0,
        value % 2 == 0,
        value == 0,
        value == 2048,
        value > 256 and value.bit_count() == 1,
        len(number.digits) / 4,
        len(number.digits) == 1,
        number.confidence > 0.9,
        number.is_marked,
        HIDDEN in number.digits,
        bool(re.search("[:%+]", number.digits)),
        number.whole is not None,
        number.rest is not None,
    ]


def _line_facts(token: Label | Number) -> list[float]:
    before, after = token.line.text[: token.start], token.line.text[token.end :]
    return [
        math.log1p(len(before.strip())),
        math.log1p(len(after.strip())),
        before.endswith(BREAK),
        after.startswith(BREAK),
        before[-1:].isdigit() or after[:1].isdigit(),
    ]
