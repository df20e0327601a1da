"""Tell when one position is an earlier moment of another's game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from math import log
from typing import NamedTuple

from score2048._games.evidence import SUM_PER_MOVE, Evidence
from score2048._games.facts import Facts
from score2048._record.reading import Reading
from score2048._scoring.moves import is_finished, is_one_move
from score2048._scoring.stages import Stage

_FASTEST_MOVE, _LEISURELY_MOVE, _SLOWEST_MOVE = 0.08, 1.5, 3.0  # seconds
_SITTING_SECONDS, _SITTING_STEPS = 3600, 8  # on either side of a step, whose pace these others tell
_LONG_BREAK = 7200  # seconds
_USUAL_HABIT = {True: 6, False: 2}  # of eight breaks, how many are taken to go on before any is seen
_WINNING_TILE = 2048
_LOOK_AHEAD = 8  # pictures of other apps between two moments


class _Moment(NamedTuple):
    key: int
    reading: Reading
    facts: Facts
    time: float
    stage: Stage
    finished: bool


class _TimeStep(NamedTuple):
    """From one picture to the next of the same app. `moves` is the fewest that were played in between."""

    place: int  # of `earlier` among the moments
    earlier: _Moment
    later: _Moment
    can_follow: bool
    seconds: float
    moves: float


def successions(positions: Mapping[int, tuple[Reading, Facts]]) -> Iterator[tuple[int, int]]:
    """The keys of each position and of the next in its game."""
    continued = set()
    for earlier, later, evidence in candidates(positions):
        if evidence.is_enough and later not in continued:
            continued.add(later)
            yield earlier, later


def candidates(positions: Mapping[int, tuple[Reading, Facts]]) -> Iterator[tuple[int, int, Evidence]]:
    """The keys of each position and of one that the rules allow to continue it, with the evidence that it does.

    An app holds one game at a time, so only the next picture of the same app can continue it. A recording's date
    does not say when a position was on the screen, so recordings take no part.
    """
    by_size: defaultdict[Hashable, list[_Moment]] = defaultdict(list)
    for key, (reading, facts) in positions.items():
        if facts.time is not None and reading.seconds is None and reading.status == "ok":
            columns, values, _ = facts.boards[0]
            stage = Stage.of(values, reading.shown.score)
            finished = all(values) and is_finished(tuple(zip(*[iter(values)] * columns, strict=True)))
            by_size[columns, len(values)].append(_Moment(key, reading, facts, facts.time, stage, finished))
    for moments in by_size.values():
        moments.sort(key=lambda moment: (moment.time, moment.stage.total))
        steps = [step for place in range(len(moments)) if (step := _step(moments, place))]
        for index, (step, habit) in enumerate(zip(steps, _habits(steps), strict=True)):
            # Pace and habit ignore what the user has separated, so that a separation changes no other game.
            is_separated = step.earlier.facts.apart != step.later.facts.apart
            own = _step(moments, step.place, heeds_separations=True) if is_separated else step
            if own and own.can_follow and own.seconds >= _FASTEST_MOVE * own.moves - 1:
                earlier, later, pace = own.earlier, own.later, _pace(steps, index)
                cells = len(earlier.reading.cells)
                yield earlier.key, later.key, Evidence.of(earlier.stage, later.stage, cells, own.seconds, pace, habit)


def _step(moments: list[_Moment], place: int, *, heeds_separations: bool = False) -> _TimeStep | None:
    earlier = moments[place]
    for later in moments[place + 1 : place + 1 + _LOOK_AHEAD]:
        if _look_alike(earlier, later) and not (heeds_separations and earlier.facts.apart != later.facts.apart):
            can_follow = _can_follow(earlier, later)
            moves = (later.stage.total - earlier.stage.total * can_follow) / SUM_PER_MOVE
            return _TimeStep(place, earlier, later, can_follow, later.time - earlier.time, moves)
    return None


def _look_alike(earlier: _Moment, later: _Moment) -> bool:
    """A veil changes the colour of a game that is over or just won, and then the board's place must do."""
    same_colour = earlier.facts.has_colour_of(later.facts)
    if same_colour is None:
        return earlier.facts.has_span_of(later.facts) is not False
    if same_colour:
        return True
    is_won = _WINNING_TILE in earlier.stage.tiles[:1] + later.stage.tiles[:1]
    return bool((is_won or later.finished) and earlier.facts.has_span_of(later.facts))


def _can_follow(earlier: _Moment, later: _Moment) -> bool:
    before, after = earlier.stage, later.stage
    return (
        0 < before.total < after.total
        and not earlier.finished
        and before.tiles_can_become(after)
        and (after.total - before.total > 2 or is_one_move(earlier.reading.board or (), later.reading.board or ()))
        and before.score_can_become(after)
        and _keeps_its_rules(before, after)
        and _best_follows(earlier.reading, later.reading)
    )


def _keeps_its_rules(before: Stage, after: Stage) -> bool:
    """The standard rules can give both of two exact scores, or neither."""
    are_exact = before.score and after.score and before.score.step == after.score.step == 1
    return not are_exact or (before.fours is None) == (after.fours is None)


def _best_follows(earlier: Reading, later: Reading) -> bool:
    """Within a game, the best score rises only with the score."""
    if earlier.best is None or later.best is None or later.shown.score is None:
        return True
    return earlier.best <= later.best <= max(earlier.best, later.shown.score.value)


def _pace(steps: list[_TimeStep], index: int) -> float | None:
    """The seconds a move in the sitting's quickest other step, since pauses and unseen games only make one slower."""
    step = steps[index]
    paces = [
        other.seconds / other.moves
        for other in steps[max(index - _SITTING_STEPS, 0) : index + 1 + _SITTING_STEPS]
        if other is not step and other.moves and abs(other.earlier.time - step.earlier.time) < _SITTING_SECONDS
    ]
    return min((pace for pace in paces if _FASTEST_MOVE <= pace < _SLOWEST_MOVE), default=None)


def _habits(steps: list[_TimeStep]) -> Iterator[float]:
    """For each step, how the odds that a picture can follow an unfinished one after such a break differ from usual.

    Only earlier breaks count, so that new pictures do not regroup old ones.
    """
    breaks: Counter[tuple[bool, bool]] = Counter()
    for step in steps:
        if step.earlier.finished or step.seconds < _LEISURELY_MOVE * step.later.stage.total / SUM_PER_MOVE:
            yield 0
            continue
        is_long = step.seconds >= _LONG_BREAK
        went_on, ended = (1 + breaks[is_long, follows] / _USUAL_HABIT[follows] for follows in (True, False))
        yield log(went_on / ended)
        breaks[is_long, step.can_follow] += 1
