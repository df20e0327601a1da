"""The speed benchmark charges time to the right stage, and its peer really reads a board."""

import json
from itertools import count

import pytest

from benchmarks import speed, speed_library, speed_peers


def test_each_stage_is_charged_its_own_time(monkeypatch):
    ticks = count()
    monkeypatch.setattr(speed_library, "perf_counter", lambda: next(ticks))
    spent = speed_library.time_by_stage(speed.FIXTURES / "original-512.png")
    assert spent == dict.fromkeys(speed_library.STAGES, 1000) | {"the rest": 6000}


@pytest.mark.tesseract
def test_the_tesseract_recipe_reads_most_of_a_plain_board():
    labels = map(json.loads, (speed.FIXTURES / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    label = next(label for label in labels if label["file"] == "original-512.png")
    texts = speed_peers.tesseract_per_cell()(speed_library.decode(speed.FIXTURES / label["file"]))
    expected = [str(tile or "") for row in label["board"] for tile in row]
    assert sum(map(str.__eq__, texts, expected)) >= 12
