"""A player's progress, the news in a collection, and which uncertain boards may beat the best."""

import random
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from benchmarks.trend import share_called
from score2048 import Collection, games, likely, statistics
from score2048._games.news import news_in
from score2048._games.ranking import rankings
from score2048._games.trend import trend_of
from score2048._views.html.report import render_report
from score2048._views.terminal.screen import Screen
from score2048._views.terminal.table import Table
from tests.camera_rolls import PLAY, START, camera_roll, moment, picture


def ended(top, day=None, *, score=None, variant=0, **options):
    """A finished game. Each of 16 variants has another last row."""
    last_row = [tile * 4 ** (variant >> place & 1) for place, tile in enumerate((8, 16, 8, 16))]
    board = [[top, 4, 2, 4], [4, 2, 4, 2], [2, 4, 2, 4], last_row]
    time = None if day is None else START + timedelta(days=day)
    return picture(board, score, time=time, **{"path": f"{top}-{variant}.png"} | options)


def improving():
    return [ended(256 if day < 6 else 1024, day, variant=day) for day in range(12)]


def daily(scores):
    return [(START + timedelta(days=day), score) for day, score in enumerate(scores)]


def test_the_median_and_the_shares_are_of_finished_games_of_one_size():
    small = picture(((2, 4, 2), (8, 16, 8), (64, 32, 4)), None, path="small.png")
    finished = [ended(256), ended(512), ended(1024), ended(1024, variant=1), ended(128)]
    found = games([*finished, small, moment(60), ended(4096, variant=15, guesses={(0, 0): 4096})])
    figures = statistics(found)
    assert (figures.finished, figures.in_play, figures.uncertain) == (5, 1, 1)
    assert figures.median == finished[1].likely.score
    assert [figures.reached[tile] for tile in (128, 256, 512, 1024, 2048)] == [1, 0.8, 0.6, 0.4, 0]
    assert max(figures.first_reached) == 1024
    assert statistics(iter(found), size=(3, 3)).median == small.likely.score


def test_no_games_give_no_figures():
    figures = statistics([])
    assert (figures.finished, figures.median, figures.trend) == (0, None, None)
    assert figures.reached == figures.first_reached == {}


@pytest.mark.parametrize(("factor", "is_used"), [(1, True), (0.5, False), (7, False)], ids=["fits", "half", "mismatch"])
def test_the_in_game_score_counts_only_if_it_fits_the_standard_rules(factor, is_used):
    end = PLAY[-1]
    expected = end.score if is_used else likely(end.board).score
    assert statistics(games([moment(-1, score=int(end.score * factor))])).median == expected


def test_a_tile_is_first_reached_in_any_dated_picture_of_it_or_a_larger_one():
    in_play = picture([[1024, 0, 0, 0], *[[0] * 4] * 3], None, time=START + timedelta(days=5))
    doubtful = ended(2048, 0, guesses={(0, 0): 2048})
    first = statistics(games([ended(1024, 9), in_play, ended(256, 2), ended(4096), doubtful])).first_reached
    assert [first[tile] for tile in (256, 512, 1024, 2048)] == [date(2024, 1, 3), *[date(2024, 1, 6)] * 2, None]


def test_no_guess_about_joins_changes_the_figures():
    roll = [each for each in camera_roll(3, 12) if each.path.endswith(".png")]
    joined, apart = statistics(games(roll)), statistics(games(replace(each, apart=each.path) for each in roll))
    assert joined.trend and joined.in_play < apart.in_play
    assert replace(joined, in_play=0) == replace(apart, in_play=0)


def test_corrections_and_removals_count():
    with Collection() as collection:
        for reading in (ended(256), ended(512), ended(8192, variant=15, guesses={(0, 0): 8192})):
            collection.merge(reading)
        collection.remove("256-0.png")
        collection.correct("8192-15.png", tiles={(0, 0): 1024})
        figures = statistics(collection.games())
    assert (figures.finished, figures.reached[512], figures.reached[1024]) == (2, 1, 0.5)


