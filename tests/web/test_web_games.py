"""The page's list of games."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from score2048._views.formats import json_text
from tests.browser import listed, needs_chromium, reading_of, scrolls_sideways, watched_page
from tests.camera_rolls import moment, picture
from tests.web.gestures import load, pick, press, records, set_tile

pytestmark = pytest.mark.chromium

SMALL = picture(((2, 4, 2), (8, 16, 8), (64, 32, 4)), 500, path="small.png")
GAMES = [SMALL, *(reading_of(score=20180 + 4 * number, path=f"{number}.png") for number in range(3))]
PLAY = [moment(40), moment(60), moment(-1), moment(-1, path="sent.jpg", scale=0.6)]


def test_a_game_opens_to_its_other_pictures_and_they_can_be_set_apart(page):
    load(page, *PLAY, *GAMES)
    expect(page.locator("#count")).to_have_text("5 games in 8 pictures")
    press(page.locator("tbody"), "-1.png")
    expect(page.locator("#card-dialog .relatives .name")).to_have_text(["40.png", "60.png", "sent.jpg"])
    press(page, "Not the same game: 60.png")
    expect(page.locator("#card-dialog .relatives .name")).to_have_text(["sent.jpg"])
    expect(page.locator("tbody summary")).to_have_text(["1 earlier moment", "1 copy"])
    for button, count in (("Undo", 5), ("Redo", 6)):
        press(page, button)
        expect(page.locator("#count")).to_contain_text(f"{count} games")
    press(page, "Back to the list")
    press(page.locator("tbody"), "60.png")
    press(page, "Let them join again")
    expect(page.locator("#count")).to_contain_text("5 games")


def test_two_games_are_joined(phone):
    later = moment(90, path="later.png", colour="#20242c")
    load(phone, moment(40), later, *GAMES)
    press(phone.locator("tbody"), "later.png")
    press(phone, "Same game as another?")
    expect(phone.locator("#join-dialog li span")).to_have_text(["40.png", "0.png", "1.png", "2.png"])
    press(phone.locator("#join-dialog"), "40.png")
    expect(phone.locator("#count")).to_have_text("5 games in 6 pictures")
    expect(phone.locator("#card-dialog .relatives .name")).to_have_text(["40.png"])
    press(phone, "Not the same game: 40.png")
    expect(phone.locator("#count")).to_have_text("6 games")


def test_a_removed_game_is_not_brought_back_by_an_export_with_other_paths(page):
    load(page, *PLAY)
    press(page, "Remove -1.png")
    expect(page.locator("#count")).to_have_text("0 games")
    pick(page, **{"old.json": json_text(replace(each, path=f"Pictures/{each.path}") for each in PLAY).encode()})
    expect(page.locator("#notice")).to_have_text("4 pictures of removed games stay out of the list.")
    assert records(page) == []
    press(page, "Undo")
    expect(page.locator("#notice")).to_be_hidden(timeout=3_000)


def test_the_filters_combine_and_outlast_a_change(page):
    load(page, *PLAY, *GAMES)
    page.get_by_label("Finished or in play").select_option("Finished")
    expect(listed(page)).to_have_text(["-1.png", "small.png"])
    expect(page.locator(".filters label")).to_have_text(["All 2", "Fits 2"])
    page.get_by_label("Board size").select_option("4×4")
    press(page.locator("tbody"), "-1.png")
    press(page, "Not the same game: sent.jpg")
    expect(listed(page)).to_have_text(["-1.png", "sent.jpg"])


def test_back_closes_one_dialog_at_a_time_and_closing_leaves_no_step_behind(page, client):
    load(page, *PLAY, *GAMES)
    press(page.locator("tbody"), "small.png")
    press(page, "Row 1, column 1")
    for count in (2, 1):
        expect(page.locator("dialog[open]")).to_have_count(count)
        page.evaluate("history.back()")
    expect(page.locator("dialog[open]")).to_have_count(0)
    press(page.locator("tbody"), "small.png")
    press(page, "Back to the list")
    page.wait_for_function("() => !history.state")
    assert page.url == client.url


def test_a_long_path_keeps_its_file_name_on_a_phone(phone):
    load(phone, *GAMES, moment(90, path="A folder with a long name/" * 5 + "IMG_0412.PNG"))
    name = phone.locator("tbody .name span", has_text="IMG_0412.PNG")
    name.scroll_into_view_if_needed()
    expect(name).to_be_in_viewport(ratio=0.99)
    assert name.bounding_box()["height"] < 30
    assert not scrolls_sideways(phone)


def test_the_page_works_without_what_safari_15_lacks(browser, client):
    def unknown(route):
        css = client.ask(route.request.url.removeprefix(client.url[:-1])).body.decode()
        css = re.sub(r"(?<=\d)(cqi|dvh)|color-mix|:has|:focus-visible", r"\g<0>-unknown", css)
        route.fulfill(body=css, content_type="text/css")

    with watched_page(browser, viewport={"width": 390, "height": 700}) as page:
        needs_chromium(page)
        page.route("**/*.css", unknown)
        page.add_init_script(
            """for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
            delete Array.prototype.at; delete Array.prototype.findLast; delete SubmitEvent.prototype.submitter;
            delete HTMLElement.prototype.togglePopover; delete window.structuredClone;"""
        )
        page.goto(client.url)
        load(page, *PLAY, *GAMES)
        press(page.locator("tbody"), "small.png")
        set_tile(page, "Row 1, column 1", 1024)
        tile = page.locator("#card-dialog .tile.corrected")
        tile.click(trial=True)  # nothing covers it
        assert tile.evaluate("tile => parseFloat(getComputedStyle(tile.parentElement).columnGap)") > 3
        page.keyboard.press("Escape")
        expect(page.locator("#card-dialog")).to_be_hidden()
        assert not scrolls_sideways(page)
