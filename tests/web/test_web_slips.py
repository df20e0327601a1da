"""Nothing on the page is lost or changed by a slip, a reload, or a server that is slow or gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import BOARD, HOSTILE_NAME, hosted, reading_of, watched_page
from tests.command import blank_bytes
from tests.screenshots import FIXTURES
from tests.web.gestures import downloaded, figures, load, pick, press, records, set_score, set_tile

pytestmark = pytest.mark.chromium

AS_READ = ["20,340.4", "20,180"]


def held_back(page, route):
    held = []
    page.route(f"**/page/{route}", lambda request: held.append(request))
    return held


def tap_twice(page, locator):
    """The taps are stamped 150 ms apart, however slow the machine, and the second lands on whatever is there then."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000
    for count, delay in ((1, 0), (2, 0.15)):
        for step in ("mousePressed", "mouseReleased"):
            tap = {"type": step, "button": "left", "clickCount": count, "timestamp": start + delay}
            session.send("Input.dispatchMouseEvent", tap | point)
        yield point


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
    press(page, "Undo the removal")
    expect(page.locator(".card h3")).to_have_text(["20176.png", "20180.png", "20184.png"])
    expect(page.locator("#removed")).to_be_hidden()


def test_clearing_can_be_undone_with_the_corrections(page):
    load(page, reading_of())
    set_tile(page, "Row 1, column 1", 2)
    press(page, "Clear")
    expect(page.locator("#results")).to_be_hidden()
    press(page, "Undo the removal")
    expect(page.get_by_role("button", name="Row 1, column 1: 2 (corrected)")).to_be_visible()


def test_undo_takes_back_one_correction_at_a_time(page):
    load(page, reading_of())
    set_tile(page, "Row 1, column 1", 2)
    set_tile(page, "Row 1, column 2", 8)
    press(page, "Undo the last correction")
    expect(page.locator(".tile.corrected")).to_have_text(["2"])
    press(page, "Undo the last correction")
    expect(page.locator('.corrected, [data-action="undo"]:visible')).to_have_count(0)
    assert records(page) == [reading_of().to_dict()]


def test_a_download_or_a_stop_in_mid_run_says_how_many_are_left_out(page):
    load(page, reading_of())
    held = held_back(page, "read")
    pick(page, **dict.fromkeys("abcdefgh", b""))
    expect(page.locator("#progress")).to_have_text("0 of 8")
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert download.value.suggested_filename == "score2048-1-of-9.csv"
    expect(page.locator("#notice")).to_have_text("The download has 1 result. 8 files are left out, not yet read.")

    press(page, "Stop")
    for route in held:
        route.continue_()
    expect(page.locator("#count")).to_have_text("4 results")
    expect(page.locator("#paused p")).to_have_text("Stopped. 5 files are left out, not yet read.")
    assert "incomplete: 5 files had not been read" in downloaded(page, "report")

    page.unroute("**/page/read")
    pick(page, z=b"")  # this does not start the rest again
    press(page, "Back to the list")
    expect(page.locator("#count")).to_have_text("5 results")
    press(page, "Continue")
    expect(page.locator("#count")).to_have_text("10 results")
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
    page.route("**/page/read", lambda route: route.abort())
    pick(page, **{HOSTILE_NAME: blank_bytes()})
    expect(page.locator("#paused p")).to_contain_text("The connection was lost")
    expect(page.locator(".card")).to_have_count(0)
    page.unroute("**/page/read")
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
    page.unroute("**/page/card")  # this lets the held requests go on
    expect(page.locator(".doubtful")).to_be_focused()


def test_the_notice_for_pasted_text_goes_away(page):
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
    page.reload()
    expect(page.locator(".in-game")).to_have_text("4")
    expect(page.locator(".card .shot img")).to_have_attribute("src", re.compile("^data:image/webp"))
    press(page, "Undo the last correction")
    expect(page.locator(".badge")).to_have_text(["Fits", "In play"])


def test_a_reload_asks_first_if_the_results_cannot_be_kept(browser, client):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(client.url)
        load(page, reading_of())
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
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
