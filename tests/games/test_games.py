"""Which pictures are one game, and which stands for it."""

import random
import time
from collections import Counter
from datetime import datetime, timedelta

import pytest

from benchmarks.games import PLAYERS, tally
from score2048 import Position, Reading, games
from score2048._views.html.report import render_report
from score2048._views.terminal.card import Card
from score2048._views.terminal.screen import Screen
from score2048._views.terminal.table import Table
from tests.camera_rolls import PLAY, START, camera_roll, moment, picture, played, truth
from tests.observations import seeing

SMALL = ((2, 4, 2), (8, 16, 8), (64, 32, 4))


def paths(*readings):
    return [[each.path for each in game.readings] for game in games(readings)]


def summary(*readings):
    return Table(Screen()).whole(readings).split("\n\n")[-1].splitlines()


def test_the_furthest_position_stands_for_the_game_in_its_original():
    sent = moment(-1, path="sent.jpg", scale=0.6, time=None)
    (game,) = games([sent, moment(-1), moment(60), picture([], None), moment(90)])
    assert [each.path for each in game.readings] == ["60.png", "90.png", "-1.png", "sent.jpg"]
    assert (game.reading, game.finished) == (moment(-1), True)
    assert game.to_dict() == moment(-1).to_dict() | {"pictures": ["60.png", "90.png", "-1.png", "sent.jpg"]}
    assert Reading.from_dict(game.to_dict()) == game.as_reading()


@pytest.mark.parametrize(
    "loss",
    [{"score": None}, {"guesses": {(0, 0): None}}, {"guesses": {(3, 0): 4096}, "score": None}],
    ids=["its score", "a tile", "both"],
)
def test_a_copy_folds_even_if_it_has_lost_something(loss):
    assert paths(moment(90, path="sent.jpg", **loss), moment(90)) == [["90.png", "sent.jpg"]]


def test_a_copy_without_its_score_does_not_tie_two_games_together():
    others = moment(90, path="b", score=None), moment(90, path="c", score=PLAY[90].score - 4)
    assert len(games([*others, moment(90)])) == 2


def test_small_games_that_end_on_one_board_are_not_copies():
    first = picture(SMALL, 500, path="a", time=START)
    assert len(games([first, picture(SMALL, 500, path="b", time=START + timedelta(days=1))])) == 2
    assert len(games([first, picture(SMALL, 500, path="b", time=START + timedelta(days=1), scale=0.6)])) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"time": None},
        {"time": "2024-01-01"},
        {"time": START + timedelta(seconds=61)},
        {"time": START + timedelta(days=30)},
        {"time": START},
        {"colour": "#202020"},
        {"score": 4},
    ],
    ids=["undated", "only a day", "too soon", "too late", "earlier", "another app", "lower score"],
)
def test_what_keeps_two_moments_apart(change):
    assert len(games([moment(60), moment(90)])) == 1
    assert len(games([moment(60), moment(90, **change)])) == 2


