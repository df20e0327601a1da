"""The choice of positions, on boards that are typed rather than read."""

import random
from dataclasses import replace
from typing import NamedTuple

import pytest

from score2048 import ceiling, score_board
from score2048._media.frame import Frame
from score2048._scoring.moves import is_one_move, slides
from score2048._timeline.positions import Course
from score2048._timeline.score_jumps import Scored, score_jumps
from score2048._timeline.sighting import Sighting
from tests import camera_rolls
from tests.observations import said
from tests.recordings import LOG

BRIEF, HELD, STAYING = 0.15, 0.5, 1
GAME = [line["board"] for line in LOG]
SCORES = [line["score"] for line in LOG]
SLID = [[0, 0, 2, 256], [0, 2, 4, 128], [0, 8, 32, 64], [0, 16, 32, 4]]  # the second position without its new tile
UNMERGED = [[0, 0, 2, 256], [0, 2, 4, 128], [0, 4, 32, 64], [0, 16, 16, 4]]
OPENING = [[0, 0, 2, 0], [0, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0]]  # both tiles lie where the old game had a 2 or a 4
OPENED = [[0, 0, 4, 0], [0, 0, 0, 0], [0, 0, 0, 0], [2, 0, 0, 0]]


def with_tile(board, row, column, value):
    return [[value if (y, x) == (row, column) else tile for x, tile in enumerate(line)] for y, line in enumerate(board)]


def sightings(boards, rest, scores=None):
    readings = map(lambda board, score: score_board(board, in_game=score), boards, scores or [None] * len(boards))
    return [Sighting(at / 2, at / 2 + rest, Frame(at / 2, None, None), each) for at, each in enumerate(readings)]


class Outcome(NamedTuple):
    positions: list
    last: Sighting
    is_last_settled: bool


def course_of(sightings):
    course = Course()
    positions = {position.seconds: position for position, _ in course.settle(sightings)}
    return Outcome(list(positions.values()), course.later or course.last, course.later is None)


def course(boards, rest=BRIEF):
    return course_of(sightings(boards, rest))


def boards_of(course):
    return [[list(row) for row in position.board] for position in course.positions]


def test_the_logged_positions_are_one_move_apart_and_no_others_are():
    boards = [score_board(board).board for board in GAME]
    pairs = {(a, b) for a in range(len(boards)) for b in range(len(boards)) if is_one_move(boards[a], boards[b])}
    assert pairs == {(move, move + 1) for move in range(len(boards) - 1)}


@pytest.mark.parametrize("rest", [BRIEF, HELD])
@pytest.mark.parametrize("passing", [SLID, UNMERGED, with_tile(GAME[0], 0, 3, 0)])
def test_a_board_in_mid_move_or_partly_covered_is_no_position(passing, rest):
    assert boards_of(course([GAME[0], passing, GAME[1], GAME[2]], rest)) == GAME[:3]
    assert boards_of(course([GAME[0], passing], HELD)) == GAME[:1]
    assert course([GAME[0], passing], HELD).is_last_settled == (passing in (SLID, UNMERGED))


@pytest.mark.parametrize("rest", [BRIEF, HELD])
def test_a_recording_may_start_in_mid_move(rest):
    assert boards_of(course([SLID, GAME[1], GAME[2]], rest)) == GAME[1:3]


@pytest.mark.parametrize("rest", [BRIEF, HELD])
@pytest.mark.parametrize("tile", [8, 16, 1024])
def test_a_misread_board_is_rejected_by_its_neighbours(tile, rest):
    misread = with_tile(GAME[2], 1, 3, tile)
    assert boards_of(course([*GAME[:2], misread, *GAME[3:5]], rest)) == [*GAME[:2], *GAME[3:5]]
    ending = course([*GAME[:2], misread], HELD)
    assert (boards_of(ending), ending.is_last_settled, ending.last.board[1][3]) == (GAME[:2], False, tile)


def test_moves_too_fast_to_see_leave_gaps_and_an_end_that_must_be_held():
    assert boards_of(course(GAME[:10:3], HELD)) == GAME[:10:3]
    hurried = course(GAME[:10:3])
    assert (boards_of(hurried), hurried.is_last_settled) == (GAME[:9:3], False)


def test_an_undo_stays_in_the_game_and_a_restart_begins_the_next():
    boards = [*GAME[:3], GAME[1], GAME[0], OPENING, OPENED]
    played = course(boards)
    assert boards_of(played) == boards
    assert [position.game for position in played.positions] == [1, 1, 1, 1, 1, 2, 2]


def test_an_undo_to_before_the_recording_began_is_a_position():
    before, after = [[8, 0, 4, 0], [0] * 4, [0] * 4, [2, 0, 0, 0]], [[8, 4, 2, 0], [0] * 4, [0] * 4, [2, 0, 0, 0]]
    for boards in ([after, before], [GAME[1], GAME[0]]):
        ending = course(boards, HELD)
        assert (boards_of(ending), ending.is_last_settled) == (boards, True)


