"""Corrections and removals belong to the game, and outlast its folder and its exports being added again."""

import random

import pytest
from PIL import Image

from score2048 import Collection, Position, Reading
from score2048._views.html.report import render_report
from tests.camera_rolls import PLAY, moment, picture, played
from tests.command import game, game_bytes, put, records, run
from tests.observations import seeing

SENT = moment(90, path="sent.jpg", scale=0.6, time=None)


@pytest.fixture
def collection(tmp_path):
    with Collection(tmp_path / "games.db") as collection:
        for reading in (moment(60), moment(90), SENT):
            collection.merge(reading)
        yield collection


def exported(collection):
    return [Reading.from_dict(each.to_dict()) for each in collection]


def scores(collection):
    return [each.in_game for each in collection if each.path != "60.png"]


def test_a_correction_holds_for_copies_and_for_those_that_come_later(collection):
    collection.correct("sent.jpg", in_game=8)
    assert collection.merge(moment(90, path="again.jpg", scale=0.5)).in_game == 8
    assert scores(collection) == [8, 8, 8]
    collection.correct("90.png", in_game=12)
    assert scores(collection) == [12, 12, 12]


def test_an_older_export_never_undoes_a_newer_correction(collection, tmp_path):
    exports = [exported(collection)]
    for score in (8, 12):
        collection.correct("sent.jpg", in_game=score)
        exports.append(exported(collection))
    with Collection(tmp_path / "other.db") as other:
        for export, score in ((0, PLAY[90].score), (1, 8), (2, 12), (1, 12), (0, 12)):
            for reading in exports[export]:
                collection.merge(reading)
                other.merge(reading)
            assert (scores(collection), scores(other)) == ([12, 12], [score, score])


def test_a_removed_game_stays_out_until_it_is_restored(collection):
    export = exported(collection)
    assert collection.remove("sent.jpg") == ["60.png", "90.png", "sent.jpg"]
    for reading in (*export, moment(90, path="again.jpg", scale=0.5)):
        collection.merge(reading)
    assert collection.games() == []
    collection.restore("60.png")
    assert [len(each.readings) for each in collection.games()] == [4]


def test_an_earlier_moment_does_not_bring_a_removed_game_back_but_a_later_one_is_listed(collection):
    collection.remove("90.png")
    for move in (30, 75, 110):
        collection.merge(moment(move))
    assert [each.path for each in collection] == ["110.png"]
    collection.restore("90.png")
    assert [len(each.moments) for each in collection.games()] == [5]


@pytest.mark.parametrize("is_first", [True, False])
def test_a_removed_game_is_left_out_of_a_recording_of_several(collection, is_first):
    other = played(random.Random(2))[70]
    first, last = (PLAY[90], other) if is_first else (other, PLAY[90])
    timeline = Position(1.0, 1, first.board, None, first.score), Position(2.0, 2, last.board, None, last.score)
    collection.merge(seeing(picture(last.board, last.score, path="a.mp4"), timeline=timeline, seconds=2.0))
    assert collection.remove("90.png") == ["60.png", "90.png", "sent.jpg"]
    assert [each.reading.board for each in collection.games()] == [other.board]
    assert "1 game in 1 picture" in render_report(collection)
    collection.restore("90.png")
    assert [len(each.readings) for each in collection.games()] == [4, 1]


def test_pictures_that_are_not_of_one_game_stay_apart_until_they_are_rejoined(collection):
    export = exported(collection)
    collection.separate("60.png")
    for reading in export:
        collection.merge(reading)
    assert [len(each.readings) for each in collection.games()] == [1, 2]
    collection.rejoin("60.png")
    assert len(collection.games()) == 1


def test_the_command_lists_removes_and_restores_a_game(tmp_path):
    def command(*arguments):
        return run("--collection", "games.db", "--jobs", 1, *arguments, cwd=tmp_path)

    original = put(tmp_path, "shots/b.png", data=game_bytes())
    with Image.open(original) as image:
        image.convert("RGB").resize((image.width * 9 // 10, image.height * 9 // 10)).save(tmp_path / "shots/a.jpg")
    (record,) = records(command("shots", "--by-game", "--format", "jsonl").stdout)
    assert (record["path"], record["pictures"]) == ("shots/b.png", ["shots/b.png", "shots/a.jpg"])
    assert record["in_game"] == game()[1].in_game

    assert command("--remove", "c.png").returncode == 2
    assert "Removed the game of shots/a.jpg (2 pictures)" in command("--remove", "a.jpg").stderr
    again = command("shots", "--format", "jsonl", "--report", "games.html")
    assert (again.stdout, "Left out 2 pictures of removed games" in again.stderr) == ("", True)
    assert "b.png" not in (tmp_path / "games.html").read_text("utf-8")
    assert "2 images: 1 game, 1 copy" in command("--removed").stdout
    assert records(command("--restore", "b.png", "--by-game", "--format", "jsonl").stdout) == [record]
