"""Nothing on the page is lost or changed by a slip, a reload, or a server that is slow or gone."""

import re
import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from score2048 import ImageError
from tests.browser import BOARD, HOSTILE_NAME, hosted, needs_chromium, reading_of, watched_page
from tests.command import PATIENCE, blank_bytes, wait_until
from tests.screenshots import FIXTURES
from tests.web.gestures import (
    allow_clipboard,
    downloaded,
    figures,
    load,
    pick,
    press,
    records,
    set_score,
    set_tile,
    tap_twice,
    taps,
)

pytestmark = pytest.mark.chromium

AS_READ = ["20,340.4", "20,180"]


def held_back(page, route):
    held = []
    page.route(f"**/page/{route}*", lambda request: held.append(request))
    return held


def test_a_second_tap_on_a_tile_picks_nothing(phone):
    load(phone, reading_of())
    held = held_back(phone, "correct")
    for point in tap_twice(phone, phone.get_by_role("button", name="Row 1, column 2")):
        assert phone.evaluate("({ x, y }) => document.elementFromPoint(x, y).closest('#tile-dialog')", point)
    expect(phone.locator("#tile-dialog")).to_be_visible()
    phone.keyboard.press("Escape")
    assert records(phone)[0]["board"] == BOARD
    assert not held


def test_a_double_click_removes_one_result_and_it_can_be_brought_back(page):
    load(page, *(reading_of(score=score, path=f"{score}.png") for score in (20176, 20180, 20184)))
    for _ in tap_twice(page, page.get_by_role("button", name="Remove 20176.png")):
        expect(page.locator(".card h3")).to_have_text(["20180.png", "20184.png"])
    assert len(records(page)) == 2
    press(page, "Undo")
    expect(page.locator(".card h3")).to_have_text(["20176.png", "20180.png", "20184.png"])
    expect(page.locator("#removed")).to_be_hidden()


@pytest.mark.parametrize("adds_again", [False, True])
def test_clearing_can_be_undone_with_the_corrections_and_lists_nothing_twice(page, adds_again):
    picture = replace(reading_of(), sha256="a" * 64)
    load(page, picture)
    set_tile(page, "Row 1, column 1", 2)
    press(page, "Clear")
    expect(page.locator("#results")).to_be_hidden()
    if adds_again:
        load(page, picture)
    press(page, "Undo")
    expect(page.get_by_role("button", name="Row 1, column 1: 2 (corrected)")).to_be_visible()
    assert len(records(page)) == 1


def test_a_cleared_picture_does_not_keep_its_place(page):
    first, second = (reading_of(score=score, path=f"{score}.png") for score in (20176, 20180))
    load(page, second)
    press(page, "Clear")
    load(page, first, second)
    expect(page.locator(".card h3")).to_have_text(["20176.png", "20180.png"])


def test_a_double_tap_on_undo_takes_back_one_correction_and_redo_brings_it_back(phone):
    load(phone, reading_of())
    as_read = records(phone)
    set_tile(phone, "Row 1, column 1", 2)
    set_tile(phone, "Row 1, column 2", 8)
    for _ in tap_twice(phone, phone.get_by_role("button", name="Undo")):
        expect(phone.locator(".tile.corrected")).to_have_text(["2"])
    press(phone, "Redo")
    expect(phone.locator(".tile.corrected")).to_have_text(["2", "8"])
    phone.keyboard.press("ControlOrMeta+Z")
    phone.keyboard.press("ControlOrMeta+Z")
    expect(phone.locator(".corrected")).to_have_count(0)
    assert records(phone) == as_read


def test_four_presses_of_undo_half_a_second_apart_are_four_steps(phone):
    load(phone, reading_of())
    for column, value in enumerate((2, 8, 16, 32), 1):
        set_tile(phone, f"Row 1, column {column}", value)
    assert len(list(taps(phone, phone.get_by_role("button", name="Undo"), (0, 0.5, 1, 1.5)))) == 4
    expect(phone.locator(".corrected")).to_have_count(0)


def test_the_bar_with_undo_leaves_the_board_in_view_on_a_phone(phone):
    load(phone, reading_of(path="A screenshot with quite a long name 2024-01-01 at 18.00.00.png"))
    phone.locator(".evidence .board").evaluate("board => board.scrollIntoView({ block: 'end' })")
    set_tile(phone, "Row 4, column 3", 8)
    board, bar = (phone.locator(part).bounding_box() for part in (".evidence .board", "#steps"))
    assert 0 <= board["y"] < board["y"] + board["height"] <= bar["y"]


def test_a_slow_save_shows_that_it_is_working_and_a_second_choice_counts(page):
    load(page, reading_of())
    held_back(page, "correct")
    press(page, "Row 1, column 1")
    with page.expect_request("**/page/correct"):
        press(page.locator("#tile-dialog"), "64")
    expect(page.locator("#tile-dialog .problem")).to_have_text("Saving…")
    press(page.locator("#tile-dialog"), "128")
    page.unroute("**/page/correct*")
    expect(page.get_by_role("button", name="Row 1, column 1: 128 (corrected)")).to_be_focused()