def played_with_undos(chance):
    """The boards and scores of a short game."""
    history = [(score_board(OPENING).board, 0)]
    for _ in range(chance.randint(4, 14)):
        if len(history) > 1 and chance.random() < 0.3:
            history.pop()
        else:
            board, score = history[-1]
            slid = chance.choice(list(slides(board).values()))
            row, column = chance.choice([(y, x) for y in range(4) for x in range(4) if not slid[y][x]])
            moved = score_board(with_tile(slid, row, column, chance.choice([2, 2, 4]))).board
            history.append((moved, score + ceiling(slid) - ceiling(board)))
        yield history[-1]


@pytest.mark.parametrize("rest", [BRIEF, HELD])
def test_after_undos_the_board_that_is_reported_is_the_one_on_the_screen(rest):
    for seed in range(200):
        boards, scores = zip(*played_with_undos(random.Random(seed)), strict=True)
        *earlier, last = sightings(boards, rest, scores)[2:]  # the recording begins in mid-game
        ending = course_of([*earlier, replace(last, end=last.start + HELD)])
        assert ending.last.board == boards[-1], seed


def test_a_new_game_with_the_same_opening_is_no_undo():
    played = course([OPENED, *GAME[:2], OPENED], HELD)
    assert [position.game for position in played.positions] == [1, 1, 1, 2]


def games_of(positions, rest=STAYING):
    """The game of each simulated position, all of which must be given."""
    boards = [position.board for position in positions]
    given = course_of(sightings(boards, rest, [position.score for position in positions])).positions
    assert [position.board for position in given] == boards
    return [position.game for position in given]


ONE, OTHER = (camera_rolls.played(random.Random(seed)) for seed in (1, 2))


@pytest.mark.parametrize(
    ("positions", "games"),
    [
        ([ONE[90], OTHER[8]], [1, 2]),
        ([ONE[90], OTHER[60]], [1, 2]),
        ([ONE[60], replace(OTHER[90], score=ONE[60].score - 4)], [1, 2]),
        ([OTHER[50], ONE[60]], [1, 2]),
        ([ONE[90], ONE[84], ONE[85]], [1, 1, 1]),
        ([ONE[20], ONE[50], ONE[90]], [1, 1, 1]),
    ],
    ids=["a few moves in", "a cut to less", "a lower score", "fewer 4s", "several undos", "unseen moves"],
)
def test_a_board_that_stays_is_a_position_and_starts_a_game_if_it_cannot_follow(positions, games):
    assert games_of(positions) == games


def test_nothing_follows_a_finished_game():
    shorter, longer = sorted((ONE, OTHER), key=len)
    assert games_of([shorter[-1], longer[-1]]) == [1, 2]


def test_a_cut_that_the_next_move_confirms_starts_a_game():
    assert games_of([*ONE[90:92], *OTHER[60:62]], BRIEF) == [1, 1, 2, 2]


def test_a_power_up_stays_in_the_game():
    swapped, removed = GAME[0][::-1], with_tile(GAME[0][::-1], 3, 3, 0)
    given = course([GAME[0], swapped, removed], STAYING)
    assert (boards_of(given), given.positions[-1].game) == ([GAME[0], swapped, removed], 1)


def test_a_board_seen_twice_is_one_position_with_its_later_score():
    seen = sightings([GAME[0], GAME[0], GAME[0], GAME[1]], BRIEF, [10, 20, None, 30])
    assert [(position.seconds, position.in_game) for position in course_of(seen).positions] == [(0, 20), (1.5, 30)]


def test_a_board_that_never_rests_needs_a_neighbour_one_move_away():
    assert boards_of(course([GAME[0], GAME[1], GAME[5], GAME[9]], rest=0.03)) == GAME[:2]


def test_a_doubtful_board_that_is_held_at_the_end_is_reported_instead_of_an_earlier_one():
    *earlier, last = sightings([*GAME[:2], GAME[6]], HELD)
    ending = course_of(
        [
            *earlier,
            replace(
                last, reading=replace(last.reading, seen=replace(last.reading.seen, remarks=said(doubt="blurred")))
            ),
        ]
    )
    assert (boards_of(ending), ending.is_last_settled, ending.last.start) == (GAME[:2], False, 1)


@pytest.mark.parametrize(
    ("scores", "moments"),
    [
        (SCORES[:5], []),
        ([2 * score for score in SCORES[:5]], []),
        (["3.1k", "3.1k", "3.2k", "3.2k", "3.2k"], []),
        ([*SCORES[:2], 8200, *SCORES[3:5]], []),
        ([*SCORES[:3], *(score + 500 for score in SCORES[3:5])], [(1, 1.5)]),
        ([*SCORES[:2], None, *(score - 500 for score in SCORES[3:5])], [(0.5, 1.5)]),
    ],
)
def test_only_a_lasting_change_that_no_rules_explain_is_a_jump(scores, moments):
    scored = [seen for seen in sightings(GAME[:5], BRIEF, scores) if seen.reading.in_game]
    jumps = score_jumps([Scored(s.start, s.board, s.reading.seen.score) for s in scored])
    assert [(before.seconds, after.seconds) for before, after in jumps] == moments
