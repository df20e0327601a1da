"""Read a score as apps and people write it: 20180, 20,180, 20.180, 20 180, 20.1k."""

from __future__ import annotations

import re

from score2048._record.observation import ShownScore

# Comma, full stop, apostrophes, and the plain, no-break, thin and narrow no-break spaces.
GROUP_MARK = "[,.'’ \u00a0\u2009\u202f]"

_MAX_LENGTH = 120  # more than the ceiling of any board that can be scored, with its group marks
_EXACT = re.compile(
    rf"""\d+
    | (?!0)\d{{1,3}} ({GROUP_MARK}) \d{{3}} (?:\1\d{{3}})*
    | (?!0)\d{{1,2}} (?:,\d\d)+ ,\d{{3}}  # as in India: 1,20,180
    """,
    re.VERBOSE,
)
_ROUNDED = re.compile(r"(\d+)(?:[.,](\d+))?\s?([kKкКmMмМ])")  # Latin and Cyrillic letters


def parse_number(text: str) -> ShownScore | None:
    """The number that the whole text spells, or None: "20,18" is a misreading, not 2018."""
    text = text.strip()
    if len(text) > _MAX_LENGTH:
        return None
    if _EXACT.fullmatch(text):
        return ShownScore(int(re.sub(r"\D", "", text)))
    if match := _ROUNDED.fullmatch(text):
        whole, decimals, suffix = match.groups("")
        zeros = (3 if suffix in "kKкК" else 6) - len(decimals)
        if zeros > 0:  # "1,234k" could be 1,234 or 1,234,000
            return ShownScore(int(whole + decimals) * 10**zeros, step=10**zeros)
    return None
