"""Tell when one position is an earlier moment of another's game. In doubt, they are two games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from math import sqrt

from score2048._games.facts import Facts
from score2048._record.reading import Reading
from score2048._scoring.moves import is_one_move
from score2048._scoring.totals import POINTS_PER_FOUR

_SUM_PER_MOVE = 2.2  # a new tile is a 2, or one time in ten a 4
_FASTEST_MOVE, _BRISK_MOVE, _SLOW_MOVE = 0.08, 0.4, 2.0  # seconds
_PACE_SLACK, _PAUSE_SECONDS = 1.3, 20
_SITTING_SECONDS, _SITTING_STEPS = 3600, 8  # on either side of a step, whose pace these others tell
_FOURS_DEVIATIONS = 3.5
_WINNING_TILE = 2048
_LOOK_AHEAD = 8  # pictures of other apps between two moments


@dataclass(frozen=True, slots=True)
class _Moment:
    key: int
    reading: Reading
    facts: Facts
    time: float
    tiles: list[int]  # the largest first

    @property
    def fours(self) -> int | None:
        """How many new tiles were 4s, if the usual rules can give exactly this score."""
        score = self.reading.shown.score
        if score is None or score.step > 1:
            return None
        fours, rest = divmod(sum(tile * (tile.bit_length() - 2) for tile in self.tiles) - score.value, POINTS_PER_FOUR)
        return fours if not rest and 0 <= fours <= sum(tile // 4 for tile in self.tiles) else None


@dataclass(frozen=True, slots=True)
class _Step:
    """From one picture to the next of the same app. `may_continue` goes by all but the time between them."""

    earlier: _Moment
    later: _Moment
    may_continue: bool

    @property
    def seconds(self) -> float:
        return self.later.time - self.earlier.time

    @property
    def moves(self) -> float:
        """The fewest moves that were played in between."""
        return (sum(self.later.tiles) - sum(self.earlier.tiles) * self.may_continue) / _SUM_PER_MOVE


def successions(positions: Mapping[int, tuple[Reading, Facts]]) -> Iterator[tuple[int, int]]:
    """The keys of each position and of the next in its game.

    An app holds one game at a time, so only the next picture of the same app can continue it. A recording's date
    does not say when a position was on the screen, so recordings take no part.
    """
    by_size: defaultdict[Hashable, list[_Moment]] = defaultdict(list)
    for key, (reading, facts) in positions.items():
        if facts.time is not None and reading.seconds is None and reading.status == "ok":
            columns, values, _ = facts.boards[0]
            moment = _Moment(key, reading, facts, facts.time, sorted(filter(None, values), reverse=True))
            by_size[columns, len(values), facts.apart].append(moment)
    for moments in by_size.values():
        steps = list(_steps(sorted(moments, key=lambda moment: (moment.time, sum(moment.tiles)))))
        continued = set()
        for index, step in enumerate(steps):
            around = steps[max(index - _SITTING_STEPS, 0) : index + 1 + _SITTING_STEPS]
            if step.may_continue and step.later.key not in continued and _times_allow(step, _pace(step, around)):
                continued.add(step.later.key)
                yield step.earlier.key, step.later.key


def _steps(moments: list[_Moment]) -> Iterator[_Step]:
    for index, earlier in enumerate(moments, 1):
        if later := next((each for each in moments[index : index + _LOOK_AHEAD] if _look_alike(earlier, each)), None):
            yield _Step(earlier, later, _follows(earlier, later))


def _look_alike(earlier: _Moment, later: _Moment) -> bool:
    """A veil changes the colour of a game that is over or just won, and then the board's place must do."""
    same_colour = earlier.facts.has_colour_of(later.facts)
    if same_colour is None:
        return earlier.facts.has_span_of(later.facts) is not False
    if same_colour:
        return True
    is_won = _WINNING_TILE in (earlier.reading.top_tile, later.reading.top_tile)
    return bool(earlier.facts.has_span_of(later.facts) and (is_won or later.reading.finished))


def _follows(earlier: _Moment, later: _Moment) -> bool:
    return (
        sum(earlier.tiles) < sum(later.tiles)
        and not earlier.reading.finished
        and _board_follows(earlier, later)
        and _score_follows(earlier, later)
        and _best_follows(earlier.reading, later.reading)
    )


def _pace(step: _Step, around: list[_Step]) -> float:
    """The player's seconds a move, by the sitting's other steps.

    Pauses and unseen games only make a step look slower, so the quick ones tell the pace. The very quickest is
    passed over, since one wrong date would decide it.
    """
    sitting = (each for each in around if abs(each.earlier.time - step.earlier.time) < _SITTING_SECONDS)
    paces = [each.seconds / each.moves for each in sitting if each is not step and each.moves]
    return sorted([*paces, _SLOW_MOVE, _SLOW_MOVE])[1]


def _times_allow(step: _Step, pace: float) -> bool:
    """There was time for the moves between, and either little more or too little for a whole new game."""
    whole_game = _BRISK_MOVE * sum(step.later.tiles) / _SUM_PER_MOVE
    longest = max(_PAUSE_SECONDS + _PACE_SLACK * pace * step.moves, whole_game)
    return _FASTEST_MOVE * step.moves - 1 <= step.seconds <= longest


def _board_follows(earlier: _Moment, later: _Moment) -> bool:
    """Tiles only merge, so the n largest never add up to less than they did."""
    if sum(later.tiles) - sum(earlier.tiles) == 2:
        return is_one_move(earlier.reading.board or (), later.reading.board or ())
    gains = (new - old for old, new in zip_longest(earlier.tiles, later.tiles, fillvalue=0))
    return min(accumulate(gains)) >= 0


def _score_follows(earlier: _Moment, later: _Moment) -> bool:
    """The 4s that the two scores imply must have come at one rate, before the earlier picture and after it."""
    before, after = earlier.reading.shown.score, later.reading.shown.score
    if before is None or after is None:
        return True
    fours_before, fours = earlier.fours, later.fours
    if fours_before is None or fours is None:
        return before.value <= after.value and (fours_before == fours or max(before.step, after.step) > 1)
    share = 1 - sum(earlier.tiles) / sum(later.tiles)
    new_fours, spread = fours - fours_before, sqrt(fours * share * (1 - share))
    is_possible = 0 <= 4 * new_fours <= sum(later.tiles) - sum(earlier.tiles)
    return is_possible and abs(new_fours - fours * share) <= 1 + _FOURS_DEVIATIONS * spread


def _best_follows(earlier: Reading, later: Reading) -> bool:
    """Within a game, the best score rises only with the score."""
    if earlier.best is None or later.best is None or later.shown.score is None:
        return True
    return earlier.best <= later.best <= max(earlier.best, later.shown.score.value)
