"""Sort the boards seen in a recording into settled positions and games. A board may be rejected, but never altered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from score2048._record.observation import Board, Position, ShownScore
from score2048._record.reading import Reading
from score2048._timeline.moves import is_one_move, is_opening, is_part_of, same_shape, slides, tile_sum

SHORTEST_REST = 0.09  # seconds: less than a frame of a slow GIF, and more than the pause between a slide and a merge
LONG_REST = 0.4  # seconds: longer than a whole move takes, so that the board is as sure as in a screenshot
_FASTEST_GAIN = 80  # of the tiles' sum in a second: twenty moves, each with a new 4


@dataclass(frozen=True, slots=True)
class Sighting:
    """What is kept of a reading. The board was still from `start` to `end`, and was read in the frame at `seconds`."""

    start: float
    end: float
    seconds: float
    board: Board
    sure_tiles: Board  # with doubtful cells left empty
    is_ok: bool
    estimate: float | None
    score: ShownScore | None

    @classmethod
    def of(cls, reading: Reading, start: float, end: float, seconds: float) -> Sighting:
        board = reading.board or ()
        doubtful = {(cell.row, cell.column) for cell in reading.cells if cell.doubtful}
        sure = tuple(
            tuple(0 if (y, x) in doubtful else tile for x, tile in enumerate(row)) for y, row in enumerate(board)
        )
        score = None if reading.in_game is None else ShownScore(reading.in_game, reading.in_game_step or 1)
        return cls(start, end, seconds, board, sure, reading.status == "ok", reading.estimate, score)

    @property
    def rest(self) -> float:
        return self.end - self.start

    @property
    def total(self) -> int:
        return tile_sum(self.board)


@dataclass(frozen=True, slots=True)
class Course:
    """The settled positions, and every sighting of them. `last` is the one to report, or a later one in doubt."""

    positions: tuple[Position, ...]
    witnessed: tuple[Sighting, ...]
    last: Sighting
    is_last_settled: bool


def course_of(sightings: Sequence[Sighting], length: float) -> Course:
    """There is at least one sighting. A recording in which nothing moves is a screenshot, however short it is."""
    if sightings[0].rest == length:
        sightings = [replace(sightings[0], end=max(length, LONG_REST))]
    candidates = _candidates(sightings)
    settled = list(_settled(candidates))
    if not settled:
        return Course((), (), (candidates or sightings)[-1], is_last_settled=False)
    positions = tuple(
        Position(seen.start, game, seen.board, seen.estimate, seen.score.value if seen.score else None)
        for seen, game in settled
    )
    boards = {position.board for position in positions}
    witnessed = tuple(seen for seen in sightings if seen.board in boards and seen.rest >= SHORTEST_REST)
    last = settled[-1][0]
    later = [seen for seen in candidates if seen.start > last.start and _may_be_later(last, seen)]
    return Course(positions, witnessed, (later or [last])[-1], is_last_settled=not later)


def _candidates(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Join repeated sightings of one board, and drop those that are plainly in mid-move or partly covered."""
    kept: list[Sighting] = []
    boards: set[Board] = set()
    for seen in sightings:
        last = kept[-1] if kept else None
        if last and seen.board == last.board:
            kept[-1] = _joined(last, seen)
        elif (last and _follows(last, seen)) or seen.board in boards or not _is_passing(last, seen):
            kept.append(seen)
            boards.add(seen.board)
    return kept


def _joined(first: Sighting, second: Sighting) -> Sighting:
    better = max(second, first, key=lambda seen: (seen.is_ok, seen.score is not None, seen.rest >= SHORTEST_REST))
    return replace(better, start=first.start, end=second.end)


def _is_passing(last: Sighting | None, seen: Sighting) -> bool:
    if not seen.is_ok and seen.rest < LONG_REST:
        return True
    if last is None or not last.is_ok or _is_fresh_start(last, seen):
        return False
    wholes = (last.board, *slides(last.board)) if seen.is_ok else (last.board,)
    return any(is_part_of(seen.sure_tiles, whole) for whole in wholes)


def _is_fresh_start(before: Sighting, seen: Sighting) -> bool:
    """An opening board that cannot be `before` in mid-move, when half of the tiles' sum at most is hidden."""
    return is_opening(seen.board) and 2 * seen.total < before.total


def _settled(candidates: Sequence[Sighting]) -> Iterator[tuple[Sighting, int]]:
    """Each settled sighting, with the number of its game."""
    before: Sighting | None = None
    game, played = 1, set[Board]()
    for seen, after in zip_longest(candidates, candidates[1:]):
        if before and seen.board == before.board:
            continue
        is_undo = seen.is_ok and seen.board in played
        if is_undo or _follows(before, seen) or _follows(seen, after) or _stands_alone(before, seen, after):
            if before and not is_undo and _is_restart(before, seen):
                game, played = game + 1, set()
            played.add(seen.board)
            before = seen
            yield seen, game


def _follows(before: Sighting | None, after: Sighting | None) -> bool:
    if before is None or after is None or None in (before.estimate, after.estimate):
        return False
    return is_one_move(before.board, after.board)


def _stands_alone(before: Sighting | None, seen: Sighting, after: Sighting | None) -> bool:
    """Whether to trust a board that is not one move from either neighbour, as when moves come too fast to be seen."""
    if not seen.is_ok or seen.rest < SHORTEST_REST or (after and is_part_of(seen.board, after.board)):
        return False
    is_held = seen.rest >= LONG_REST
    is_overtaken = after is not None and after.total > seen.total
    if before is None or _is_fresh_start(before, seen):
        return is_held or is_overtaken
    gain = seen.total - before.total
    is_within_reach = gain <= _FASTEST_GAIN * (seen.start - before.start)
    is_taken_back = after is not None and before.total <= after.total <= seen.total
    return gain > 0 and (is_overtaken or (is_held and is_within_reach and not is_taken_back))


def _is_restart(before: Sighting, seen: Sighting) -> bool:
    """An undo takes back a few moves at most, and never half of the tiles."""
    is_opened = is_opening(seen.board) and seen.total <= before.total
    return is_opened or 2 * seen.total < before.total or not same_shape(before.board, seen.board)


def _may_be_later(last: Sighting, seen: Sighting) -> bool:
    if seen.board == last.board or not (seen.is_ok or same_shape(last.board, seen.board)):
        return False
    return seen.rest >= LONG_REST or seen.total > last.total
