"""Decide from the places of digits, and not from the reader's spaces, where one number ends."""

from __future__ import annotations

import re
from statistics import median_low

from score2048._vision.engines.alphabet import HIDDEN
from score2048._vision.engines.engine import Character, TextLine

MAX_DIGIT_PITCH = 1.25  # text heights between the middles of two digits of one number
MAX_HOLE_PITCH = 2.0  # the same for two digits that have lost one between them
MIN_SPACE_STRIDE = 1.6  # times the usual pitch of a line's digits; their places err by less than this
MAX_SCORE_DIGITS = 6  # few scores are longer, so a longer run with a hole in it is two numbers


def respaced(line: TextLine) -> TextLine:
    return _with_hole_marked(_without_narrow_spaces(_with_missed_spaces(line)))


def _with_missed_spaces(line: TextLine) -> TextLine:
    """The reader may leave out the space between two numbers, above all where a ring crosses it."""
    characters, seconds = list(line.characters), (match.end() for match in re.finditer(r"\d(?=\d)", line.text))
    pitches = {at: characters[at].x - characters[at - 1].x for at in seconds}
    for at, pitch in reversed(pitches.items()):
        if pitch > max(MAX_DIGIT_PITCH * line.box.height, MIN_SPACE_STRIDE * median_low(pitches.values())):
            characters.insert(at, Character(" ", 1, characters[at].x - pitch / 2))
    return TextLine(line.box, tuple(characters))


def _without_narrow_spaces(line: TextLine) -> TextLine:
    """Digits this close are one number, whether the space groups them or was imagined."""
    characters, reach = line.characters, MAX_DIGIT_PITCH * line.box.height
    spaces = (match.end() - 1 for match in re.finditer(r"\d[.:]? (?=\d)", line.text))
    narrow = {index for index in spaces if characters[index + 1].x - characters[index - 1].x < reach}
    return TextLine(line.box, tuple(each for index, each in enumerate(characters) if index not in narrow))


def _with_hole_marked(line: TextLine) -> TextLine:
    """A digit-sized space that groups no thousands may be a digit painted out, if the line could hold one score."""
    match = re.fullmatch(r"\D*(\d+) (\d+) ?", line.text)
    if not match or len(match[2]) == 3 or len(match[1] + match[2]) >= MAX_SCORE_DIGITS:
        return line
    characters, at = list(line.characters), match.end(1)
    if characters[at + 1].x - characters[at - 1].x < MAX_HOLE_PITCH * line.box.height:
        characters[at] = Character(HIDDEN, 1, characters[at].x)
    return TextLine(line.box, tuple(characters))
