"""The score that somebody claims in a cell or a chat message."""

from __future__ import annotations

import re

from score2048._record.observation import ShownScore
from score2048._record.reading import Reading
from score2048._record.written_numbers import parse_number

# One number, with any words around it. A formula starts with "=", and an error such as #DIV/0! with "#".
_ONE_NUMBER = re.compile(r"(?![=#])\D*(\d++(?:\W\d++)*+(?:\s?[kкmм]\b)?)\D*", re.IGNORECASE)

_NUMBER = r"(?<![\w.,])(?>\d{1,3}(?: \d{3})+\b|\d(?:[\d,.]{0,20}\d)?k?)\b"
_CALLED_A_SCORE = re.compile(rf"\bscored?(?: is| of| was)?\W{{1,5}}({_NUMBER})|({_NUMBER}) ?(?:points|pts)\b", re.I)
# Mentions and emoji, links, dates and times, and counts of other things.
_NO_SCORE = re.compile(
    rf"<[^<>\s]+>|[@#]\w+|https?://\S+|\b\d+(?:[-/:]\d+)+|{_NUMBER}[ -]?(?:tile|moves|tries|games|attempts)", re.I
)
_LEAST_UNCALLED = 1000  # among words, a smaller number is seldom a score
_YEARS = range(2014, 2048)


def claimed_score(cell: str, spilled: str, reading: Reading) -> ShownScore | None:
    """Undoes what spreadsheets do to a score: they store 26.200 as 26.2 and 26.000 as 26, and split 26,200.

    `spilled` is the next cell, if it may be the second half of such a split.
    """
    text = re.sub(r"[.,]00?$", "", number[1]) if (number := _ONE_NUMBER.fullmatch(cell)) else ""
    if match := re.fullmatch(r"([1-9]\d{0,2})[.,](\d\d?)", text):
        return ShownScore(int(match[1] + match[2].ljust(3, "0")))
    score, shown = parse_number(text), reading.shown.score
    if score and spilled and (reading.estimate or 0) > 2 * score.value:
        return ShownScore(1000 * score.value + int(spilled))
    if score and shown and shown.step == 1 and shown.value == 1000 * score.value:
        return ShownScore(shown.value)
    return score


def score_in_message(message: str) -> str:
    """The number that is called a score, or else the only one that could be a score. Empty if there is none."""
    text = _NO_SCORE.sub(";", message)
    if called := _CALLED_A_SCORE.search(text):
        return called[1] or called[2]
    least = 0 if re.fullmatch(rf"\W*{_NUMBER}\W*", text, re.I) else _LEAST_UNCALLED
    numbers = [each for each in re.findall(_NUMBER, text, re.I) if _could_be_score(each, least)]
    return numbers[0] if len(numbers) == 1 else ""


def _could_be_score(text: str, least: int) -> bool:
    number = parse_number(text)
    if number is None:
        return False
    is_tile, is_year = number.value.bit_count() == 1, least and text.isdecimal() and number.value in _YEARS
    return number.value >= least and not is_tile and not is_year
