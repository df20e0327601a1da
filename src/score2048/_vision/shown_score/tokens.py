"""Split lines of text into numbers and labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import median_low

from score2048._record.observation import Box, ShownScore
from score2048._record.written_numbers import parse_number
from score2048._vision.engines.alphabet import BREAK, HIDDEN, LETTERS, TROPHY, fold
from score2048._vision.engines.engine import Character, TextLine
from score2048._vision.imaging import bounding_box, box_between
from score2048._vision.shown_score.vocabulary import MEANINGS, THOUSAND_WORDS, Meaning, meaning_of, squeezed

DIGIT_WIDTH = 0.8  # in text heights
MIN_HOLE = 1.7  # times the usual step from one digit to the next

_DIGIT = rf"[\d{HIDDEN}]"
# Digits with whatever groups them, or a run of anything else. Clocks, "87%" and "+4" are matched so as to be set aside.
_NUMBER = (
    rf"\+?{_DIGIT}+(?:[.,':]{_DIGIT}+| ?{HIDDEN} ?\d*| \d{{3}}(?![\d.,:])|(?<={HIDDEN}) \d+)*(?: ?[km](?![a-z])|%)?"
)
_MISREAD_LETTER = rf"(?<=[{LETTERS}])(?:11|\d)(?=[{LETTERS}])"
_PIECES = re.compile(rf"(?P<number>{_NUMBER})|(?:[^\d+{HIDDEN}]|{_MISREAD_LETTER})+")
_WORD = re.compile(rf"{TROPHY}|[^ /:{TROPHY}]+(?: ?:)?|[/:]")
# One or two letters against a number are likely digits misread, or make it something else, as in "4x4".
_STRAY_BEFORE = re.compile(rf"(?<![{LETTERS}])(?:[{LETTERS}]{{1,2}}|[oil]+|(?<![\d ])/)$")
_THOUSANDS = "|".join(map(fold, THOUSAND_WORDS))
_STRAY_AFTER = re.compile(rf"(?:[{LETTERS}]{{1,2}}|[oil]+| ?(?:{_THOUSANDS}))(?![{LETTERS}])")
_TAIL = re.compile(r"0[1-9]\d?")  # padding makes a score longer than this, so it is the end of a number or a clock


@dataclass(frozen=True, eq=False)
class Token:
    """The characters from `start` to `end` of a line."""

    line: TextLine
    start: int
    end: int

    @cached_property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @cached_property
    def confidence(self) -> float:
        characters = self.line.characters[self.start : self.end]
        return min((each.confidence for each in characters if each.symbol not in (" ", HIDDEN)), default=0)

    @cached_property
    def box(self) -> Box:
        (x, y, width, height), characters = self.line.box, self.line.characters
        left = characters[self.start].x - height * DIGIT_WIDTH / 2 if self.start else x
        right = characters[self.end - 1].x + height * DIGIT_WIDTH / 2 if self.end < len(characters) else x + width
        return box_between(left, y, right, y + height)


@dataclass(frozen=True, eq=False)
class Label(Token):
    """A known word or phrase, or a run of other words."""

    meaning: Meaning
    likeness: float


@dataclass(frozen=True, eq=False)
class Number(Token):
    whole: Number | None = None  # the run of digits that this was cut from
    rest: Number | None = None  # its last digits, if they have wrapped to the next line

    @cached_property
    def digits(self) -> str:
        """Its spelling, without what lies against either end."""
        return (self.text + (self.rest.text if self.rest else "")).strip(f"{HIDDEN} ")

    @property
    def is_marked(self) -> bool:
        """Whether something lies on it or against it: a cover, but also a cursor or the edge of a tight box."""
        return HIDDEN in self.text or bool(self.rest and self.rest.is_marked)

    @cached_property
    def shown(self) -> ShownScore | None:
        """None for a time, a percentage or a misreading."""
        before, after = self.line.text[: self.start], self.line.text[self.end :]
        is_part = _STRAY_BEFORE.search(before) or _STRAY_AFTER.match(after) or _TAIL.fullmatch(self.digits)
        return None if is_part else parse_number(self.digits)

    @property
    def outline(self) -> Box:
        """The box around all its digits."""
        boxes = [self.box, self.rest.box if self.rest else self.box]
        return bounding_box([corner for x, y, width, height in boxes for corner in ((x, y), (x + width, y + height))])

    @property
    def value(self) -> int:
        return self.shown.value if self.shown else -1


def tokens_of(line: TextLine) -> Iterator[Label | Number]:
    line = _with_holes_marked(line)
    for part in re.finditer(f"[^{BREAK}]+", line.text):
        for piece in _PIECES.finditer(line.text, *part.span()):
            if piece["number"]:
                yield Number(line, piece.start(), piece.start() + len(piece.group().rstrip()))
            else:
                yield from _labels(line, [word.span() for word in _WORD.finditer(line.text, *piece.span())])


def _with_holes_marked(line: TextLine) -> TextLine:
    """The digits of one number are evenly spaced. A reader may pass over a gap, above all where a mark lies in it."""
    characters, seconds = list(line.characters), (match.end() for match in re.finditer(r"\d(?=\d)", line.text))
    pitches = {at: characters[at].x - characters[at - 1].x for at in seconds}
    for at, pitch in reversed(pitches.items()):
        if pitch > MIN_HOLE * max(median_low(pitches.values()), DIGIT_WIDTH * line.box.height):
            characters.insert(at, Character(BREAK, 1, characters[at].x - pitch / 2))
    return TextLine(line.box, tuple(characters))


def _labels(line: TextLine, words: list[tuple[int, int]]) -> Iterator[Label]:
    """Words are taken together where they make a known phrase, such as "best score", and where none is known."""
    phrases: list[Label] = []
    while words:
        texts = [line.text[words[0][0] : end] for _, end in words[:3]]
        last = max((at for at, text in enumerate(texts) if _is_phrase(text)), default=0)
        phrases.append(Label(line, words[0][0], words[last][1], *meaning_of(texts[last])))
        words = words[last + 1 :]
    for is_unknown, group in groupby(phrases, lambda label: label.meaning is Meaning.UNKNOWN):
        run = list(group)
        yield from [Label(line, run[0].start, run[-1].end, Meaning.UNKNOWN, 0)] if is_unknown else run


def _is_phrase(text: str) -> bool:
    return "/" not in text and squeezed(text) in MEANINGS
