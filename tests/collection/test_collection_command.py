"""--collection, also among other processes, kills and a full disk."""

import json
import os
import shutil

import pytest

from score2048 import Collection
from tests.command import PATIENCE, game, game_bytes, put, records, run, running

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def put_games(folder, count):
    """Bytes after the end of a PNG make it another file with the same picture."""
    for number in range(count):
        put(folder, f"shots/{number}.png", data=game_bytes() + b"%d" % number)


def stored(folder):
    with Collection(folder / "games.db") as games:
        return [reading.path for reading in games]


def test_games_are_listed_in_every_way_after_the_pictures_are_gone(tmp_path):
    put_games(tmp_path, 2)
    put(tmp_path, "shots/private.png")
    first = run("shots", "--collection", "games.db", "--games-only", "--format", "jsonl", "-j", 1, cwd=tmp_path)
    shutil.rmtree(tmp_path / "shots")
    listed = run("--collection", "games.db", "--format", "jsonl", "--sort", "date", "--report", "r.html", cwd=tmp_path)
    assert (listed.returncode, listed.stdout) == (0, first.stdout)
    assert "data:image/webp" in (tmp_path / "r.html").read_text("utf-8")
    assert "2 images: 1 game, 1 copy" in run("--collection", "games.db", cwd=tmp_path).stdout


def test_a_remembered_picture_is_annotated_and_a_claim_is_not_remembered(tmp_path):
    put(tmp_path, "a.png", data=game_bytes())
    run("a.png", "--collection", "games.db", "--score", 4, cwd=tmp_path)
    done = run("a.png", "--collection", "games.db", "--annotate", "out", "--format", "jsonl", cwd=tmp_path)
    assert records(done.stdout)[0]["in_game"] == game()[1].in_game
    assert (tmp_path / "out/a.annotated.png").exists()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--collection missing.db", "there is no missing.db"),
        ("--collection a.png", "not a score2048 collection"),
        ("a.png --collection games.db -o games.db", "also an input or another output"),
        ("a.png --collection nowhere/games.db", "cannot use the collection"),
    ],
)
def test_wrong_usage_changes_nothing(tmp_path, arguments, reason):
    picture = put(tmp_path, "a.png")
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [picture])
    assert reason in done.stderr


def test_two_processes_at_once_and_one_of_them_watching(tmp_path):
    put_games(tmp_path, 6)
    options = ("--collection", "games.db", "--format", "jsonl", "--jobs", 1)
    with running("shots", "--watch", *options, cwd=tmp_path) as watcher:
        assert run("shots", *options, cwd=tmp_path).returncode == 0
        put(tmp_path, "shots/later.png", data=game_bytes())
        assert [json.loads(watcher.stdout.readline())["status"] for _ in range(7)] == ["ok"] * 7
    assert len(stored(tmp_path)) == 7


@posix_only
def test_a_kill_loses_nothing_that_was_reported_and_leaves_no_worker(tmp_path):
    put_games(tmp_path, 60)
    with running("shots", "--collection", "games.db", "--format", "jsonl", "--jobs", 2, cwd=tmp_path) as process:
        reported = [json.loads(process.stdout.readline())["path"] for _ in range(3)]
        process.kill()
        process.communicate(timeout=PATIENCE)  # this also waits for the workers, which share the pipes
    assert stored(tmp_path)[:3] == reported
    assert len(stored(tmp_path)) < 60


@posix_only
def test_a_full_disk_ends_the_run_with_one_line_and_keeps_what_was_reported(tmp_path):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    put_games(tmp_path, 30)
    arguments = ("shots", "--collection", "games.db", "--format", "json", "--jobs", 1)
    with running(*arguments, cwd=tmp_path, preexec_fn=limit_file_size) as process:
        output, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, len(errors.splitlines())) == (1, 1)
    assert b"cannot use the collection" in errors
    assert 0 < len(stored(tmp_path)) < 30
    assert stored(tmp_path) == [record["path"] for record in json.loads(output)]
