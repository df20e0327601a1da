"""Split lines of text into numbers and labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from statistics import median_low

from score2048._record.observation import Box, ShownScore
from score2048._record.written_numbers import parse_number
from score2048._vision.engines.alphabet import BREAK, HIDDEN, LETTERS, UNKNOWN, fold
from score2048._vision.engines.engine import Character, TextLine
from score2048._vision.imaging import box_between
from score2048._vision.shown_score.vocabulary import (
    BEST_WORDS,
    DECOY_WORDS,
    SCORE_WORDS,
    THOUSAND_WORDS,
)

MIN_LIKENESS = 0.76  # one wrong letter in "score"
DIGIT_WIDTH = 0.8  # in text heights
MIN_HOLE = 1.7  # times the usual step from one digit to the next
CLEAR_WORD = 0.9  # the confidence of its least sure letter
MAX_LABEL_WORDS = 3  # longer runs are sentences

_DIGIT = rf"[\d{HIDDEN}]"
# Digits with whatever groups them, or a run of anything else. Clocks, "87%" and "+4" are matched so as to be set aside.
_NUMBER = (
    rf"\+?{_DIGIT}+(?:[.,':/]{_DIGIT}+| ?{HIDDEN} ?\d*| \d{{3}}(?![\d.,:])|(?<={HIDDEN}) \d+)*(?: ?[km](?![a-z])|%)?"
)
_MISREAD_LETTER = rf"(?<=[{LETTERS}])(?:11|\d)(?=[{LETTERS}])"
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
    text: str
    meaning: Meaning
    confidence: float
    box: Box
    line: Box
    trails: bool  # its line runs number, word, as "16108 points in 742 moves" does

    @property
    def exact(self) -> bool:
        """Whether it is a known label as it stands, and not a misreading or a longer phrase."""
        return _squeezed(self.text) in _MEANINGS

    @property
    def is_word(self) -> bool:
        """Whether it was clearly read as letters, unlike an icon or a word in another script."""
        return self.confidence > CLEAR_WORD and bool(re.fullmatch(f"[{LETTERS}]{{3,}}", _squeezed(self.text)))


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    shown: ShownScore | None  # None for a time, a percentage or a misreading: it can take a label but is no score
    confidence: float
    box: Box
    line: Box

    @property
    def value(self) -> int:
        return self.shown.value if self.shown else -1

    @property
    def hidden(self) -> bool:
        return HIDDEN in self.text


def _squeezed(text: str) -> str:
    return re.sub(r"[ .,:/%']", "", text)


_MEANINGS = {
    _squeezed(fold(word)): meaning
    for words, meaning in (
        (SCORE_WORDS, Meaning.SCORE),
        (BEST_WORDS, Meaning.BEST),
        (DECOY_WORDS, Meaning.DECOY),
    )
    for word in words
}


# The words worth recognising when misread, with their letters as a quick sieve. Short ones resemble too much else.
_SIEVE = {word: set(word) for word, meaning in _MEANINGS.items() if len(word) > (5 if meaning is Meaning.DECOY else 3)}


def tokens_of(line: TextLine) -> Iterator[Label | Number]:
    line = _with_holes_marked(line)
    for part in re.finditer(f"[^{BREAK}]+", line.text):
        yield from _tokens_in(TextLine(_box_of(line, *part.span()), line.characters[part.start() : part.end()]))


def _with_holes_marked(line: TextLine) -> TextLine:
    """The digits of one number are evenly spaced. A reader may pass over a gap, above all where a mark lies in it."""
    characters, seconds = list(line.characters), (match.end() for match in re.finditer(r"\d(?=\d)", line.text))
    pitches = {at: characters[at].x - characters[at - 1].x for at in seconds}
    for at, pitch in reversed(pitches.items()):
        if pitch > MIN_HOLE * max(median_low(pitches.values()), DIGIT_WIDTH * line.box.height):
            characters.insert(at, Character(BREAK, 1, characters[at].x - pitch / 2))
    return TextLine(line.box, tuple(characters))


def _tokens_in(line: TextLine) -> Iterator[Label | Number]:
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
        confidence = min(each.confidence for each in line.characters[start:end] if each.symbol != " ")
        if piece["words"]:
            in_prose = bool(whole[end:].strip()) and _is_prose(text)
            yield Label(text, Meaning.UNKNOWN if in_prose else meaning_of(text), confidence, box, line.box, trails)
        else:
            is_part = _STRAY_BEFORE.search(whole[:start]) or _STRAY_AFTER.match(whole[end:]) or _TAIL.fullmatch(text)
            yield Number(text, None if is_part or in_prose else parse_number(text), confidence, box, line.box)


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
    if found == {Meaning.SCORE} and re.fullmatch(f"[{LETTERS}]+( [{LETTERS}]{{2,}}){{2}} ?:?", text):
        # A phrase that goes on, as "score to beat" does, is about some other score.
        return Meaning.SCORE if _known_words_like(_squeezed(words[2])) else Meaning.DECOY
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
    box, half = line.box, line.box.height * DIGIT_WIDTH / 2
    left = line.characters[start].x - half if start else box.x
    right = line.characters[end - 1].x + half if end < len(line.characters) else box.x + box.width
    return box_between(left, box.y, right, box.y + box.height)
