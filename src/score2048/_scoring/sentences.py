"""Say in a player's words whether a score fits. Many apps score differently, so none of these sentences accuses."""

from __future__ import annotations

from collections.abc import Sequence

from score2048._scoring.assessment import Assessment
from score2048._scoring.figures import Likely
from score2048._scoring.rules import STANDARD, Rule

_POSSIBLE_CAUSES = "A tile or the score may be misread, or the app may have power-ups."


def explain(assessment: Assessment, score: int | None) -> str:
    usual = _usual_score(assessment.likely)
    if score is None:
        return f"Games that reach this board score {usual}."
    if assessment.rules:
        return _explain_fit(assessment.rules, assessment.moves)
    # A score that lies among the typical ones, and yet is none of them, is wrong only in its last digits.
    is_near = assessment.typical[0] <= score <= assessment.typical[-1]
    reason = "merges only give multiples of 4" if is_near else f"these tiles give {usual}"
    return f"This score does not match the board: {reason}. {_POSSIBLE_CAUSES}"


def _explain_fit(rules: Sequence[Rule], moves: int | None) -> str:
    """`rules` are those that fit, and there is at least one."""
    if rules[0].name == STANDARD:
        length = f" It took about {moves:,} move{'s' * (moves != 1)}." if moves else ""
        return f"This score fits the board.{length}"
    habits = ", or one that ".join(rule.habit for rule in rules)
    return f"This score fits an app that {habits}." + " There is not enough to tell which." * (len(rules) > 1)


def _usual_score(likely: Likely) -> str:
    """The likely score, without the digits that differ from game to game."""
    if likely.low == likely.high:
        return f"{likely.low:,}"
    varying_digits = len(str((likely.high - likely.low) // 2)) - 1
    return f"about {round(round(likely.score), -varying_digits):,}"
