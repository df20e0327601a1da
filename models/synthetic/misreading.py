"""What the finder and the line reader make of a layout: lines run together or lost, wrong letters, marks on digits."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate
from random import Random

from models.synthetic.blocks import Text, advance
from models.synthetic.layouts import BOARD_SIDE
from score2048._vision.engines.alphabet import BREAK, HIDDEN, UNKNOWN
from score2048._vision.engines.engine import Character, TextLine
from score2048._vision.imaging import box_between

LOST_SHARE, BROKEN_SHARE = 0.012, 0.02
HEADER_ONLY_SHARE = 0.3  # as in the first search


def as_read(rng: Random, texts: list[Text]) -> tuple[list[TextLine], list[Text]]:
    """The lines, and the texts as they then stand."""
    if rng.random() < HEADER_ONLY_SHARE:
        texts = [t for t in texts if -0.66 < t.y / BOARD_SIDE < 0 and -0.25 < t.x / BOARD_SIDE < 1.2]
    slope = rng.choice((0, 0, 0, rng.gauss(0, 0.03)))  # what is left of a photo's tilt
    texts = [replace(text, y=text.y + slope * (text.x - BOARD_SIDE / 2)) for text in texts]
    wear, tightness = rng.choices((0.005, 0.04, 0.35), (73, 16, 11))[0], rng.choices((0.02, 0.5), (9, 1))[0]
    texts = [piece for text in texts if text.words and rng.random() > LOST_SHARE for piece in _pieces(rng, text)]
    texts = [_misread(rng, text, wear, tightness) for text in texts]
    rows: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.x):
        reach = rng.choices((0.2, 0.5, 1.2), (1, 6, 3))[0] * text.height
        row = next((row for row in rows if _is_level(row[-1], text) and text.x - row[-1].right < reach), None)
        if row is None:
            rows.append(row := [])
        row.append(text)
    return [_line(rng, row, wear) for row in rows], texts


def _pieces(rng: Random, text: Text) -> list[Text]:
    """A mark that the reader passes over breaks a number in two, and then neither piece is the number."""
    if not (text.words.isdigit() and len(text.words) > 2 and rng.random() < BROKEN_SHARE):
        return [text]
    at = rng.randrange(1, len(text.words))
    first = replace(text, words=text.words[:at], role=None)
    return [first, replace(first, words=text.words[at:], x=first.right + text.height * rng.uniform(0.4, 1.5))]


def _misread(rng: Random, text: Text, wear: float, tightness: float) -> Text:
    words, x, at = text.words, text.x, rng.randrange(len(text.words))
    if not words[0].isdigit():
        letters = "".join(rng.choice(("", UNKNOWN, *"aeioclnrst")) if rng.random() < wear else each for each in words)
        return replace(text, words=letters or UNKNOWN, is_clear=letters == words)
    if rng.random() < 0.04:  # a cover
        words = words[:at] + HIDDEN + words[at + 1 :]
    elif rng.random() < 0.05:  # a pointer, a button or brackets
        return replace(text, words=rng.choice(("{}¤", "{} ¤", "¤{}¤")).format(words))
    if rng.random() < tightness:
        words, x = HIDDEN + words, x - text.height * text.pitch * advance(HIDDEN)
    return replace(text, words=words + HIDDEN * (rng.random() < tightness / 2), x=x)


def _is_level(first: Text, second: Text) -> bool:
    top, bottom = abs(first.y - second.y), abs(first.y + first.height - second.y - second.height)
    return max(top, bottom) < 0.3 * max(first.height, second.height)


def _line(rng: Random, row: list[Text], wear: float) -> TextLine:
    height, characters = row[0].height, []
    for before, text in zip([None, *row], row, strict=False):
        if before and (gap := (text.x - before.right) / height) > rng.uniform(0.1, 0.45):
            is_break = gap > rng.uniform(0.5, 1.5) or (before.role and text.role and rng.random() < 0.3)
            characters.append(Character(BREAK if is_break else " ", 1, (before.right + text.x) / 2))
        is_unclear = rng.random() < (0.1 + wear if text.is_clear and UNKNOWN not in text.words else 0.9)
        steps = [text.height * text.pitch * advance(character) for character in text.words]
        for symbol, step, end in zip(text.words, steps, accumulate(steps), strict=True):
            characters.append(
                Character(symbol, 0.5 if is_unclear else 1, text.x + end - step / 2 + rng.gauss(0, 0.07 * height))
            )
    left, right = row[0].x + rng.gauss(-0.05, 0.1) * height, row[-1].right + rng.gauss(0.05, 0.1) * height
    top, bottom = (row[0].y + (edge + rng.gauss(0, 0.05)) * height for edge in (0, 1))
    return TextLine(box_between(left, top, right, bottom), tuple(characters))
