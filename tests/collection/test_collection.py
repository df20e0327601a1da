"""What a collection remembers, and what it refuses."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import score2048
from score2048 import Collection, Score2048Error, _pipeline
from score2048._collection.store import FORMAT_VERSION, Store
from tests.command import blank_bytes, game, game_bytes, put, put_zip

SAMPLE = Path(__file__).with_name("format-1.db")


@pytest.fixture
def games(tmp_path):
    with Collection(tmp_path / "games.db") as games:
        yield games


@pytest.fixture
def reads(monkeypatch):
    """The path of every picture that goes through the pipeline in this process."""
    paths, read_picture = [], _pipeline.read_picture

    def recorded(picture, **options):
        paths.append(options["path"])
        return read_picture(picture, **options)

    game()
    monkeypatch.setattr(_pipeline, "read_picture", recorded)
    return paths


def new_model(monkeypatch):
    monkeypatch.setattr("score2048._collection.store.MODEL_NAME", "a newer one")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)


def test_adding_gives_what_read_all_gives_and_so_does_adding_again(tmp_path, games):
    put(tmp_path, "shots/a.png", "shots/copy.png", data=game_bytes())
    put(tmp_path, "shots/Screenshot_20240102-030405.png")
    put(tmp_path, "shots/empty.png", data=b"")
    expected = list(score2048.read_all(tmp_path / "shots", jobs=1))
    assert games.add(tmp_path / "shots", jobs=2) == expected
    assert games.add(tmp_path / "shots", jobs=2) == expected
    assert list(games) == expected[:1]


def test_an_unchanged_file_is_not_even_opened(tmp_path, games, monkeypatch):
    sources = [put(tmp_path, "a.png", data=game_bytes()), put_zip(tmp_path / "a.zip", {"b.png": blank_bytes()})]
    first = games.add(sources, jobs=1)
    monkeypatch.delattr("score2048._media.finding.Input.fetch")
    assert games.add(sources, jobs=1) == first


def test_a_moved_picture_is_known_by_its_content_and_a_changed_one_is_read(tmp_path, games, reads):
    old = put(tmp_path, "Screenshot_20240102-030405.png", data=game_bytes())
    games.add(old)
    new = old.rename(tmp_path / "best.png")
    games.add(new)
    assert [(each.path, each.taken_at) for each in games] == [(str(new), "2024-01-02T03:04:05")]
    new.write_bytes(blank_bytes())
    assert games.add(new)[0].status == "no_board"
    assert reads == [str(old), str(new)]


def test_pictures_in_memory_are_remembered(games, reads):
    with Image.open(game()[0]) as image:
        first = games.add([game_bytes(), image], jobs=1)
        assert games.add([game_bytes(), image], jobs=1) == first
    assert (len(reads), list(games)) == (2, first)


def test_corrections_add_up_and_outlive_a_new_model(tmp_path, games, reads, monkeypatch):
    path = put(tmp_path, "a.png", data=game_bytes())
    (reading,) = games.add(path)
    games.correct(reading.sha256, tiles={(0, 0): 4096})
    corrected = games.correct(reading.sha256, in_game=50_000)
    assert corrected == reading.corrected(tiles={(0, 0): 4096}, in_game=50_000)
    assert games.add(path) == [corrected]
    new_model(monkeypatch)
    assert games.add(path) == games.add(path) == list(games) == [corrected]
    assert len(reads) == 2


def test_a_corrected_game_stays_if_a_new_model_finds_no_board(games, monkeypatch):
    (reading,) = games.add(game_bytes())
    corrected = games.correct(reading.sha256, in_game=50_000)
    no_board = replace(score2048.read(blank_bytes()), sha256=reading.sha256)
    new_model(monkeypatch)
    monkeypatch.setattr(_pipeline, "read_picture", lambda *_, **__: no_board)
    assert games.add(game_bytes()) == [corrected]


def test_a_correction_that_cannot_be_changes_nothing(games):
    (reading,) = games.add(game_bytes())
    with pytest.raises(score2048.BoardError):
        games.correct(reading.sha256, tiles={(0, 0): 3})
    with pytest.raises(Score2048Error, match="no picture"):
        games.correct("0" * 64, in_game=4)
    assert list(games) == [reading]


def test_another_chance_of_a_4_only_rescores(tmp_path, games, reads):
    games.add(game_bytes())
    with Collection(tmp_path / "games.db", four_chance=0.5) as other:
        results = [list(other), other.add(game_bytes()), games.add(game_bytes(), four_chance=0.5)]
    assert len(reads) == 1
    assert results == [[score2048.read(game_bytes(), four_chance=0.5)]] * 3


def test_only_the_digest_of_another_picture_is_kept(tmp_path, games):
    (reading,) = games.add(put(tmp_path, "private_20240102.png"))
    stored = (tmp_path / "games.db").read_bytes()
    assert reading.sha256.encode() in stored
    assert [word for word in (b"private", b"2024-01-02", b"WEBP") if word in stored] == []


def test_a_removed_game_is_not_added_again_until_it_is_kept(tmp_path, games):
    (reading,) = games.add(game_bytes())
    with Store(tmp_path / "games.db") as store:
        store.remove(reading.sha256)
        games.add(game_bytes())
        assert list(games) == []
        store.keep(reading)
        assert list(games) == [reading]
        assert store.preview(reading.sha256)[8:12] == b"WEBP"


def test_the_first_format_still_opens(tmp_path):
    expected = json.loads(SAMPLE.with_suffix(".json").read_text("utf-8"))
    with Store(shutil.copy(SAMPLE, tmp_path)) as store:
        found = [reading.to_dict() for reading in store.games()]
        assert [{key: record[key] for key in old} for record, old in zip(found, expected, strict=True)] == expected
        assert all(store.preview(record["sha256"])[8:12] == b"WEBP" for record in found)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: path.write_bytes(blank_bytes()), "not a score2048 collection"),
        (lambda path: path.write_bytes(b"\n"), "not a score2048 collection"),
        (lambda path: execute(path, "CREATE TABLE notes (text)"), "not a score2048 collection"),
        (lambda path: execute(shutil.copy(SAMPLE, path), f"PRAGMA user_version = {FORMAT_VERSION + 1}"), "newer"),
    ],
    ids=["picture", "one byte", "another database", "newer"],
)
def test_another_file_is_refused_untouched(tmp_path, make, reason):
    path = tmp_path / "games.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(Score2048Error, match=reason):
        Collection(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]
