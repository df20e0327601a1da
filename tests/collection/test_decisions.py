"""Corrections and removals belong to the game, and outlast its folder and its exports being added again."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from PIL import Image

import score2048
from score2048 import Collection, Position, Reading
from score2048._batch.job import Job
from score2048._collection import cache
from score2048._games.listing import derive
from score2048._record.observation import Box
from score2048._views.html.report import render_report
from tests.camera_rolls import PLAY, START, moment, picture, played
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


def paths(games):
    return [[each.path for each in game.readings] for game in games]


def test_removing_or_restoring_a_game_changes_no_other(tmp_path):
    middle = picture([[2, 4, 2, 4], [4, 2, 4, 2]] * 2, None, path="middle.png", time=START + timedelta(seconds=75))
    with Collection(tmp_path / "games.db") as collection:
        for reading in (moment(60), middle, moment(90)):
            collection.merge(reading)
        assert len(score2048.games([moment(60), moment(90)])) == 1
        collection.remove("middle.png")
        assert paths(collection.games()) == paths(score2048.games(collection)) == [["60.png"], ["90.png"]]
        assert len(records(run("--collection", collection.path, "--by-game", "--format", "jsonl").stdout)) == 2
        collection.remove("60.png")
        collection.remove("90.png")
        collection.restore("middle.png")
        assert collection.restore("90.png") == ["90.png"]
        assert paths(collection.removed_games()) == [["60.png"]]


def test_undoing_a_removal_brings_back_a_copy_that_came_since(collection):
    collection.remove("90.png")
    collection.merge(moment(90, path="again.jpg", scale=0.5))
    assert (collection.undo(), len(list(collection)), list(collection.removed())) == (True, 4, [])
    assert (collection.undo(), collection.redo(), list(collection), collection.redo()) == (False, True, [], False)


def test_one_program_can_undo_its_own_step_and_leave_a_later_one(collection):
    collection.correct("60.png", in_game="")
    mine = collection.undoable.id
    collection.correct("90.png", in_game=8)
    assert (collection.undo(mine), collection.undo(mine)) == (True, False)
    assert [each.in_game for each in collection] == [PLAY[60].score, 8, 8]
    assert (collection.redo(mine), collection.redo(mine), collection.get("60.png").in_game) == (True, False, None)


@pytest.mark.parametrize(("left", "tile"), [(40, 4096), (400, PLAY[60].board[0][0])])
def test_a_frame_keeps_the_typed_score_and_the_tiles_of_the_same_board(collection, left, tile):
    collection.merge(replace(moment(60, path="a.png", colour="#000000"), preview=b"whole"))
    collection.correct("a.png", tiles={(0, 0): 4096}, in_game=8)
    framed = seeing(moment(60, path="a.png", left=left), region=Box(0, 0, 9, 9))
    reading = collection.frame(replace(framed, preview=b"framed"))
    assert (reading.in_game, reading.board[0][0], collection.with_preview(reading).preview) == (8, tile, b"framed")
    collection.undo()
    reading = collection.get("a.png")
    assert (reading.region, reading.board[0][0], collection.with_preview(reading).preview) == (None, 4096, b"whole")


def test_a_frame_does_not_make_a_sure_reading_unsure(collection):
    assert collection.frame(seeing(moment(60, guesses={(0, 0): 2}), region=Box(0, 0, 9, 9))).status == "ok"


def test_only_what_changed_is_a_correction(collection):
    assert collection.correct("60.png", in_game=PLAY[60].score).corrections == ()
    assert collection.undoable is None
    doubtful = collection.merge(moment(30, guesses={(0, 0): 2}))
    retyped = collection.correct("30.png", board=doubtful.board, in_game=8)
    assert (retyped.status, retyped.corrections) == ("uncertain", ("in_game",))


def test_a_typed_board_and_its_export_are_one_picture():
    collection = Collection()
    typed = collection.merge(score2048.score_board("2 4 / 8 16", in_game=60))
    collection.merge(Reading.from_dict(collection.correct(typed.sha256, tiles={(0, 0): 32}).to_dict()))
    assert [each.board for each in collection] == [((32, 4), (8, 16))]


def test_joined_games_are_one_also_in_an_export_until_that_is_undone(collection):
    collection.merge(moment(110, time=None))
    collection.join("110.png", "sent.jpg")
    whole = [["60.png", "90.png", "sent.jpg", "110.png"]]
    other = Collection()
    for reading in exported(collection):
        other.merge(reading)
    assert paths(collection.games()) == paths(score2048.games(exported(collection))) == paths(other.games()) == whole
    collection.undo()
    assert len(collection.games()) == 2


def test_a_copy_can_be_parted_from_its_original_and_joined_again(collection):
    collection.correct("90.png", in_game="")
    collection.separate("sent.jpg")
    assert (paths(collection.games()), scores(collection)) == (
        [["60.png", "90.png"], ["sent.jpg"]],
        [None, SENT.in_game],
    )
    collection.join("sent.jpg", "60.png")
    assert [[len(each) for each in game.moments] for game in collection.games()] == [[1, 2]]


def test_a_new_copy_or_moment_of_a_removed_game_is_left_out_as_it_is_read(collection, monkeypatch):
    new = {b"copy": moment(90, scale=0.5), b"before": moment(75), b"after": moment(110)}
    collection.remove("90.png")
    monkeypatch.setattr(Job, "perform", lambda job, _: replace(new[job.input.source], sha256=None))
    assert [each.path for each in collection.read_all(list(new), jobs=1)] == ["110.png"]


@pytest.mark.parametrize(
    "content",
    [
        [],
        {"observations": [{"sha256": "a"}]},
        {"decisions": [{"kind": "burn"}]},
        {"decisions": [{"kind": "correct", "pictures": ["a"], "edits": {"tiles": [[0, 0, 3]]}}]},
        {"observations": [{"sha256": "a", "path": "a", "taken_at": None, "seen": {"remarks": [{"code": "?"}]}}]},
    ],
)
def test_what_no_collection_holds_is_refused(content):
    with pytest.raises(score2048.BoardError, match="not a score2048 collection"):
        Collection.from_dict(content)


def test_an_export_s_corrected_tiles_bring_their_own_board_if_another_was_read_here(collection):
    record = moment(30, path="60.png", left=400).corrected(tiles={(0, 0): 4096})
    assert collection.merge(record).board == record.board


def test_a_name_that_is_not_utf_8_and_the_largest_tile_are_kept(tmp_path):
    reading = replace(score2048.score_board([2**256, 2]), path="caf\udce9.png", sha256="a")
    with Collection(tmp_path / "games.db") as collection:
        collection.merge(reading)
        assert list(collection) == [reading]


def test_adding_one_picture_after_a_removal_does_not_group_all_the_others_again(collection, monkeypatch):
    collection.remove("90.png")
    derived = []
    monkeypatch.setattr(cache, "derive", lambda *given: derived.append(given) or derive(*given))
    monkeypatch.setattr(Job, "perform", lambda job, _: replace(moment(job.input.source[0]), sha256=None))
    for move in range(100, 106):
        (reading,) = collection.add(bytes([move]), jobs=1)
        assert not collection.is_removed(reading.sha256)
    assert len(derived) == 1


def test_an_undated_copy_of_a_moment_that_came_after_the_removal_stays_out_too(collection):
    collection.remove("90.png")
    assert collection.is_removed("90.png")
    for reading in (moment(75), moment(75, path="copy.jpg", scale=0.5, time=None)):
        collection.merge(reading)
    assert collection.is_removed("copy.jpg")


def test_a_removed_recording_stays_out_when_a_new_model_finds_another_game_in_it(monkeypatch):
    def recording(last_game):
        timeline = Position(1.0, 1, PLAY[90].board, None, None), Position(2.0, last_game, PLAY[30].board, None, None)
        reading = seeing(picture(PLAY[30].board, None), timeline=timeline, seconds=2.0)
        monkeypatch.setattr(Job, "perform", lambda *_: replace(reading, sha256=None))
        monkeypatch.setattr("score2048._collection.adding.MODEL_NAME", f"one that finds {last_game}")
        return b"recording"

    collection = Collection()
    (first,) = collection.add(recording(last_game=1))
    collection.remove(first.sha256)
    assert (collection.add(recording(last_game=2)), collection.games()) == ([], [])
