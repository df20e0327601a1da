"""Each sample was written from the fixtures by the release or format in its name, as was its listing, the .json."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from score2048 import Collection, Position, Score2048Error
from score2048._collection.store import Store
from tests.camera_rolls import PLAY, moment
from tests.observations import seeing

HERE = Path(__file__).parent
LATEST_OLD = HERE / "release-1.4.0.db"


def rows(path, query="SELECT * FROM pictures"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def assert_whole(path, sample):
    expected = json.loads(sample.with_suffix(".json").read_text("utf-8"))  # the removed game is last, or left out
    with Collection(path) as games:
        found = [each.to_dict() for each in (*games, *games.removed())]
        assert len(list(games.removed())) == 1
    for record, old in zip(found[: len(expected)], expected, strict=True):
        assert {key: record[key] for key in old} == old


@pytest.mark.parametrize("name", ["format-1", "release-1.3.0", "release-1.4.0", "format-2"])
def test_a_sample_opens_whole_and_again(tmp_path, name):
    path = Path(shutil.copy(sample := HERE / f"{name}.db", tmp_path))
    assert_whole(path, sample)
    current = path.read_bytes()
    assert_whole(path, sample)
    assert path.read_bytes() == current


@pytest.mark.parametrize("name", ["format-1", "release-1.3.0", "release-1.4.0"])
def test_the_migration_keeps_previews_and_stamps_and_leaves_nothing_to_undo(tmp_path, name):
    path = shutil.copy(HERE / f"{name}.db", tmp_path)
    previews = dict(rows(path, "SELECT sha256, preview FROM pictures WHERE record IS NOT NULL"))
    stamps = rows(path, "SELECT * FROM files")
    with Collection(path) as games:
        assert {sha256: games.with_preview(games.get(sha256)).preview for sha256 in previews} == previews
        assert not games.undo()
    assert rows(path, "SELECT * FROM files") == stamps


def test_the_log_of_format_2_can_still_be_stepped_through(tmp_path):
    with Collection(shutil.copy(HERE / "format-2.db", tmp_path)) as games:
        assert games.redoable.kind == "remove"
        while games.undo():
            pass
        assert not any(each.corrections or each.region or each.apart or each.joined for each in games)
        assert list(games.removed()) == []


def old_file(folder, *, listed, removed):
    path = shutil.copy(LATEST_OLD, folder)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM pictures")
        for reading in (listed, removed):
            values = reading.sha256, reading is removed, json.dumps(reading.to_dict())
            database.execute("INSERT INTO pictures (sha256, removed, record) VALUES (?, ?, ?)", values)
    return path


def test_a_listed_picture_does_not_vanish_into_a_removed_game(tmp_path):
    with Collection(old_file(tmp_path, listed=moment(60), removed=moment(90))) as games:
        assert ([each.path for each in games], [each.path for each in games.removed()]) == (["60.png"], ["90.png"])


def test_a_listed_copy_of_a_removed_picture_keeps_the_correction_that_it_had_from_it(tmp_path):
    path = old_file(tmp_path, listed=moment(90, path="sent.jpg", scale=0.6), removed=moment(90).corrected(in_game=8))
    with Collection(path) as games:
        assert [(each.path, each.in_game) for each in games] == [("sent.jpg", 8)]


def test_a_removed_game_stays_out_of_a_recording_that_is_listed(tmp_path):
    timeline = [Position(game, game, PLAY[move].board, None, PLAY[move].score) for game, move in ((1, 90), (2, 30))]
    recording = seeing(moment(30, path="a.mp4"), timeline=timeline, seconds=2.0)
    with Collection(old_file(tmp_path, listed=recording, removed=moment(90))) as games:
        assert [game.reading.board for game in games.games()] == [PLAY[30].board]


def test_ctrl_c_in_the_migration_leaves_the_old_file_as_it_was(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = Path(shutil.copy(LATEST_OLD, tmp_path))
    monkeypatch.setattr(Store, "append", interrupt)  # by then every picture has been moved
    with pytest.raises(KeyboardInterrupt):
        Collection(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [LATEST_OLD.read_bytes()]


KILLED = """
import os, sys
from score2048 import Collection
from score2048._collection.store import Store

put = Store.put
Store.put = lambda store, *row: (store.database.run("PRAGMA cache_size = 1"), put(store, *row))  # as in a large file
Store.append = lambda *_: os._exit(9)
Collection(sys.argv[1])
"""


@pytest.mark.parametrize("is_opened_by_the_old_release", [True, False])
def test_a_kill_in_the_migration_loses_nothing(tmp_path, is_opened_by_the_old_release):
    path = Path(shutil.copy(LATEST_OLD, tmp_path))
    before = rows(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path], check=False).returncode == 9
    assert path.read_bytes() != LATEST_OLD.read_bytes()  # until SQLite rolls it back
    if is_opened_by_the_old_release:
        assert (rows(path), rows(path, "PRAGMA user_version")) == (before, [(1,)])
    assert_whole(path, LATEST_OLD)


def test_a_damaged_old_file_is_refused_untouched(tmp_path):
    path = Path(shutil.copy(LATEST_OLD, tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE pictures SET record = '{' WHERE id = 3")
    before = path.read_bytes()
    with pytest.raises(Score2048Error, match="damaged record"):
        Collection(path)
    assert path.read_bytes() == before


def test_an_old_file_that_is_read_only_can_be_listed_but_not_changed(tmp_path, monkeypatch):
    path = Path(shutil.copy(LATEST_OLD, tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write any file
    assert_whole(path, LATEST_OLD)
    with Collection(path) as games, pytest.raises(Score2048Error, match="readonly"):
        games.remove(next(iter(games)).sha256)
    assert path.read_bytes() == LATEST_OLD.read_bytes()
