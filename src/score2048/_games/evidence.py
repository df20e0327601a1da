"""Weigh whether a picture continues the game of the one before it, or shows another game that only happens to fit."""

from __future__ import annotations

from math import exp, log
from operator import mul
from typing import NamedTuple

from score2048._scoring.stages import Stage

SUM_PER_MOVE = 2.2  # a new tile is a 2, or one time in ten a 4

_USUAL_PACE = 1.0  # seconds a move
_SECONDS_TO_SHOOT = 6
_HOUR = 3600
# Taking two games for one hides a result, which is worse than counting one game twice.
_LEAST_ODDS = 1.5


class Evidence(NamedTuple):
    """The inputs of a logistic regression."""

    prior: float
    fours: float  # how much better the number of 4s fits one game than two
    share_played: float  # the logarithm of the earlier sum of tiles over the later
    room: float  # the share of the earlier board that is empty: a crowded game was soon over
    on_pace: float  # the time in between is what the moves in between take
    time_for_a_game: float  # it is what a new game takes
    too_soon: float  # it is too short for a new game
    hours: float  # the logarithm of its hours, from one up
    habit: float  # how often this player's games seem to go on after such a break

    @classmethod
    def of(cls, earlier: Stage, later: Stage, cells: int, seconds: float, pace: float | None, habit: float) -> Evidence:
        """`pace` is the seconds a move in this sitting, if its other pictures show that."""

        def lateness(gain: int) -> float:
            return log((1 + seconds) / (_SECONDS_TO_SHOOT + (pace or _USUAL_PACE) * gain / SUM_PER_MOVE))

        if_continued, if_new = lateness(later.total - earlier.total), lateness(later.total)
        return cls(
            prior=1,
            fours=_fours_ratio(earlier, later),
            share_played=log(earlier.total / later.total),
            room=1 - len(earlier.tiles) / cells,
            on_pace=_near(if_continued, 0, 0.3) if pace else 0,
            time_for_a_game=_near(if_new, 0.3, 0.55) if pace else 0,  # a little more, for the end of the last game
            too_soon=min(max(-if_new, 0), 1.5),
            hours=log(max(seconds / _HOUR, 1)),
            habit=habit,
        )

    @property
    def is_enough(self) -> bool:
        return bool(sum(map(mul, self, WEIGHTS)) > log(_LEAST_ODDS))


# From `python -m benchmarks.games fit`.
WEIGHTS = Evidence(
    prior=1.79,
    fours=1.11,
    share_played=0.92,
    room=3.13,
    on_pace=3.05,
    time_for_a_game=-3.61,
    too_soon=2.24,
    hours=-0.6,
    habit=0.96,
)


def _near(value: float, centre: float, width: float) -> float:
    return exp(-(((value - centre) / width) ** 2) / 2)


def _fours_ratio(earlier: Stage, later: Stage) -> float:
    """A log likelihood ratio, by the normal approximation. It holds for any chance of a 4.

    In one game, the earlier 4s are a sample of the later ones. In two games, they only come at the same rate.
    """
    if earlier.fours is None or later.fours is None:
        return 0
    share, least_variance = earlier.total / later.total, 0.25
    in_one = later.fours * share * (1 - share) + least_variance
    in_two = (earlier.fours + later.fours) * share + least_variance
    surprise = (earlier.fours - later.fours * share) ** 2
    return (log(in_two / in_one) + surprise / in_two - surprise / in_one) / 2