@pytest.mark.parametrize("key", ["Escape", None], ids=["Escape", "Cancel"])
def test_cancelling_drops_what_was_retyped(page, key):
    tiles = page.get_by_label("Tiles", exact=True)
    load(page, reading_of([[2, 4], [8, 16]]))
    press(page, "retype the board")
    tiles.fill("2 4 8")
    page.keyboard.press(key) if key else press(page, "Cancel")
    press(page, "retype the board")
    expect(tiles).to_have_value("2 4\n8 16")


def test_a_refusal_goes_when_the_text_is_changed(page):
    load(page, reading_of())
    set_score(page, "lots")
    expect(page.locator("#score-dialog .problem")).to_contain_text("not a score")
    page.keyboard.type("4")
    expect(page.locator("#score-dialog .problem")).to_be_empty()


def test_the_results_and_their_undo_outlive_a_restart_of_the_server(browser):
    with watched_page(browser) as page:
        with hosted() as first:
            page.goto(first.url)
            load(page, reading_of())
            set_tile(page, "Row 1, column 1", 2)
        with hosted(port=first.port):
            set_tile(page, "Row 1, column 2", 8)
            page.reload()
            expect(page.locator(".tile.corrected")).to_have_text(["2", "8"])
            for left in (["2"], []):
                press(page, "Undo")
                expect(page.locator(".tile.corrected")).to_have_text(left)


@pytest.mark.parametrize("name", ["Discard", "Continue"])
def test_the_second_click_after_a_stop_does_nothing(page, name):
    load(page, reading_of())
    held_back(page, "read")
    pick(page, **dict.fromkeys("abcdefgh", b""))
    press(page, "Stop")
    page.evaluate(
        "window.clicked = []; document.body.addEventListener('click', ({ target }) => clicked.push(target.id))"
    )
    for _ in tap_twice(page, page.get_by_role("button", name=name)):
        expect(page.locator("#paused")).to_be_hidden()
    assert page.evaluate("clicked") == [{"Discard": "discard", "Continue": "resume"}[name]]


def test_retyping_starts_from_the_board_as_it_is_now(page):
    tiles = page.get_by_label("Tiles", exact=True)
    load(page, reading_of([[2, 4], [8, 16]]))
    press(page, "retype the board")
    tiles.fill("2 4 8")
    page.keyboard.press("Escape")
    set_tile(page, "Row 1, column 1", 64)
    press(page, "retype the board")
    expect(tiles).to_have_value("64 4\n8 16")


def test_slashes_end_the_rows_of_a_typed_board(page):
    press(page, "Type a board")
    page.get_by_label("Tiles", exact=True).fill("2 4 8 16 32 / 0 0 0 0 2 / 4 0 0 0 0")
    press(page, "Score the board")
    expect(page.locator(".board > div")).to_have_text(["2481632", "2", "4"])


