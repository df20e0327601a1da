"""Say in one plain sentence what the figures mean. Many apps score differently, so none of these accuses."""

from __future__ import annotations

from score2048._scoring.distribution import Fours
from score2048._scoring.figures import Likely
from score2048._scoring.totals import POINTS_PER_FOUR, Totals
from score2048._scoring.verdict import Judgement


def explain_estimate(likely: Likely, totals: Totals, distribution: Fours, chance: float) -> str | None:
    """For a board with no in-game score beside it; None if the estimate is as good as the likely score."""
    allowed, usual = _fours_allowed(totals, chance), round(distribution.mean)
    if usual <= allowed:
        return None
    return (
        f"The likely score is {likely.score:,.1f} (95% range {likely.low:,} to {likely.high:,}); the estimate is "
        f"higher because each new 4 loses 4 points, and it allows for {allowed:,} where a game has about {usual:,}."
    )


def explain_verdict(judgement: Judgement, totals: Totals, score: int, chance: float) -> str:
    if judgement.verdict == "impossible":
        return (
            f"The standard rules cannot give this score, as {_obstacle(totals, score)}; "
            "some apps score differently or have power-ups."
        )
    if not totals.most_fours:
        return "The score is typical: nothing has been merged yet."
    if judgement.verdict == "unusual":
        return (
            f"The score is unusual: it fits {_game(judgement, totals, chance)}, "
            f"where {chance * 100:g}% is expected; apps differ in this."
        )
    if judgement.fours_spawned is None:
        return "The score is typical for this board; it is rounded, so the 4s and moves cannot be counted."
    gap = _gap(judgement.fours_spawned, totals, chance)
    return f"The score is typical: it fits {_game(judgement, totals, chance)}{gap}."


def _obstacle(totals: Totals, score: int) -> str:
    if score > totals.ceiling:
        return f"it is above {totals.ceiling:,}, the most that this board can earn"
    if score < totals.floor:
        return f"it is below {totals.floor:,}, the least that this board can earn"
    return "it is not a multiple of 4"


def _game(judgement: Judgement, totals: Totals, chance: float) -> str:
    moves = judgement.moves
    game = f"a game of {moves:,} move{'s' * (moves != 1)}" if moves else "a game"
    if judgement.fours[-1] == 0:
        return f"{game} in which no new tile was a 4"
    ends = (judgement.fours[0], judgement.fours[-1])
    # An unusual share must not round to the very share that it is set against.
    unlike = chance if judgement.verdict == "unusual" else None
    shares = dict.fromkeys(_percent(fours / totals.new_tiles_with(fours), unlike) for fours in ends)
    return f"{game} in which {' to '.join(shares)} of new tiles were 4s"


def _percent(share: float, unlike: float | None) -> str:
    if 0 < share < 0.01:
        return "under 1%"
    if 0.99 < share < 1:
        return "over 99%"
    is_close = unlike is not None and abs(share - unlike) < 0.01
    return f"{share:.2%}" if is_close else f"{share:.0%}"


def _gap(fours: int, totals: Totals, chance: float) -> str:
    """Why the estimate differs from the score."""
    allowed = _fours_allowed(totals, chance)
    if fours in (0, allowed):
        return ""
    return f" ({fours:,} in all, at 4 points lost each, where the estimate allows for {allowed:,})"


def _fours_allowed(totals: Totals, chance: float) -> int:
    return round((totals.ceiling - totals.estimate(chance)) / POINTS_PER_FOUR)
