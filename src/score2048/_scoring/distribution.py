"""How many 4s appeared on the way to a board.

With n the tile sum counted in 2s, P(f) is proportional to C(n - f, f) · (1 - p)^(n - 2f) · p^f.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt
from operator import mul
from typing import Protocol

from score2048._errors import BoardError
from score2048._scoring.totals import Totals

# Terms this far below the mode (6.8 standard deviations out) move the mean by under a millionth of a point.
_NEGLIGIBLE = 1e-10
# Summing takes 14 terms per standard deviation. 64 tiles of 131072 have 533, so any readable board is summed.
_WIDEST_SUMMED = 750
# A bell curve stands in only if the limit on the number of 4s is so many standard deviations away.
_CLEARANCE = 8


class Fours(Protocol):
    """A distribution of the number of 4s."""

    @property
    def mean(self) -> Fraction: ...

    def quantile(self, probability: float) -> int:
        """The least count whose cumulative probability reaches `probability`."""


def impossibility(totals: Totals, chance: float) -> str | None:
    """Why no game with that chance of a 4 leads to the board, if none does."""
    if chance == 1 and totals.twos_on_board:
        return "a chance of 1 makes every new tile a 4, so it cannot produce this board, which holds a 2"
    return None


@lru_cache(maxsize=16)  # several scoring rules ask for the same one
def fours_distribution(totals: Totals, chance: float) -> Fours:
    """Raises BoardError if no game with that chance of a 4 leads to the board."""
    if reason := impossibility(totals, chance):
        raise BoardError(reason)
    if chance in (0, 1):
        only = totals.most_fours if chance else 0
        return _Summed(first=only, cumulative=[1.0], mean=Fraction(only))
    deviation = sqrt(totals.units * chance * (1 - chance) / (1 + chance) ** 3)
    if deviation > _WIDEST_SUMMED:
        bell = _bell(totals.units, chance, deviation)
        if totals.most_fours - bell.mean > _CLEARANCE * deviation:
            return bell
    return _summed(totals, chance)


def central_range(fours: Fours, mass: float) -> tuple[int, int]:
    """The fewest and most 4s, leaving out at most half of the remaining probability on each side."""
    tail = (1 - mass) / 2
    return fours.quantile(tail), fours.quantile(1 - tail)


@dataclass(frozen=True, slots=True)
class _Summed:
    """The exact distribution, as running totals of the terms from the count `first` on."""

    first: int
    cumulative: list[float]
    mean: Fraction

    def quantile(self, probability: float) -> int:
        return self.first + bisect_left(self.cumulative, probability * self.cumulative[-1])


def _summed(totals: Totals, chance: float) -> _Summed:
    """Each term comes from its neighbour, starting with 1 at the mode, so none can overflow."""
    units, odds = totals.units, chance / (1 - chance) ** 2

    def ratio(fours: int) -> float:
        """P(fours + 1) / P(fours), which only falls as `fours` grows."""
        twos = units - 2 * fours
        return odds * (twos * (twos - 1) / ((units - fours) * (fours + 1)))

    mode, beyond = 0, totals.most_fours
    while mode < beyond:  # not `bisect`, whose bounds must fit a machine word
        middle = (mode + beyond) // 2
        mode, beyond = (middle + 1, beyond) if ratio(middle) > 1 else (mode, middle)

    terms, first, last = [1.0], mode, mode
    while first > 0 and terms[-1] > _NEGLIGIBLE:
        first -= 1
        terms.append(terms[-1] / ratio(first))
    terms.reverse()
    while last < totals.most_fours and terms[-1] > _NEGLIGIBLE:
        terms.append(terms[-1] * ratio(last))
        last += 1

    cumulative = list(accumulate(terms))
    offset = sum(map(mul, terms, range(len(terms)))) / cumulative[-1]
    return _Summed(first, cumulative, first + Fraction(offset))


@dataclass(frozen=True, slots=True)
class _Bell:
    """A normal curve corrected for skew (Cornish-Fisher), for boards too large to sum."""

    mean: Fraction
    deviation: float
    skew_shift: float

    def quantile(self, probability: float) -> int:
        from statistics import NormalDist  # slow to import, and no real game comes here

        z = NormalDist().inv_cdf(probability)
        return ceil(self.mean + Fraction(z * self.deviation + (z * z - 1) * self.skew_shift - 0.5))


def _bell(units: int, chance: float, deviation: float) -> _Bell:
    p = Fraction(repr(chance))
    mean = units * p / (1 + p) - p * (1 - p) / (1 + p) ** 2
    third_cumulant_over_variance = (1 - 4 * chance + chance**2) / (1 + chance) ** 2
    return _Bell(mean, deviation, third_cumulant_over_variance / 6)