def test_stop_ends_the_reading_of_a_recording_on_the_server_too(page, monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def endless(file, *, progress, **_):
        started.set()
        try:
            wait_until(lambda: progress(None, None))
        except ImageError:
            ended.set()
            raise

    monkeypatch.setattr("score2048._pipeline.read", endless)
    pick(page, **{"long.mp4": b"a recording"})
    wait_until(lambda: page.wait_for_timeout(10) or started.is_set())
    press(page, "Stop")
    expect(page.locator("#paused p")).to_have_text("Stopped. 1 file is left out, not yet read.")
    assert ended.wait(PATIENCE)


def test_a_download_or_a_stop_in_mid_run_says_how_many_are_left_out(page):
    needs_chromium(page)
    load(page, reading_of())
    held_back(page, "read")
    pick(page, **dict.fromkeys("abcdefgh", b""))
    expect(page.locator("#progress")).to_have_text("0 of 8")
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert download.value.suggested_filename == "score2048-1-of-9.csv"
    expect(page.locator("#notice")).to_have_text("The download has 1 picture. 8 files are left out, not yet read.")

    press(page, "Stop")
    expect(page.locator("#paused p")).to_have_text("Stopped. 8 files are left out, not yet read.")
    assert "incomplete: 8 files had not been read" in downloaded(page, "report")

    page.unroute("**/page/read*")
    pick(page, z=b"")  # this does not start the rest again
    expect(page.locator("#count")).to_have_text("1 game in 2 pictures")
    press(page, "Continue")
    expect(page.locator("#count")).to_have_text("1 game in 10 pictures")
    expect(page.locator("#paused")).to_be_hidden()


def test_a_typed_board_survives_a_click_beside_the_dialog_and_a_missing_value(page):
    tiles = page.get_by_label("Tiles", exact=True)
    press(page, "Type a board")
    tiles.fill("2 " * 15)
    page.mouse.click(5, 5)
    expect(tiles).to_be_hidden()
    press(page, "Type a board")
    press(page, "Score the board")
    expect(page.locator("#board-dialog .problem")).to_contain_text("15 values leave a gap")
    expect(tiles).to_have_value("2 " * 15)
    tiles.fill("2 " * 15 + "4")
    press(page, "Score the board")
    press(page, "retype the board")
    expect(tiles).to_have_value("2 2 2 2\n2 2 2 2\n2 2 2 2\n2 2 2 4")


def test_a_save_that_ends_after_the_picker_is_closed_updates_the_whole_page(page):
    load(page, reading_of(doubtful={(3, 3)}))
    held = held_back(page, "correct")
    press(page, "Row 4, column 4")
    with page.expect_request("**/page/correct"):
        press(page.locator("#tile-dialog"), "2048")
    page.keyboard.press("Escape")
    expect(page.locator("#to-check")).to_have_text("1 to check")
    held[0].continue_()
    expect(page.locator(".badge")).to_have_text(["Fits", "In play", "Corrected"])
    expect(page.locator("#to-check")).to_be_hidden()


def test_a_picture_added_while_the_server_is_down_waits_for_a_retry(page):
    page.route("**/page/read*", lambda route: route.abort())
    pick(page, **{HOSTILE_NAME: blank_bytes()})
    expect(page.locator("#paused p")).to_contain_text("The connection was lost")
    expect(page.locator(".card")).to_have_count(0)
    page.unroute("**/page/read*")
    press(page, "Retry")
    expect(page.locator(".status-no_board h3")).to_have_text(HOSTILE_NAME)


@pytest.mark.parametrize("others", [0, 3], ids=["cards", "overview"])
def test_to_check_goes_to_the_next_one_each_time(phone, others):
    doubtful = [reading_of(score=number, doubtful={(3, 3)}, path=f"{number}.png") for number in range(3)]
    load(phone, *doubtful, *(reading_of(score=20180 + 4 * number) for number in range(others)))
    for name in ("0.png", "1.png", "2.png", "0.png"):
        press(phone, "3 to check")
        card = phone.locator(".card", has=phone.locator(".doubtful:focus"))
        expect(card.locator("h3")).to_have_text(name)
        expect(card.locator(".board")).to_be_in_viewport(ratio=1)
        phone.keyboard.press("Escape")


def test_to_check_waits_for_a_card_that_is_on_its_way(page):
    held_back(page, "card")
    with page.expect_request("**/page/card"):
        load(page, reading_of(doubtful={(3, 3)}))
    press(page, "1 to check")
    expect(page.locator(".doubtful")).to_have_count(0)
    page.unroute("**/page/card*")  # this lets the held requests go on
    expect(page.locator(".doubtful")).to_be_focused()


def test_the_notice_for_pasted_text_goes_away(page):
    allow_clipboard(page)
    page.clock.install()
    page.evaluate("navigator.clipboard.writeText('words')")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#notice")).to_have_text("There is no picture on the clipboard.")
    page.clock.run_for(10_000)
    expect(page.locator("#notice")).to_be_hidden(timeout=2_000)


def test_a_score_of_26_digits_is_refused_when_typed(page):
    load(page, reading_of())
    set_score(page, "9" * 26)
    expect(page.locator("#score-dialog .problem")).to_contain_text("too large")
    page.keyboard.press("Escape")
    assert ",20180," in downloaded(page, "CSV")


def test_a_reload_keeps_the_results_their_previews_and_their_undo(page):
    pick(page, shot=(FIXTURES / "original-512.png").read_bytes())
    set_score(page, "4")
    expect(page.locator(".in-game")).to_have_text("4")
    page.evaluate("addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)")  # as on iOS
    page.reload()
    expect(page.locator(".in-game")).to_have_text("4")
    expect(page.locator(".card .shot img")).to_have_attribute("src", re.compile("^data:image/webp"))
    press(page, "Undo")
    expect(page.locator(".badge")).to_have_text(["Fits", "In play"])


def test_the_page_says_at_once_and_asks_before_a_reload_if_the_results_cannot_be_kept(browser, client):
    with browser.new_context() as context:
        needs_chromium(page := context.new_page())
        page.goto(client.url)
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
        load(page, reading_of())
        expect(page.locator("#notice")).to_contain_text("cannot keep these results")
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => location.reload())")
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()
        expect(figures(page)).to_have_text(AS_READ)


def test_a_download_that_is_dropped_back_in_meets_its_picture(page):
    picture = {"shot.png": (FIXTURES / "original-512.png").read_bytes()}
    pick(page, **picture)
    set_score(page, "4")
    expect(page.locator(".in-game")).to_have_text("4")
    saved = downloaded(page, "JSON")
    press(page, "Clear")
    pick(page, **{"score2048.json": saved.encode()})
    expect(page.locator(".in-game")).to_have_text("4")
    pick(page, **picture)
    expect(page.locator(".card .shot")).to_be_visible()
    assert downloaded(page, "JSON") == saved


def test_a_phone_without_the_token_is_told_legibly_to_scan_the_code(browser):
    with (
        hosted(token="a-token") as client,
        watched_page(browser, viewport={"width": 390, "height": 700}, is_mobile=True) as page,
    ):
        assert page.goto(client.url).status == 403
        expect(page.locator("h1")).to_contain_text("Scan the code")
        assert page.evaluate("innerWidth") == 390  # not laid out for a desktop and then shrunk
