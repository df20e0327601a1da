"""The numbers that a game shows, with their labels: the score, the best, and other counters."""

from __future__ import annotations

import math
from random import Random

from models.synthetic import wording
from models.synthetic.blocks import BEST, LABEL, SCORE, Text
from score2048._vision.engines.alphabet import HIDDEN, TROPHY, UNKNOWN, fold
from score2048._vision.shown_score.vocabulary import BEST_WORDS, DECOY_WORDS, SCORE_WORDS

ICONS = (UNKNOWN, UNKNOWN, UNKNOWN, HIDDEN)  # as they are read
# How labels are worded: in the vocabulary, in a script that the reader lacks, as an icon, or not at all.
# A clear word that the vocabulary lacks is "strange", and only ever names another counter.
STYLES = {"known": 66, "script": 8, "icon": 6, "none": 20}

Counter = tuple[Text | None, Text]  # a label and its number


def pick_counters(rng: Random) -> tuple[list[Counter], range]:
    """Also gives the scores that the board could have."""
    typical = rng.choices((0, 4 * rng.randint(1, 12), 4 * int(10 ** rng.uniform(1, 5.7)), 2048), (6, 10, 82, 2))[0]
    spread = 4 * round(rng.uniform(0.3, 1.3) * math.sqrt(typical) / 3)
    plausible = range(int(0.8 * max(0, typical - spread)) // 4 * 4, int(typical * 1.015) + spread + 1, 4)
    moves = round(typical / max(2, 1.3 * math.log2(typical + 1) - 3) * rng.uniform(0.8, 1.2))
    style = _one_of(rng, STYLES)
    score = typical if rng.random() < (0.58 if style == "known" else 0.78) else _misfit(rng, typical)
    form, mark = _one_of(rng, {"{}": 78, "{:,}": 14, f"{{:0{rng.randint(4, 8)}}}": 6, "k": 2}), rng.choice(",. ")

    def counter(value: int | str, role: str | None, words: tuple[str, ...], style: str) -> Counter:
        label, number = _label(rng, words, style), value if isinstance(value, str) else _spelled(value, form, mark)
        return Text(label, LABEL if role == SCORE else None) if label else None, Text(number, role)

    counters = [counter(score, SCORE, SCORE_WORDS, style)] if rng.random() < 0.82 or style != "known" else []
    style = "known" if style == "none" and rng.random() < 0.5 else style  # only the score goes without a label
    if rng.random() < (0.6 if counters else 0.35):
        words = SCORE_WORDS if counters and rng.random() < 0.1 else BEST_WORDS  # "high" may be lost from "high score"
        is_lure = score not in plausible and rng.random() < (0.55 if style == "none" else 0.1)
        best = rng.choice(plausible) if is_lure else _best(rng, score)
        counters.append(counter(best, BEST, words, _one_of(rng, {style: 7, "icon": 1})))
        counters = counters[::-1] if rng.random() < (0.3 if style == "known" else 0.01) else counters
    elif style in ("none", "icon") and rng.random() < 0.7:
        counters.insert(rng.choice((0, 0, 1)), counter(moves, None, DECOY_WORDS, style))
    for _ in range(_one_of(rng, {0: 55 * bool(counters), 1: 30, 2: 11, 3: 4})):
        kind = rng.choices((style, "strange", "icon"), (55, 40 * (style != "script"), 4))[0]
        # Under a clear name, a counter often fits the board, so that fitting is never enough.
        is_lure = kind in ("known", "strange") and rng.random() < 0.25
        value = rng.choice(plausible) if is_lure else _other_count(rng, moves)
        counters.insert(rng.choice((0, len(counters), 1)), counter(value, None, DECOY_WORDS, kind))
    return counters, plausible


def any_word(rng: Random) -> str:
    return fold(wording.word(rng))


def _one_of(rng: Random, weights: dict):
    return rng.choices(list(weights), list(weights.values()))[0]


def _misfit(rng: Random, typical: int) -> int:
    """Some apps score by other rules, and some pictures are forged."""
    share = rng.choice((0.5, 2, rng.uniform(0.05, 0.2), rng.uniform(0.1, 0.8), rng.uniform(0.8, 1.6)))
    score = int(typical * share)
    return rng.choices((score // 2 * 2, score, int(10 ** rng.uniform(0, 7.5)), 0), (50, 22, 23, 5))[0]


def _best(rng: Random, score: int) -> int:
    higher = (score + 20) * rng.choice(
        (rng.uniform(1, 1.1), rng.uniform(1, 1.4), 10 ** rng.uniform(0, 1), 10 ** rng.uniform(0, 2.5))
    )
    values = (score, int(higher) // 4 * 4, int(score * rng.random()) // 4 * 4, 0, 2048)
    return rng.choices(values, (34, 55, 6, 3, 2))[0]


def _other_count(rng: Random, moves: int) -> int | str:
    clock = f"{rng.randrange(60):02}:{rng.randrange(60):02}"
    values = (moves, clock, rng.randint(0, 9), 0, 2 ** rng.randint(5, 13), rng.randrange(1000))
    return rng.choices(values, (30, 20, 15, 8, 8, 6))[0]


def _label(rng: Random, words: tuple[str, ...], style: str) -> str:
    if style == "none":
        return ""
    if style == "icon":
        if words is DECOY_WORDS:
            return rng.choice((*ICONS, "0"))  # a clock is read as a zero
        return rng.choice((*ICONS, TROPHY, TROPHY) if words is BEST_WORDS else ICONS)
    if style == "script":
        return "".join(rng.choices("¤¤¤¤¤¤¤¤aeuoilj最分数", k=rng.randint(2, 5)))
    if style == "strange":
        return " ".join(any_word(rng) for _ in range(rng.choice((1, 1, 2))))
    label, other = fold(wording.transcript(wording.label(rng, words))), any_word(rng)
    score = fold(wording.label(rng, SCORE_WORDS))
    forms = {f"{other} {label}": 4, f"{UNKNOWN} {label}": 3, f"{other} {other} {label}": 0.5}
    if words is SCORE_WORDS:
        forms |= {f"{fold(rng.choice(wording.ENDINGS))} {label}": 3, f"{other} {score} {label}": 2}
    elif words is BEST_WORDS:
        forms |= {f"{label} {score}": 10, f"{label}{rng.choice('tse')} {score}": 3, f"{label} {other} {score}": 1}
        forms |= {f"{other} {score}": 7}
    else:
        forms |= {f"best {label}": 5, f"total {label}": 3, f"current {label}": 2, f"{label} {other}": 4}
        forms |= {f"{label} {score}": 3, f"{other} {score}": 6}
    return _one_of(rng, forms | {label: 88})


def _spelled(value: int, form: str, mark: str) -> str:
    if form == "k":
        return f"{value / 1000:.1f}k" if value > 999 else str(value)
    return form.format(value).replace(",", mark)
