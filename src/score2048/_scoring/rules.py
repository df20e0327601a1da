"""The ways in which apps score a game, and which of them account for a shown score."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from score2048._scoring.distribution import fours_distribution
from score2048._scoring.totals import Totals
from score2048._scoring.verdict import scores_shown_as, typical_scores

STANDARD = "standard"
_HIGHER_CHANCES = (1 / 5, 1 / 4, 1 / 3, 1 / 2)  # the round shares of 4s that apps choose


@dataclass(frozen=True, slots=True)
class Rule:
    """`habit` completes "an app that...". `scores` gives what such an app shows for a board and a chance of a 4."""

    name: str
    label: str
    habit: str
    scores: Callable[[Totals, float], Iterable[range]]


def _typical(totals: Totals, chance: float, points_per_four: int = 4) -> list[range]:
    """The typical scores if a merge into a 4 earns so many points, and larger merges earn in proportion."""
    usual = typical_scores(totals, fours_distribution(totals, chance))
    return [range(usual[0] * points_per_four // 4, usual[-1] * points_per_four // 4 + 1, points_per_four)]


def _more_fours(totals: Totals, chance: float) -> Iterable[range]:
    return (scores for higher in _HIGHER_CHANCES if higher > chance for scores in _typical(totals, higher))


def _exactly(score: int) -> list[range]:
    return [range(score, score + 1)]


# The first rule that fits is the one named. Those that allow a single score are less likely to fit by chance.
RULES = (
    Rule(STANDARD, "fits", "gives the usual points", _typical),
    Rule("no-4s", "no 4s", "counts every new tile as a 2", lambda totals, _: _exactly(totals.ceiling)),
    Rule("tile-sum", "tile sum", "shows the sum of the tiles", lambda totals, _: _exactly(2 * totals.units)),
    Rule("top-tile", "top tile", "shows the largest tile", lambda totals, _: _exactly(totals.top_tile)),
    Rule("more-4s", "more 4s", "adds new 4s more often than usual", _more_fours),
    Rule("half-points", "half points", "gives half the usual points", lambda totals, p: _typical(totals, p, 2)),
    Rule("double-points", "double points", "gives twice the usual points", lambda totals, p: _typical(totals, p, 8)),
)


def fitting_rules(totals: Totals, chance: float, score: int, step: int = 1) -> list[Rule]:
    """The rules that account for a shown score whose last digit is worth `step`, the plainest first.

    A score that is typical under the standard rules needs no other account.
    """
    shown = scores_shown_as(score, step)

    def fits(rule: Rule) -> bool:
        return any(_overlap(scores, shown) for scores in rule.scores(totals, chance))

    standard, *others = RULES
    return [standard] if fits(standard) else list(filter(fits, others))


def _overlap(scores: range, shown: range) -> bool:
    lowest = max(scores.start, shown.start)
    first_from_there = lowest + (scores.start - lowest) % scores.step
    return first_from_there < min(scores.stop, shown.stop)