@pytest.mark.parametrize(
    ("scores", "change"),
    [
        (range(10), "better"),
        (range(10, 0, -1), "worse"),
        ([5] * 10, None),
        ([1, 3, 5, 7, 9, 2, 4, 6, 8, 10**6], None),
    ],
)
def test_a_change_is_called_only_if_it_is_more_than_chance(scores, change):
    assert trend_of(daily(scores)).change == change


def test_the_p_value_is_that_of_the_mann_whitney_test():
    assert trend_of(daily(range(10))).p_value == pytest.approx(0.00902, abs=1e-5)  # U = 0, so z = 12.5 / √(275 / 12)


def test_the_latest_games_are_half_of_them_and_at_most_50():
    assert trend_of(daily(range(9))) is None
    assert [trend_of(daily(range(count))).latest for count in (11, 40, 300)] == [5, 20, 50]


def test_games_of_one_date_have_no_order():
    assert trend_of([(datetime(2024, 1, 1), score) for score in range(20)]) is None
    two_days = [(datetime(2024, 1, 1 + (place > 13)), place) for place in range(20)]
    assert trend_of(two_days).latest == 6


@pytest.mark.parametrize(
    ("habits", "lowest", "highest"), [({}, 0.02, 0.07), ({"form": 0.4}, 0.02, 0.09), ({"gain": 2}, 0.9, 1)]
)
def test_false_alarms_are_rare_and_a_real_gain_is_found(habits, lowest, highest):
    rng = random.Random(0)
    pool = [rng.lognormvariate(8, 0.5) for _ in range(500)]
    assert lowest <= share_called(rng, pool, 60, 400, **habits) <= highest


def test_the_terminal_and_the_report_give_the_same_progress():
    readings = [*improving(), moment(60, time=None)]
    figures = statistics(games(readings))
    table, report = (" ".join(text.split()) for text in (Table(Screen()).whole(readings), render_report(readings)))
    for text in (table, report):
        assert f"{figures.median:,.0f}" in text and "12 finished games, not counting 1 in play" in text
        assert "Getting better" in text and f"{figures.trend.latest_median:,.0f}, up from" in text
    assert f"1024 50% {'█' * 13} 2024-01-07" in table
    assert "first 7 Jan 2024" in report and 'class="trend-line" d="M0.0 ' in report


def test_undated_games_get_a_median_and_a_word_on_what_is_missing():
    report = render_report([replace(each, taken_at=None) for each in improving()])
    for words in ("From 12 finished games.", "It takes 10 finished games with a date", "There is no chart, because"):
        assert words in report


def test_a_few_finished_games_get_their_median_in_the_report():
    assert "From 2 finished games." in render_report(improving()[:2])
    assert "Median score" not in render_report(improving()[:1])


def test_news_is_new_games_and_records_but_not_copies():
    old = [ended(512, 0), moment(60)]
    known = {each.sha256 for each in old}
    quiet = news_in(games([*old, ended(512, 0, path="copy.png"), moment(70), ended(256, 3)]), known)
    assert (quiet.games, quiet.continued, quiet.bests, quiet.tiles) == (1, 1, [], [])
    loud = news_in(games([*old, ended(1024, 3), ended(4096, 4, guesses={(0, 0): 4096})]), known)
    records = [(each.reading.path, each.before) for each in (*loud.bests, *loud.tiles)]
    assert records == [("1024-0.png", old[0].estimate), ("1024-0.png", 512)]


@pytest.mark.parametrize(
    ("top", "guesses", "score", "may_beat"),
    [
        (64, {(0, 1): None}, None, False),
        (512, {(0, 1): None}, None, True),
        (2048, {(0, 0): 2048}, None, True),
        (256, {(0, 0): 8192}, 1_900, False),
        (2048, {(0, 0): None}, 20_300, True),
        (512, {(0, 1): None}, 4_700, False),
        (2048, {(0, 1): 4}, "half", True),
    ],
)
def test_only_a_board_that_could_beat_the_best_is_said_to(top, guesses, score, may_beat):
    best = ended(1024, variant=15, score=int(ended(1024, variant=15).likely.score) // 4 * 2)
    score = int(ended(top).likely.score) // 4 * 2 if score == "half" else score
    (ranking,) = rankings(games([best, ended(top, score=score, guesses=guesses)]))
    assert (best.rules, bool(ranking.rivals)) == ("half-points", may_beat)