@pytest.mark.parametrize("hours", [0.1, 1, 3, 8])
def test_a_game_that_is_put_down_and_taken_up_later_is_mostly_one(hours):
    def is_one(play):
        first, second = play[len(play) // 2], play[-1]
        later = START + timedelta(hours=hours, seconds=len(play) // 2)
        pictures = (
            picture(first.board, first.score, time=START),
            picture(second.board, second.score, path="b", time=later),
        )
        return len(games(pictures)) == 1

    assert sum(is_one(played(random.Random(seed))) for seed in range(24)) >= 18


@pytest.mark.parametrize("player", PLAYERS)
def test_few_joins_are_missed_or_wrong_for_each_kind_of_player(player):
    counts = tally(camera_roll(9000, 100, **PLAYERS[player]))
    assert counts["missed"] < 0.08 * counts["joins"]
    assert counts["wrong"] < 0.08 * counts["joins"]


def test_later_sittings_do_not_regroup_earlier_ones():
    roll = [each for each in camera_roll(2, 60, put_down=0.6) if each.path.endswith(".png")]
    earlier = roll[: len(roll) // 2]
    last = truth(earlier[-1])[0] - 5  # the last sitting may be cut short
    first, second = ([game for game in games(each) if truth(game.reading)[0] < last] for each in (earlier, roll))
    assert len(first) > 50
    assert first == second


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ({}, 2),
        ({"time": None}, 2),
        ({"best": 5612}, 1),
        ({"scale": 0.6}, 1),
        ({"time": START + timedelta(seconds=2)}, 1),
    ],
    ids=["later", "undated", "the same best", "a misread copy", "taken again at once"],
)
def test_two_finished_games_with_different_best_scores_are_two(change, count):
    other = {"path": "b", "best": 5660, "time": START + timedelta(minutes=70)} | change
    assert len(games([moment(-1, best=5612, time=START), moment(-1, **other)])) == count


@pytest.mark.parametrize("loss", [{}, {"score": None}, {"guesses": {(0, 0): 2}}], ids=["whole", "no score", "a doubt"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_original_stands_for_a_game_and_not_a_smaller_copy_whose_score_is_misread(loss, order):
    misread = moment(-1, path="sent.jpg", scale=0.6, score=PLAY[-1].score + 7000)
    assert paths(*[misread, moment(-1, **loss)][::order]) == [["-1.png", "sent.jpg"]]


def test_a_short_game_that_ends_on_the_board_of_last_weeks_is_another_game():
    later = START + timedelta(days=7)
    assert len(games([moment(-1), moment(-1, path="b", time=later)])) == 2
    assert len(games([moment(-1), moment(-1, path="b", time=later, scale=0.6)])) == 1


@pytest.mark.parametrize(("pace", "count"), [(0.5, 2), (2, 1)])
def test_the_sittings_pace_tells_whether_there_was_time_for_a_new_game(pace, count):
    shots = [moment(move, time=START + timedelta(seconds=pace * move)) for move in (20, 40, 60)]
    assert len(games([*shots, moment(90, time=START + timedelta(seconds=pace * 60 + 65))])) == count


def test_a_finished_position_is_never_folded_under_another():
    end = PLAY[-1]
    board = [[2 * tile if tile == end.top_tile else tile for tile in row] for row in end.board]
    later = picture(board, None, path="later", time=START + timedelta(seconds=len(PLAY) + 100))
    assert paths(moment(-1), later) == [["-1.png"], ["later"]]
    assert paths(moment(-2), later) == [["-2.png", "later"]]


def test_finished_is_known_only_for_a_trusted_board():
    readings = moment(-1), moment(-2), moment(-1, guesses={(0, 0): 2}), picture([], None)
    assert [each.to_dict()["finished"] for each in readings] == [True, False, None, None]


def test_a_correction_does_not_split_a_game_and_holds_for_its_copies():
    (game,) = games([moment(90), moment(90, path="sent.jpg", scale=0.6).corrected(tiles={(3, 0): 4096}, in_game=8)])
    assert [(each.path, each.board[3][0], each.in_game) for each in game.readings] == [
        ("90.png", 4096, 8),
        ("sent.jpg", 4096, 8),
    ]


def test_camera_rolls_are_grouped_alike_in_any_order_and_hide_no_final_score():
    roll = camera_roll(1, 25)
    counts = tally(roll)
    assert counts["joins"] + counts["copies"] > 50
    assert counts["hidden finished"] == 0
    assert counts["wrong"] < (counts["joins"] + counts["copies"]) / 25
    assert counts["missed"] < counts["joins"] / 5
    shuffled = random.Random(0).sample(roll, len(roll))
    assert Counter(map(frozenset, paths(*shuffled))) == Counter(map(frozenset, paths(*roll)))


def test_a_recording_that_ends_on_a_new_game_gives_both():
    fresh = played(random.Random(2))[0]
    timeline = tuple(Position(float(at), 1, PLAY[at - 2].board, None, PLAY[at - 2].score) for at in (0, 1))
    for end in ((), (Position(2.0, 2, fresh.board, None, 0),)):  # the new board may not have settled
        recording = seeing(picture(fresh.board, 0, path="a.mp4"), timeline=timeline + end, seconds=2.0)
        found = [(game.reading.board, game.finished) for game in games([recording])]
        assert found == [(PLAY[-1].board, True), (fresh.board, False)]
        result = f"{moment(-1).estimate:,}"
        assert f"Game 1: estimate {result}" in Card(Screen()).add(recording)
        assert f"Best game: estimate {result} in a.mp4" in summary(recording)
        assert f"Estimate {result}" in render_report([recording])


def test_the_summary_keeps_sizes_apart_and_names_an_uncertain_rival():
    rival = picture([[4096, 2, 0, 0], *[[0] * 4] * 3], None, path="blurred.png", guesses={(0, 1): 2})
    assert summary(moment(60), moment(90), rival, picture(SMALL, None, path="small.png")) == [
        "4 images: 3 games, 1 earlier moment",
        "Scores: 1 fits, 1 not compared, 1 uncertain",
        "4x4 board: 2 games",
        f"  Best game: estimate {moment(90).estimate:,} in 90.png (in play)",
        "  Uncertain, and may beat the best: blurred.png",
        "3x3 board: 1 game",
        f"  Best game: estimate {picture(SMALL, None).estimate:,} in small.png",
    ]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_a_date_in_utc_is_shown_and_compared_in_local_time(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        exported = moment(90, time="2024-01-01T23:00:30+00:00")
        shown = Card(Screen()).add(exported), render_report([exported])
        found = games([moment(60, time=datetime(2024, 1, 2, 8)), exported])
    time.tzset()
    assert "Taken 2024-01-02 08:00" in shown[0]
    assert "2 Jan 2024" in shown[1]
    assert len(found) == 1
