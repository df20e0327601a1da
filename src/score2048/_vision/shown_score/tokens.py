"""Split lines of text into numbers and labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache

from score2048._record.observation import Box, ShownScore
from score2048._record.written_numbers import parse_number
from score2048._vision.engines.alphabet import HIDDEN, LETTERS, UNKNOWN, fold
from score2048._vision.engines.engine import TextLine
from score2048._vision.imaging import box_between
from score2048._vision.shown_score.spacing import respaced
from score2048._vision.shown_score.vocabulary import (
    BEST_WORDS,
    DECOY_WORDS,
    RARER_BEST_WORDS,
    RARER_DECOY_WORDS,
    RARER_SCORE_WORDS,
    SCORE_WORDS,
    THOUSAND_WORDS,
)

MIN_LIKENESS = 0.76  # one wrong letter in "score"
MAX_LABEL_WORDS = 3  # longer runs are sentences

_DIGIT = rf"[\d{HIDDEN}]"
# Digits with whatever groups them, or a run of anything else. Clocks, "87%" and "+4" are matched so as to be set aside.
_NUMBER = (
    rf"\+?{_DIGIT}+(?:[.,':/]{_DIGIT}+| ?{HIDDEN} ?\d*| \d{{3}}(?![\d.,:])|(?<={HIDDEN}) \d+)*(?: ?[km](?![a-z])|%)?"
)
_MISREAD_LETTER = rf"(?<=[{LETTERS}])\d(?=[{LETTERS}])"
_PIECES = re.compile(rf"(?P<number>{_NUMBER})|(?P<words>(?:[^\d+{HIDDEN}]|{_MISREAD_LETTER})+)")
# One or two letters against a number are likely digits misread, or make it something else, as in "4x4".
_STRAY_BEFORE = re.compile(rf"(?<![{LETTERS}])(?:[{LETTERS}/]{{1,2}}|[oil]+)$")
_THOUSANDS = "|".join(map(fold, THOUSAND_WORDS))
_STRAY_AFTER = re.compile(rf"(?:[{LETTERS}]{{1,2}}|[oil]+| ?(?:{_THOUSANDS}))(?![{LETTERS}])")
_TAIL = re.compile(r"0[1-9]\d?")  # padding makes a score longer than this, so it is the end of a number or a clock


class Meaning(Enum):
    SCORE = auto()
    BEST = auto()
    DECOY = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Label:
    meaning: Meaning
    exact: bool  # it is a known label as it stands, not a misread or a longer phrase
    box: Box
    line: Box
    trails: bool  # its line runs number, word, as "16108 points in 742 moves" does
    leads: bool  # it ends in a colon, so its number is not to its left


@dataclass(frozen=True, slots=True)
class Number:
    shown: ShownScore | None  # None for a time, a percentage or a misread: it can take a label but is no score
    confidence: float
    box: Box
    line: Box
    hidden: bool  # something lies over a part of it


def _squeezed(text: str) -> str:
    return re.sub(r"[ .,:/%']", "", text)


_MEANINGS = {
    _squeezed(fold(word)): meaning
    for words, meaning in (
        (SCORE_WORDS + RARER_SCORE_WORDS, Meaning.SCORE),
        (BEST_WORDS + RARER_BEST_WORDS, Meaning.BEST),
        (DECOY_WORDS + RARER_DECOY_WORDS, Meaning.DECOY),
    )
    for word in words
}


# The words worth recognising when misread, with their letters as a quick sieve. Short decoys resemble too much else.
_SIEVE = {word: set(word) for word, meaning in _MEANINGS.items() if meaning is not Meaning.DECOY or len(word) > 5}


def tokens_of(line: TextLine) -> Iterator[Label | Number]:
    line = respaced(line)
    whole = line.text
    trails = bool(re.fullmatch(r" ?\d.*[^\d ] ?", whole)) and ":" not in whole[:-1]
    in_prose = False
    for piece in _PIECES.finditer(whole):
        text = piece.group().strip()
        start = piece.start() + piece.group().index(text)
        end = start + len(text)
        if not _squeezed(text):
            continue
        box = _box_of(line, start, end)
        if piece["words"]:
            in_prose = end < len(whole) and _is_prose(text)
            meaning = Meaning.UNKNOWN if in_prose else meaning_of(text)
            yield Label(meaning, _squeezed(text) in _MEANINGS, box, line.box, trails, leads=text.endswith(":"))
        else:
            is_fragment = (
                _STRAY_BEFORE.search(whole[:start]) or _STRAY_AFTER.match(whole[end:]) or _TAIL.fullmatch(text)
            )
            shown = None if is_fragment or in_prose else parse_number(text)
            confidence = min(each.confidence for each in line.characters[start:end] if each.symbol != " ")
            yield Number(shown and ShownScore(shown.value, shown.step, box), confidence, box, line.box, HIDDEN in text)


def _is_prose(words: str) -> bool:
    """Whether the words before a number are a message, as "I got" and "beat my score of" are, and not its label."""
    first, *rest = words.split()
    is_lettered = bool(re.search("[a-z]{2}", words))
    if (
        not is_lettered
        or words.endswith(":")
        or _squeezed(words) in _MEANINGS
        or meaning_of(first) is not Meaning.UNKNOWN
    ):
        return False
    return len(rest) > 1 or meaning_of(words) is Meaning.UNKNOWN


@lru_cache(maxsize=1024)
def meaning_of(text: str) -> Meaning:
    """Of several known words, the score's counts least: "best score" is a best, and "best time" a decoy."""
    whole, words = _squeezed(text), text.split()
    if whole in _MEANINGS:
        return _MEANINGS[whole]
    if len(words) > MAX_LABEL_WORDS:
        return Meaning.UNKNOWN
    parts = {whole.strip(UNKNOWN), *map(_squeezed, words)}
    found = {_MEANINGS[word] for part in parts for word in _known_words_like(part)}
    return next(
        (meaning for meaning in (Meaning.DECOY, Meaning.BEST, Meaning.SCORE) if meaning in found), Meaning.UNKNOWN
    )


def _known_words_like(text: str) -> list[str]:
    if text in _MEANINGS:
        return [text]
    if any(ord(character) > 0x2E80 for character in text):  # these scripts set no spaces between words
        return [word for word in _MEANINGS if word in text and not word.isascii()]
    letters = set(text)
    near = [word for word, its in _SIEVE.items() if abs(len(word) - len(text)) < 3 and len(letters ^ its) < 4]
    return get_close_matches(text, near, 1, MIN_LIKENESS) if len(text) > 3 else []


def _box_of(line: TextLine, start: int, end: int) -> Box:
    box, half = line.box, line.box.height * 0.4
    left = line.characters[start].x - half if start else box.x
    right = line.characters[end - 1].x + half if end < len(line.characters) else box.x + box.width
    return box_between(left, box.y, right, box.y + box.height)
