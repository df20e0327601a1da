"""The choice of positions, on boards that are typed rather than read."""

from dataclasses import replace

import pytest

from score2048 import score_board
from score2048._timeline.moves import is_one_move
from score2048._timeline.positions import Sighting, course_of
from score2048._timeline.score_jumps import score_jumps
from tests.recordings import LOG

BRIEF, HELD = 0.15, 0.5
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
    return [Sighting.of(reading, at / 2, at / 2 + rest, at / 2) for at, reading in enumerate(readings)]


def course(boards, rest=BRIEF):
    return course_of(sightings(boards, rest), length=len(boards))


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
    assert course([GAME[0], passing], HELD).is_last_settled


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


def test_a_board_seen_twice_is_one_position_with_its_later_score():
    seen = sightings([GAME[0], GAME[0], GAME[0], GAME[1]], BRIEF, [10, 20, None, 30])
    assert [(position.seconds, position.in_game) for position in course_of(seen, 2).positions] == [(0, 20), (1.5, 30)]


def test_a_board_that_never_rests_needs_a_neighbour_one_move_away():
    assert boards_of(course([GAME[0], GAME[1], GAME[5], GAME[9]], rest=0.03)) == GAME[:2]


def test_a_doubtful_board_that_is_held_at_the_end_is_reported_instead_of_an_earlier_one():
    *earlier, last = sightings([*GAME[:2], GAME[6]], HELD)
    ending = course_of([*earlier, replace(last, is_ok=False)], 2)
    assert (boards_of(ending), ending.is_last_settled, ending.last.seconds) == (GAME[:2], False, 1)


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
    jumps = score_jumps(sightings(GAME[:5], BRIEF, scores))
    assert [(before.seconds, after.seconds) for before, after in jumps] == moments
