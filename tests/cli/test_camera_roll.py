"""A folder in which most pictures are not games: --games-only, --sort, skipped files, and --score."""

import json

import pytest

import score2048
from tests.command import blank_bytes, game, game_bytes, put, put_zip, records, run


def test_games_only_leaves_the_rest_out_of_the_records_annotations_and_exit_status(tmp_path):
    put_zip(tmp_path / "a.zip", {"../../game.png": game_bytes(), "cat.png": blank_bytes()})
    done = run("a.zip", "--games-only", "--annotate", "out", "--format", "jsonl", "-j", 1, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "Left out 1 picture with no board\n")
    assert [record["path"] for record in records(done.stdout)] == ["a.zip/../../game.png"]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["game.annotated.png"]


def test_games_only_keeps_errors_and_writes_an_empty_result(tmp_path):
    put(tmp_path, "cat.png")
    assert run("cat.png", "--games-only", "-o", "out.json", cwd=tmp_path).returncode == 0
    assert json.loads((tmp_path / "out.json").read_text()) == []
    done = run("gone.png", "--games-only", "--format", "jsonl", cwd=tmp_path)
    assert (done.returncode, records(done.stdout)[0]["status"]) == (1, "error")


def test_other_pictures_fold_in_a_folder_but_not_when_named(tmp_path):
    put(tmp_path, "cat.png", "dog.png")
    assert "cat.png" not in run(".", "-j", 1, cwd=tmp_path).stdout
    assert "cat.png" in run("cat.png", "dog.png", "-j", 1, cwd=tmp_path).stdout


@pytest.mark.parametrize(("order", "expected"), [("estimate", "cba"), ("in-game", "acb"), ("date", "bac")])
def test_sorting_puts_the_best_or_newest_first_and_the_unknown_last(tmp_path, order, expected):
    games = {"a": (64, 900, "2024-01-02T12:00:00+09:00"), "b": (128, None, "2024-01-02T06:00:00Z"), "c": (256, 8, None)}
    with score2048.Collection(tmp_path / "games.db") as store:
        for name, (tile, score, date) in games.items():
            record = score2048.score_board([tile], in_game=score).to_dict()
            store.merge(score2048.Reading.from_dict(record | {"path": name, "sha256": name, "taken_at": date}))
    done = run("--collection", "games.db", "--sort", order, "--format", "jsonl", cwd=tmp_path)
    assert "".join(record["path"] for record in records(done.stdout)) == expected


def test_one_line_counts_what_was_not_read(tmp_path):
    put(tmp_path, "a.png", data=game_bytes())
    put(tmp_path, "takeout.zip", "1.mov", "2.MP4", "a.pdf", "a.jxl", ".b.png.icloud", ".notes.txt.icloud", "notes.txt")
    done = run(".", "--format", "jsonl", cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, len(records(done.stdout))) == (0, 1)
    for part in ("1 zip (name", "2 videos (add --recordings)", "1 PDF (", "1 JPEG XL", "1 iCloud placeholder ("):
        assert part in line


def test_a_claimed_score_is_judged_and_the_screen_is_mentioned_if_it_differs():
    path, reading = game()
    (record,) = records(run(path, "--score", "1,000,002", "--format", "jsonl").stdout)
    assert (record["in_game"], record["verdict"]) == (1_000_002, "impossible")
    assert f"the screen shows {reading.in_game:,}" in record["message"]
    assert (record["claimed"], record["on_screen"]["value"]) == (1_000_002, reading.in_game)


def test_the_terminal_shows_a_claimed_score_beside_the_one_on_the_screen(tmp_path):
    path, reading = game()
    shown = " ".join(run(path, "--score", "1,000,002", "--report", tmp_path / "r.html").stdout.split())
    assert f"Claimed score 1,000,002 In-game score {reading.in_game:,}" in shown
    assert "<dt>Claimed score</dt>" in (tmp_path / "r.html").read_text("utf-8")
