"""`serve --collection`: what the page changes is in the file at once."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import score2048
from score2048._record.writing import json_text
from tests.browser import BOARD, Client, hosted, reading_of, watched_page
from tests.command import blank_bytes, game, game_bytes, run, running
from tests.web.gestures import downloaded, pick, press, set_score

GAME = replace(reading_of(), sha256="a" * 64)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def client(file):
    with score2048.Collection(file) as store, hosted(collection=store) as client:
        yield client


def stored(file):
    with score2048.Collection(file) as games:
        return list(games)


def test_the_command_serves_a_collection_and_adds_to_it(file):
    with running("serve", "--port", 0, "--no-browser", "--collection", file) as process:
        client = Client(int(re.search(rb":(\d+)/", process.stderr.readline())[1]))
        assert client.upload(game_bytes(), path="/page/read").json()["kept"]
    assert [reading.board for reading in stored(file)] == [game()[1].board]


def test_a_file_that_is_no_collection_is_refused_untouched(file):
    file.write_text("my notes")
    done = run("serve", "--no-browser", "--port", 0, "--collection", file)
    assert (done.returncode, file.read_text()) == (2, "my notes")
    assert "not a score2048 collection" in done.stderr


def test_the_api_and_pictures_with_no_game_leave_no_name_in_the_file(client, file):
    client.upload(game_bytes(), "private.png")
    assert not client.upload(blank_bytes(), "private.png", path="/page/read").json()["kept"]
    assert stored(file) == []
    assert b"private" not in file.read_bytes()


def test_a_stale_page_does_not_overwrite_another_s_correction(client, file):
    client.post("/page/keep", {"record": GAME.to_dict()})
    for edits in ({"score": "20,176"}, {"tiles": [[0, 0, 2]]}):
        client.post("/page/correct", {"record": GAME.to_dict(), "edits": edits})
    assert [(reading.in_game, reading.board[0][0]) for reading in stored(file)] == [(20176, 2)]


def test_a_dropped_download_adds_games_and_corrections_but_takes_none_back(client, file):
    for reading, score in ((GAME, 20180), (GAME.corrected(in_game=4), 4), (GAME, 4)):
        client.upload(json_text([reading]).encode(), "games.json", path="/page/import")
        assert [game.in_game for game in stored(file)] == [score]


def test_a_board_typed_for_a_picture_is_kept_until_that_is_undone(client, file):
    missed = client.upload(blank_bytes(), "missed.png", path="/page/read").json()["record"]
    client.post("/page/correct", {"record": missed, "edits": {"board": str(BOARD)}})
    assert [(reading.path, reading.estimate) for reading in stored(file)] == [("missed.png", 20340.4)]
    client.post("/page/keep", {"record": missed})
    assert stored(file) == []


@pytest.mark.chromium
def test_corrections_and_removals_are_saved_at_once(browser, client, file):
    with watched_page(browser) as page:
        page.goto(client.url)
        expect(page.locator(".masthead")).to_contain_text("saved in games.db")
        pick(page, shot=game_bytes())
        set_score(page, "4")
        expect(page.locator(".in-game")).to_have_text("4")
        assert [reading.in_game for reading in stored(file)] == [4]

    with watched_page(browser) as page:
        page.goto(client.url)
        expect(page.locator(".in-game")).to_have_text("4")
        expect(page.locator(".card .shot")).to_be_visible()
        assert "data:image/webp" in downloaded(page, "report")
        press(page, "Remove shot")
        expect(page.locator("#removed")).to_be_visible()
        assert stored(file) == []
        press(page, "Undo the removal")
        expect(page.locator("#removed")).to_be_hidden()
        pick(page, renamed=game_bytes())
        expect(page.locator(".card h3")).to_have_text(["renamed"])
        assert [reading.in_game for reading in stored(file)] == [4]


@pytest.mark.chromium
def test_a_typed_board_says_that_it_is_not_saved(page, file):
    press(page, "Type a board")
    press(page, "Score the board")
    expect(page.locator(".card header")).to_contain_text("Not in the collection")
    assert stored(file) == []
