"""Everything that the odds of a 4 say about a board and its score."""

from __future__ import annotations

from dataclasses import dataclass

from score2048._scoring.distribution import fours_distribution
from score2048._scoring.figures import Likely, likely_from
from score2048._scoring.rules import Rule, fitting_rules
from score2048._scoring.totals import Totals
from score2048._scoring.verdict import Verdict, judge, typical_scores


@dataclass(frozen=True, slots=True)
class Assessment:
    """`typical` holds the scores that fit the standard rules. What follows it is about a given score."""

    likely: Likely
    typical: range
    verdict: Verdict | None = None
    fours_spawned: int | None = None
    moves: int | None = None
    rules: tuple[Rule, ...] = ()


def assess(totals: Totals, chance: float, score: int | None, step: int = 1) -> Assessment:
    """`step` is the worth of the score's last digit. Raises BoardError if that chance cannot produce the board."""
    fours = fours_distribution(totals, chance)
    likely, typical = likely_from(totals, fours), typical_scores(totals, fours)
    if score is None:
        return Assessment(likely, typical)
    judged, rules = judge(totals, fours, score, step), tuple(fitting_rules(totals, chance, score, step))
    return Assessment(likely, typical, judged.verdict, judged.fours_spawned, judged.moves, rules)
