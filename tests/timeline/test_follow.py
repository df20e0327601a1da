"""Live frames."""

import random
import re
import tracemalloc
from functools import cache
from itertools import count, islice

import numpy as np
import pytest

import score2048
from tests import simulator
from tests.recordings import LOG, frames_of_original, logged, settled
from tests.screenshots import BOARD, FIXTURES, draw_board, page

MANUAL = FIXTURES.parent / "docs" / "recordings.md"


def boards(positions):
    return [[list(row) for row in position.board] for position in positions]


def held(pictures, seconds=1, rate=10):
    frames = (picture for picture in pictures for _ in range(seconds * rate))
    return ((index / rate, picture) for index, picture in enumerate(frames))


def test_the_original_game_gives_the_positions_of_its_log_each_before_the_next_move():
    times = []
    frames = (times.append(now) or (now, pixels) for now, pixels in frames_of_original())
    arrivals = [(position, times[-1]) for position in score2048.follow(frames)]
    assert boards(position for position, _ in arrivals) == [line["board"] for line in LOG]
    for line, (position, arrival) in list(zip(LOG, arrivals, strict=True))[1:]:
        assert line["time"] < position.seconds < arrival < line["time"] + 0.6
        assert position.in_game in (line["score"], None)


@pytest.mark.parametrize(("step", "first"), [(4, 1), (17, 2)])
def test_a_slow_grabber_that_catches_tiles_in_mid_move_gives_only_real_positions(step, first):
    seen = boards(score2048.follow(islice(frames_of_original(), first, 252, step)))
    assert len(seen) >= 8
    assert seen == [line["board"] for line in LOG if line["board"] in seen]


def test_a_bot_that_waits_for_each_position_is_never_left_waiting():
    moves = 0

    def screen():
        for index in range(100):
            yield index / 30, settled(moves)

    seen = []
    for position in islice(score2048.follow(screen()), 3):
        seen.append(position)
        moves += 1
    assert boards(seen) == logged(0, 1, 2)
    assert [position.in_game for position in seen] == [line["score"] for line in LOG[:3]]
    assert seen[2].seconds - seen[1].seconds < 0.25


@pytest.mark.parametrize("alpha", [0, 255])
@pytest.mark.parametrize("channels", [slice(None), slice(3)])
def test_a_grabber_may_give_four_channels_and_reuse_its_buffer(alpha, channels):
    buffer = np.full((840, 540, 4), alpha, np.uint8)

    def screen():
        for move in range(3):
            buffer[:, :, :3] = settled(move)
            yield move / 2, buffer[:, :, channels]

    assert boards(score2048.follow(screen())) == logged(0, 1, 2)
    assert score2048.read(buffer).to_dict()["board"] == LOG[2]["board"]


def test_a_new_game_that_is_first_seen_a_few_moves_in_is_given():
    pictures = [draw_board(page(), rows) for rows in (BOARD, [[0] * 4, [0] * 4, [2, 2, 0, 4], [16, 4, 0, 0]])]
    assert [position.game for position in score2048.follow(held(pictures))] == [1, 2]


def test_a_position_after_several_undos_is_given():
    given = list(score2048.follow(held([settled(4), settled(0)])))
    assert (boards(given), given[-1].game) == (logged(4, 0), 1)


@pytest.mark.parametrize(("repeat_after", "times"), [(None, 1), (2, 3)])
def test_a_position_that_stays_is_repeated_only_on_request(repeat_after, times):
    assert boards(score2048.follow(held([settled(0)], 6), repeat_after=repeat_after)) == logged(0) * times


def test_the_time_that_a_bot_takes_to_think_is_no_reason_to_repeat():
    times = [0, 0.4, 0.8, 10, 10.1, 10.2, 10.4, 10.6]  # its key press shows a little after it has thought
    frames = [(now, settled(int(now > 10.1))) for now in times]
    assert boards(score2048.follow(frames, repeat_after=2)) == logged(0, 1)


def test_the_manual_s_bot_plays_to_the_end_although_key_presses_are_lost(monkeypatch):
    rng, clock, presses = random.Random(3), count(0, 0.1), count()
    position = simulator.Position(((2, 4, 8), (16, 32, 0), (2, 0, 0)))

    def grab():
        assert next(clock) < 200, "the bot hangs"
        return screen(position.board)

    def press(direction):
        nonlocal position
        assert simulator.slide(position.board, direction)[0] != position.board
        if next(presses) % 5:
            position = simulator.move(position, direction, rng)

    screen = cache(lambda board: np.asarray(draw_board(page(400, 400), board, 50, 50, 300)))
    code = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    exec(code, {"grab": grab, "press": press, "choose": lambda options: rng.choice(list(options))})
    assert position.moves > 5
    assert simulator.best_move(position.board) is None


def test_frames_may_change_their_size():
    assert boards(score2048.follow(held([settled(0), settled(1).resize((360, 560)), settled(2)]))) == logged(0, 1, 2)


def test_one_frame_is_a_screenshot_and_none_is_nothing():
    assert boards(score2048.follow([(5, settled(0))])) == logged(0)
    assert list(score2048.follow([])) == []


def test_bad_frames_get_a_reason():
    with pytest.raises(score2048.ImageError, match="a PIL image or an RGB or RGBA array, not NoneType"):
        list(score2048.follow([(0, None)]))
    with pytest.raises(score2048.ImageError, match=r"not \(8, 8\)"):
        list(score2048.follow([(0, np.zeros((8, 8), np.uint8))]))
    with pytest.raises(ValueError, match="in order of time, but 0 came after 1"):
        list(score2048.follow([(1, settled(0)), (0, settled(0))]))


def test_memory_does_not_grow_with_the_number_of_positions():
    pictures = [np.asarray(settled(move % 2)) for move in range(12)]
    tracemalloc.start()
    try:
        sizes = [tracemalloc.get_traced_memory()[0] for _ in score2048.follow(held(pictures, rate=2))]
    finally:
        tracemalloc.stop()
    assert len(sizes) == 12
    assert sizes[10] - sizes[2] < pictures[0].nbytes
