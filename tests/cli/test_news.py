"""--top, and a second run with --collection."""

import pytest

from score2048 import Collection
from tests.command import game, game_bytes, put, records, run
from tests.games.test_statistics import ended


def collect(folder, *readings):
    with Collection(folder / "games.db") as collection:
        for reading in readings:
            collection.merge(reading)


def test_top_gives_the_best_games_that_can_be_trusted(tmp_path):
    doubtful, raised = ended(8192, variant=15, guesses={(0, 0): 8192}), ended(4096, score=900_000)
    collect(tmp_path, ended(256, 1), doubtful, ended(1024, 2), ended(1024, 2, path="copy.png"), raised, ended(512, 3))
    best = run("--collection", "games.db", "--top", 2, "--format", "jsonl", cwd=tmp_path)
    assert [record["pictures"] for record in records(best.stdout)] == [["1024-0.png", "copy.png"], ["512-0.png"]]
    assert "Not ranked: 2 games" in best.stderr
    newest = run("--collection", "games.db", "--top", 2, "--sort", "date", cwd=tmp_path)
    assert [line.split()[0] for line in newest.stdout.splitlines()[1:3]] == ["512-0.png", "1024-0.png"]


@pytest.mark.parametrize("options", ["--top 0", "--top 3 --watch"])
def test_top_is_refused_where_it_makes_no_sense(tmp_path, options):
    assert run(".", *options.split(), cwd=tmp_path).returncode == 2


def test_a_second_run_lists_only_what_is_new_and_ends_with_the_news(tmp_path):
    def table(*options):
        return run("shots", "--collection", "games.db", "-j", 1, *options, cwd=tmp_path).stdout

    reading = game()[1]
    rows, columns = len(reading.board), len(reading.board[0])
    collect(tmp_path, ended(2, 0).corrected(board=[[2] * columns] * rows))
    put(tmp_path, "shots/new.png", data=game_bytes())
    put(tmp_path, "shots/broken.png", data=b"not a picture")
    first = table()
    assert "The whole collection: 2 games" in first
    assert first.splitlines()[-3] == "1 new game"
    assert first.splitlines()[-2].startswith(f"New best: estimate {reading.estimate:,} in shots/new.png (was ")
    assert first.splitlines()[-1] == f"New tile: {reading.top_tile} in shots/new.png (was 2)"

    second = table()
    assert [line.split()[0] for line in second.splitlines() if line.startswith("shots")] == ["shots/broken.png"]
    assert "Not listed: 1 already in the collection" in second and second.endswith("\nNo new games\n")
    assert "\nshots/new.png" in table("--top", 1)
    assert len(records(table("--format", "jsonl"))) == 2
    table("-o", "games.txt")
    assert "\nshots/new.png" in (tmp_path / "games.txt").read_text("utf-8")
