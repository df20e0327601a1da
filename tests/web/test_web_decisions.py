"""Decisions through the page's routes, which behave alike with a collection and without one."""

import io
import json
from dataclasses import replace
from urllib.parse import quote

import pytest

import score2048
from score2048 import Position
from tests.browser import BOARD, hosted, reading_of
from tests.camera_rolls import PLAY, moment, picture
from tests.command import game_bytes
from tests.decision_model import PICTURES, Model, framed, random_actions
from tests.observations import seeing
from tests.recordings import short_game
from tests.test_region import two_games
from tests.web.tabs import Tab


@pytest.fixture(params=["in the tab", "in a collection"])
def client(request, tmp_path):
    with (
        score2048.Collection(tmp_path / "games.db") as file,
        hosted(collection=file if request.param == "in a collection" else None) as client,
    ):
        yield client


def games(tab):
    return [row["id"] for row in tab.ask("view")["rows"]]


def copy_of(move):
    return moment(move, path="sent.jpg", scale=0.6)


def act(tab, done, undone, verb, arguments):
    """As the browser does, which keeps the ids of its decisions to undo and redo."""
    decision = None
    match verb, arguments:
        case "add", [name]:
            tab.add(PICTURES[name])
        case "undo" | "redo", _:
            source, target = (done, undone) if verb == "undo" else (undone, done)
            if source:
                target.append(source.pop())
                tab.ask(verb, decision=target[-1])
        case "correct", [name, score]:
            decision = tab.ask("correct", id=name, score=str(score or ""))["decision"]
        case "frame", [name]:
            decision = tab.ask("frame", record=framed(name).to_dict())["decision"]
        case _:
            decision = tab.regroup(verb, *arguments)
    if decision:
        done.append(decision)
        undone.clear()


@pytest.mark.parametrize("seed", range(100, 103))
def test_random_decisions_give_what_a_simple_model_gives(client, seed):
    model, tab, done, undone = Model(), Tab(client), [], []
    for verb, arguments in random_actions(seed, 40, model):
        act(tab, done, undone, verb, arguments)
        getattr(model, verb)(*arguments)
        view = tab.ask("view")
        assert {frozenset(tab.ask("card", id=row["id"])["ids"].values()) for row in view["rows"]} == model.games()
        assert set(map(frozenset, view["removed"])) == model.games(removed=True)
        assert (len(done), len(undone)) == (len(model.past), len(model.future))
        assert {record["sha256"]: (record["in_game"], bool(record["region"])) for record in tab.records()} == {
            name: (model.score_of(name), name in model.now.framed) for game in model.games() for name in game
        }


def test_removing_the_middle_game_and_restoring_one_change_no_other(client):
    """Only the finished game between them shows that the first and the last are not one."""
    shots = {
        "first": (((8, 4, 2, 0), (2, 4, 2, 0), (32, 8, 0, 0), (128, 16, 8, 0)), 980, "18:00:00"),
        "middle": (((2, 8, 4, 2), (8, 4, 2, 4), (2, 8, 4, 2), (64, 16, 8, 4)), 424, "18:01:10"),
        "last": (((4, 2, 0, 2), (2, 8, 4, 0), (4, 32, 8, 2), (256, 64, 32, 16)), 2396, "18:04:10"),
    }
    tab = Tab(client)
    for name, (board, score, time) in shots.items():
        tab.add(picture(board, score, path=name, time=f"2024-01-01T{time}", best=60000))
    tab.regroup("remove", "middle")
    assert games(tab) == ["first", "last"]
    tab.regroup("remove", "first")
    tab.regroup("remove", "last")
    tab.regroup("restore", "last")
    assert games(tab) == ["last"]


def test_a_new_copy_of_a_removed_game_stays_out(client):
    tab = Tab(client, moment(90))
    tab.regroup("remove", "90.png")
    tab.add(copy_of(90))
    assert (games(tab), tab.ask("view")["removed"]) == ([], [["90.png", "sent.jpg"]])
    assert "sent.jpg" not in tab.ask("export", format="html")


def test_undoing_a_removal_brings_back_a_copy_that_was_added_since(client):
    tab = Tab(client, moment(90))
    removal = tab.regroup("remove", "90.png")
    tab.add(copy_of(90))
    tab.ask("undo", decision=removal)
    view = tab.ask("view")
    assert (view["games"], view["ids"], view["removed"]) == (1, ["90.png", "sent.jpg"], [])


