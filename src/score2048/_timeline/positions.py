"""Sort the boards that were seen into settled positions and games. A board may be rejected, but is never altered."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf

from score2048._media.frame import Frame
from score2048._record.observation import Board, Position
from score2048._scoring.moves import is_finished, is_one_move, is_opening, is_part_of, same_shape, slides, tiles_of
from score2048._scoring.stages import Stage
from score2048._timeline.rests import ReadFrame, sightings_in
from score2048._timeline.sighting import SHORTEST_REST, Sighting

_FASTEST_GAIN = 80  # of the tiles' sum in a second: twenty moves, each with a new 4
_ONE_MOVE = 4  # of the tiles' sum: within this, an undo and another move can give nearly any board
_LONGEST_UNDO = 200  # positions that are remembered
_MOST_UNDONE = 44  # of the tiles' sum, by undos to a position that was never seen: about twenty moves


def positions_in(frames: Iterable[Frame], read_frame: ReadFrame, repeat_after: float | None) -> Iterator[Position]:
    """Each settled position as soon as it is known, and again if it is still there after `repeat_after` seconds."""
    given, waited_from = None, inf

    def timed() -> Iterator[Frame]:
        """The wait starts with the first frame after a position was given, since a bot may think for long."""
        nonlocal waited_from
        for frame in frames:
            waited_from = min(waited_from, frame.seconds)
            yield frame

    sightings = sightings_in(timed(), read_frame, is_live=True, rereads=repeat_after is not None)
    for position, seen in Course().settle(sightings):
        if position.board != given or (repeat_after is not None and seen.end - waited_from >= repeat_after):
            given, waited_from = position.board, inf
            yield position


class Course:
    """The course of play so far.

    `last` is the best sighting of the latest settled position. `later` is a board that was seen after it and did not
    settle, but may be a real position.
    """

    def __init__(self) -> None:
        self.last: Sighting | None = None
        self.later: Sighting | None = None
        self._waiting: Sighting | None = None  # the next board will confirm or reject this one
        self._game = 1
        self._played: deque[Board] = deque(maxlen=_LONGEST_UNDO)

    def settle(self, sightings: Iterable[Sighting]) -> Iterator[tuple[Position, Sighting]]:
        """Each settled position, with its sighting. If it is seen again it comes again, perhaps with a new score."""
        for seen in filter(lambda seen: seen.board, sightings):
            waiting = self._waiting
            if waiting and seen.board == waiting.board:
                seen = _joined(waiting, seen)
            elif not seen.is_beyond_doubt and self._is_passing(seen):
                continue
            elif waiting and self._is_confirmed(waiting, seen):
                yield self._accept(waiting)
            if self._is_linked(seen) or seen.is_beyond_doubt:
                yield self._accept(seen)
            else:
                self._waiting = seen
                self.later = seen if self._may_be_later(seen) else self.later
        if self._waiting and self._stands_alone(self._waiting):
            yield self._accept(self._waiting)

    def _accept(self, seen: Sighting) -> tuple[Position, Sighting]:
        if self.last and self._starts_game(self.last, seen):
            self._game += 1
            self._played.clear()
        best = _joined(self.last, seen) if self.last and self.last.board == seen.board else seen
        self.last, self.later, self._waiting = best, None, None
        self._played.append(seen.board)
        return Position(best.start, self._game, best.board, best.reading.estimate, best.reading.in_game), seen

    def _is_linked(self, seen: Sighting) -> bool:
        """Whether this is the last position again, the next one, or an earlier one after an undo."""
        if self.last is None:
            return False
        is_undo = seen.is_ok and (seen.board in self._played or (seen.is_held and _follows(seen, self.last)))
        return seen.board == self.last.board or _follows(self.last, seen) or is_undo

    def _goes_back(self, seen: Sighting) -> bool:
        """Whether there is any sign of an undo."""
        if (last := self.last or self._waiting) is None:
            return False
        score, last_score = seen.reading.in_game, last.reading.in_game
        has_fallen = score is not None and last_score is not None and score < last_score
        is_earlier = _follows(seen, last) or (seen.is_ok and has_fallen)
        return seen.board in self._played or (is_earlier and seen.rest >= SHORTEST_REST)

    def _is_passing(self, seen: Sighting) -> bool:
        """Whether this board is plainly in mid-move or partly covered."""
        before = self._waiting or self.last
        if self._is_linked(seen) or self._goes_back(seen) or (before and _follows(before, seen)):
            return False
        if not seen.is_ok and not seen.is_held:
            return True
        if before is None or not before.is_ok or _is_fresh_start(before, seen):
            return False
        if not seen.is_ok:
            return is_part_of(seen.sure_tiles, before.board) or not same_shape(seen.board, before.board)
        if is_part_of(seen.board, before.board):
            return not seen.is_held  # a tile that stays away may have been removed by an undo or a power-up
        return any(is_part_of(seen.board, slid) for slid in slides(before.board).values())

    def _is_confirmed(self, seen: Sighting, after: Sighting) -> bool:
        """If `after` is one move from the last position, there was no room for another between them."""
        is_direct = self.last is not None and _follows(self.last, after)
        return not is_direct and (_follows(seen, after) or self._stands_alone(seen, after))

    def _stands_alone(self, seen: Sighting, after: Sighting | None = None) -> bool:
        """Whether to trust a board that is not one move from either neighbour, as when moves are too fast to see."""
        if not seen.is_ok or seen.rest < SHORTEST_REST or (after and is_part_of(seen.board, after.board)):
            return False
        is_overtaken = after is not None and after.total > seen.total
        if self.last is None or _is_fresh_start(self.last, seen):
            return seen.is_held or is_overtaken
        gain = seen.total - self.last.total
        is_within_reach = gain <= _FASTEST_GAIN * (seen.start - self.last.start)
        is_taken_back = after is not None and self.last.total <= after.total <= seen.total
        return gain > 0 and (is_overtaken or (seen.is_held and is_within_reach and not is_taken_back))

    def _may_be_later(self, seen: Sighting) -> bool:
        """A board that does not rest and has gained nothing is taken to be in mid-move."""
        return not self.last or seen.rest >= SHORTEST_REST or seen.total > self.last.total or self._goes_back(seen)

    def _starts_game(self, before: Sighting, seen: Sighting) -> bool:
        """An undo never takes back half of the tiles, and a doubtful board may only seem not to follow."""
        if 2 * seen.total < before.total or not same_shape(before.board, seen.board):
            return True
        if self._is_linked(seen):
            return False
        if is_opening(seen.board) and seen.total <= before.total:
            return True
        return before.is_ok and seen.is_ok and not _may_be_one_game(before, seen)


def _may_be_one_game(before: Sighting, after: Sighting) -> bool:
    """Whether unseen moves, a few undos or a power-up can lead from one trusted board to the other."""
    score = before.reading.in_game
    if (score and score == after.reading.in_game) or any(
        is_part_of(after.board, whole) for whole in (before.board, *slides(before.board).values())
    ):
        return True
    gain = after.total - before.total
    if gain < -_MOST_UNDONE or (gain > 0 and is_finished(before.board)):
        return False
    # While the tiles move, the score on the screen may be that of another move.
    stages = [
        Stage.of(tiles_of(each.board), each.reading.seen.score if each.is_held else None) for each in (before, after)
    ]
    earlier, later = sorted(stages, key=lambda stage: stage.total)
    return abs(gain) <= _ONE_MOVE or (earlier.tiles_can_become(later) and earlier.score_can_become(later))


def _joined(first: Sighting, second: Sighting) -> Sighting:
    """Two sightings of one board, as one with the better reading."""

    def quality(seen: Sighting) -> tuple[bool, ...]:
        return seen.is_ok, seen.reading.in_game is not None, seen.rest >= SHORTEST_REST

    return replace(max(second, first, key=quality), start=first.start, end=second.end)


def _follows(before: Sighting, after: Sighting) -> bool:
    has_every_tile = None not in (before.reading.estimate, after.reading.estimate)
    return has_every_tile and is_one_move(before.board, after.board)


def _is_fresh_start(before: Sighting, seen: Sighting) -> bool:
    """An opening board that cannot be `before` in mid-move, when half of the tiles' sum at most is hidden."""
    return is_opening(seen.board) and 2 * seen.total < before.total
