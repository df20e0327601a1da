"""The labels agree with the folder and with the rules of the game. No picture is read here."""

import json

import pytest

from score2048 import score_board
from tests.screenshots import FIXTURES

LABELS = [json.loads(line) for line in (FIXTURES / "labels.jsonl").read_text("utf-8").splitlines()]
PLAYED = [label for label in LABELS if "played" in label["tags"] and label["board"] and label["score"] is not None]


def test_every_image_has_one_label_with_its_credit():
    images = [path for path in FIXTURES.glob("[!.]*.*") if path.suffix not in (".md", ".jsonl", ".py", ".csv")]
    assert sorted(label["file"] for label in LABELS) == sorted(path.name for path in images)
    assert all(label["source"] and label["licence"] for label in LABELS)
    assert sum(path.stat().st_size for path in images) < 10_000_000


@pytest.mark.parametrize("label", PLAYED, ids=lambda label: label["file"])
def test_real_games_score_as_the_formulas_say(label):
    reading = score_board(label["board"], in_game=label["score"])
    assert reading.estimate == label["estimate"]
    assert (reading.verdict == "impossible") == ("wrong-score" in label["tags"])
    if label["source"].startswith("GNOME"):
        assert reading.in_game == reading.ceiling