def test_a_removed_game_that_a_listed_recording_also_shows_can_be_restored(client):
    timeline = [Position(game, game, PLAY[move].board, None, PLAY[move].score) for game, move in ((1, 90), (2, 30))]
    tab = Tab(client, seeing(moment(30, path="a.mp4"), timeline=timeline, seconds=2.0))
    tab.add(moment(90, scale=0.6, path="sent.jpg"))
    tab.regroup("remove", "sent.jpg")
    view = tab.ask("view")
    assert "a.mp4" in view["ids"]
    assert 'data-action="restore"' in tab.ask("card", id=view["removed"][0][0])["html"]


def test_a_typed_score_stays_when_the_board_is_framed(client):
    tab, (image, region) = Tab(client), two_games()
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    tab.ask("correct", id=tab.upload(file.getvalue()), score="1234")
    [before] = tab.readings()
    options = quote(json.dumps({"region": region}))
    tab.ask("frame", **client.upload(file.getvalue(), path=f"/page/region?options={options}").json())
    [after] = tab.readings()
    assert (after.in_game, after.region) == (1234, tuple(region))
    assert after.board != before.board


def test_a_recording_s_timeline_and_chart_end_on_the_corrected_board(client, tmp_path):
    tab = Tab(client)
    video = tab.upload(short_game(tmp_path / "game.mp4").read_bytes(), "game.mp4")
    before = tab.ask("card", id=video)["html"].partition("Through the recording")[2]
    tab.ask("correct", id=video, tiles=[[0, 0, 2048]])
    [record] = tab.records()
    assert (record["timeline"][-1]["board"], record["timeline"][-1]["estimate"]) == (
        record["board"],
        record["estimate"],
    )
    assert tab.ask("card", id=video)["html"].partition("Through the recording")[2] != before


def test_a_typed_board_s_download_comes_back_as_the_same_card(client):
    tab = Tab(client)
    [typed] = tab.ask("typed", board=str(BOARD))["ids"]
    tab.ask("correct", id=typed, tiles=[[0, 0, 2]])
    assert tab.ask("merge", records=tab.records())["ids"] == tab.ask("view")["ids"] == [typed]


def test_two_blank_boards_are_filled_in_separately(client):
    tab = Tab(client)
    first, _ = (tab.ask("typed")["ids"][0] for _ in range(2))
    tab.ask("correct", id=first, tiles=[[0, 0, 8]])
    assert [reading.board[0][0] for reading in tab.readings()] == [8, 0]


def test_saving_the_score_unchanged_is_no_correction_and_no_step(client):
    tab = Tab(client, replace(reading_of(), sha256="a"))
    assert tab.ask("correct", id="a", score="20180")["decision"] is None
    assert tab.readings()[0].message is None


def test_only_what_changed_in_a_retyped_board_is_a_correction(client):
    tab = Tab(client, replace(reading_of(doubtful={(3, 3)}), sha256="a"))
    tab.ask("correct", id="a", board=str(BOARD), score="20184")
    assert [(reading.status, reading.corrections) for reading in tab.readings()] == [("uncertain", ("in_game",))]


def test_a_recording_is_shown_and_joined_as_its_last_game(client):
    timeline = Position(1.0, 1, PLAY[110].board, None, None), Position(2.0, 2, PLAY[90].board, None, PLAY[90].score)
    recording = seeing(moment(90, path="a.mp4", time=None), timeline=timeline, seconds=2.0)
    tab = Tab(client, moment(90), recording, moment(30, time=None))
    assert set(tab.ask("card", id="a.mp4")["ids"].values()) == {"90.png", "a.mp4"}
    assert tab.ask("neighbours", id="30.png").count("<button") == 1


@pytest.mark.parametrize("order", [1, -1], ids=["dated first", "dated last"])
def test_a_picture_keeps_its_date_when_it_is_added_under_another_name(client, order):
    tab = Tab(client)
    for name in ("IMG-20250607-WA0001.png", "image.png")[::order]:
        tab.upload(game_bytes(), name)
    assert [(each.path, each.taken_at) for each in tab.readings()] == [("IMG-20250607-WA0001.png", "2025-06-07")]
