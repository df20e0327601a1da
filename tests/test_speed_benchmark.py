"""The speed benchmark charges time to the right stage, and its peer really reads a board."""

import json

import pytest

from benchmarks import speed, speed_library, speed_peers


def test_a_lazy_stage_is_charged_its_own_time_and_its_consumer_is_not(monkeypatch):
    now = [0]
    monkeypatch.setattr(speed_library, "perf_counter", lambda: now[0])

    def locate():
        for grid in "abc":
            now[0] += 1
            yield grid

    def read_board(grids):
        now[0] += 10
        return next(grids) + next(grids)

    clock = speed_library.StageClock()
    assert clock.timed("read_board", read_board)(clock.timed_lazily("locate", locate)()) == "ab"
    assert clock.milliseconds == {"locate": 2000, "read_board": 10_000}


@pytest.mark.tesseract
def test_the_tesseract_recipe_reads_most_of_a_plain_board():
    labels = map(json.loads, (speed.FIXTURES / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    label = next(label for label in labels if label["file"] == "original-512.png")
    texts = speed_peers.tesseract_per_cell()(speed_library.decode(speed.FIXTURES / label["file"]))
    expected = [str(tile or "") for row in label["board"] for tile in row]
    assert sum(map(str.__eq__, texts, expected)) >= 12
