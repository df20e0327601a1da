"""`serve --collection`: what the page changes is in the file at once."""

import io
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import score2048
from score2048._views.formats import json_text
from tests.browser import BOARD, Client, hosted, needs_chromium, reading_of, watched_page
from tests.camera_rolls import moment
from tests.command import blank_bytes, game, game_bytes, run, running
from tests.test_region import two_games
from tests.web.gestures import downloaded, drag_frame, figures, load, pick, press, set_score, set_tile
from tests.web.tabs import Tab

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
        Tab(client).upload(game_bytes())
    assert [reading.board for reading in stored(file)] == [game()[1].board]


def test_a_file_that_is_no_collection_is_refused_untouched(file):
    file.write_text("my notes")
    done = run("serve", "--no-browser", "--port", 0, "--collection", file)
    assert (done.returncode, file.read_text()) == (2, "my notes")
    assert "not a score2048 collection" in done.stderr


def test_the_api_and_pictures_with_no_game_leave_no_name_in_the_file(client, file):
    client.upload(game_bytes(), "private.png")
    (tab := Tab(client)).upload(blank_bytes(), "private.png")
    assert [record["path"] for record in tab.records()] == ["private.png"]
    assert stored(file) == []
    assert b"private" not in file.read_bytes()


def test_a_dropped_download_adds_games_and_corrections_but_takes_none_back(client, file):
    for reading, score in ((GAME, 20180), (GAME.corrected(in_game=4), 4), (GAME, 4)):
        Tab(client, reading)
        assert [game.in_game for game in stored(file)] == [score]


def test_a_board_typed_for_a_picture_is_kept_until_that_is_undone(client, file):
    tab = Tab(client)
    decision = tab.ask("correct", id=tab.upload(blank_bytes(), "missed.png"), board=str(BOARD))["decision"]
    assert [(reading.path, reading.estimate) for reading in stored(file)] == [("missed.png", 20340.4)]
    assert [reading.status for reading in tab.readings()] == ["ok"]
    tab.ask("undo", decision=decision)
    assert [reading.status for reading in tab.readings()] == ["no_board"]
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
        press(page, "Undo")
        expect(page.locator("#removed")).to_be_hidden()
        pick(page, renamed=game_bytes())
        expect(page.locator(".card h3")).to_have_text(["renamed"])
        assert [reading.in_game for reading in stored(file)] == [4]


@pytest.mark.chromium
def test_a_typed_board_and_the_example_say_that_they_are_not_saved(page, file):
    press(page, "Try an example")
    set_score(page, "4")
    expect(page.locator(".in-game")).to_have_text("4")
    press(page, "Type a board")
    press(page, "Score the board")
    expect(page.get_by_text("Not in the collection")).to_have_count(2)
    assert stored(file) == []


@pytest.mark.chromium
def test_two_tabs_keep_each_other_s_corrections_and_undo_only_their_own(browser, page, client, file):
    load(page, GAME)
    set_tile(page, "Row 1, column 1", 2)
    with watched_page(browser) as other:
        other.goto(client.url)
        set_tile(other, "Row 1, column 2", 8)
        page.bring_to_front()
        press(page, "Undo")
        expect(page.locator(".tile.corrected")).to_have_text(["8"])
        set_tile(page, "Row 1, column 3", 16)
        other.bring_to_front()
        set_tile(other, "Row 2, column 1", 32)
    assert [reading.board[:2] for reading in stored(file)] == [((0, 8, 16, 4), (32, 0, 0, 8))]


@pytest.mark.chromium
@pytest.mark.parametrize("arrives", [False, True], ids=["the request is lost", "the answer is lost"])
def test_the_list_and_the_collection_agree_after_a_removal_with_no_connection(page, client, file, arrives):
    def fail(route):
        if arrives and route.request.url.endswith("/regroup"):
            client.ask("/page/regroup", route.request.post_data)
        route.abort()

    if arrives:
        needs_chromium(page)
    load(page, GAME)
    expect(figures(page)).to_have_count(2)
    page.route("**/page/*", fail)
    press(page, "Remove shot.png")
    expect(page.locator("#notice")).to_contain_text("The connection was lost")
    with page.expect_response("**/page/view"):
        page.unroute("**/page/*")
    expect(page.locator(".card")).to_have_count(0 if arrives else 1)
    assert len(stored(file)) == (0 if arrives else 1)
    expect(page.locator("#notice")).to_be_hidden(timeout=3_000)


@pytest.mark.chromium
def test_a_removed_game_comes_back_by_restore_and_not_by_an_export(page, file):
    pictures = moment(60), moment(90), moment(90, path="sent.jpg", scale=0.6)
    load(page, *pictures)
    press(page, "Remove 90.png")
    expect(page.locator("#count")).to_have_text("0 games")
    pick(page, **{"old.json": json_text(pictures).encode()})
    expect(page.locator("#notice")).to_have_text("3 pictures of removed games stay out of the list.")
    assert stored(file) == []
    page.reload()
    press(page, "1 removed")
    press(page, "Restore 90.png")
    expect(page.locator("#count")).to_have_text("1 game in 3 pictures")
    assert len(stored(file)) == 3


@pytest.mark.chromium
def test_corrections_to_two_copies_are_undone_in_turn(page, file):
    load(page, moment(90), moment(90, path="sent.jpg", scale=0.6))
    for name, score in (("90.png", 4), ("sent.jpg", 8), ("90.png", 12)):
        if score > 4:
            press(page.locator(".relatives").last, re.compile(f"^{name}"))
        card = page.locator(".card", has=page.locator("h3", has_text=name))
        card.locator('[data-action="score"]').press("Enter")
        page.locator("#score-dialog input").fill(str(score))
        page.keyboard.press("Enter")
        expect(card.locator(".in-game button:focus")).to_have_text(str(score))
    for score in (8, 4, moment(90).in_game):
        press(page, "Undo")
        expect(page.locator(".in-game")).to_have_text(f"{score:,}")
        assert [reading.in_game for reading in stored(file)] == [score, score]


@pytest.mark.chromium
@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_board_is_framed_and_stays_when_its_picture_is_added_again(request, file, device):
    page, (image, region) = request.getfixturevalue(device), two_games()
    image.save(picture := io.BytesIO(), "PNG", compress_level=1)
    pick(page, two=picture.getvalue())
    press(page, "Wrong board?")
    drag_frame(page, (1000, 800, 150, 150), by_finger=device == "phone")
    expect(page.locator("#frame-hint")).to_contain_text("Try another frame")
    drag_frame(page, region, by_finger=device == "phone")
    expect(page.locator(".in-game")).to_have_text("9,700")
    with score2048.Collection(file) as games:
        framed = games.with_preview(next(iter(games)))
        assert (again := games.read(picture.getvalue(), name="two")) == framed
        assert again.preview == framed.preview
    press(page, "Undo")
    expect(page.locator(".in-game")).to_have_text("28,680")
    assert [(reading.in_game, reading.region) for reading in stored(file)] == [(28680, None)]
