"""The page in Chromium, against the real server and pipeline."""

import csv
import io
import json
from base64 import b64encode

import pillow_heif
import pytest
from PIL import Image
from playwright.sync_api import expect

import score2048
from score2048._web import app
from tests.browser import BOARD, HOSTILE_NAME, hosted, reading_of, scrolls_sideways, watched_page
from tests.command import blank_bytes, put
from tests.screenshots import FIXTURES, LABELS

pytestmark = pytest.mark.chromium

GAME = FIXTURES / "original-512.png"
LABEL = LABELS[GAME.name]
FIGURES = [f"{LABEL['estimate']:,}", f"{LABEL['score']:,}"]


@pytest.fixture(scope="module")
def client():
    with hosted() as client:
        yield client


@pytest.fixture
def page(browser, client):
    with watched_page(browser, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto(client.url)
        yield page


def drop(page, *paths):
    """As from a file manager: the browser itself makes the events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def pick(page, **files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose screenshots").click()
    chooser.value.set_files([{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()])


def downloaded(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {kind}").click()
    return download.value.path().read_text("utf-8-sig")


def figures(page):
    return page.locator(".headline dd")


def test_a_dropped_screenshot_is_read(page):
    drop(page, GAME)
    expect(figures(page)).to_have_text(FIGURES)
    expect(page.locator(".tile")).to_have_text([str(value or "") for row in LABEL["board"] for value in row])
    expect(page.get_by_role("img", name="Likely range")).to_be_visible()
    expect(page.locator(".shot")).to_have_js_property("naturalHeight", 720)
    expect(page.get_by_role("status")).to_contain_text(f"estimate {LABEL['estimate']}")


def test_a_pasted_screenshot_is_read(page):
    copy = """async (text) => {
        const picture = new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], { type: "image/png" });
        await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    }"""
    page.evaluate(copy, b64encode(GAME.read_bytes()).decode())
    page.keyboard.press("ControlOrMeta+V")
    expect(figures(page)).to_have_text(FIGURES)


@pytest.mark.parametrize(
    "add", [drop, lambda page, folder: page.set_input_files("#folder", folder)], ids=["drop", "pick"]
)
def test_a_folder_s_pictures_are_read_in_natural_order(page, tmp_path, add):
    put(tmp_path / "shots", "IMG_10.PNG", "IMG_9.png", "old/1.png", "._IMG_9.png", "__MACOSX/2.png", "notes.txt")
    add(page, tmp_path / "shots")
    expect(page.locator(".status-no_board h3")).to_have_text(["shots/IMG_9.png", "shots/IMG_10.PNG", "shots/old/1.png"])
    expect(page.locator("#count")).to_have_text("3 results")


def test_a_bad_file_gets_its_reason_and_the_others_go_on(page):
    pick(page, **{HOSTILE_NAME: b"", "game.png": GAME.read_bytes()})
    expect(page.locator(".status-error h3")).to_have_text(HOSTILE_NAME)
    expect(page.locator(".status-error .message")).to_have_text("The file is empty.")
    expect(figures(page)).to_have_text(FIGURES)


def test_a_file_that_never_reaches_the_server_gets_a_card_and_a_record(page):
    page.route("**/page/read", lambda route: route.abort())
    pick(page, **{HOSTILE_NAME: blank_bytes()})
    expect(page.locator(".status-error")).to_contain_text("still running?")
    assert [(record["path"], record["status"]) for record in json.loads(downloaded(page, "JSON"))] == [
        (HOSTILE_NAME, "error")
    ]


def test_heic_has_a_preview(page):
    pillow_heif.from_pillow(Image.new("RGB", (180, 90), "teal")).save(file := io.BytesIO())
    pick(page, **{"photo.heic": file.getvalue()})
    expect(page.locator(".shot")).to_have_js_property("naturalWidth", 720)


def test_corrections_are_scored_marked_downloaded_and_undone(page):
    drop(page, GAME)
    page.get_by_role("button", name="Row 1, column 1:").click()
    page.get_by_role("dialog").get_by_role("button", name="64", exact=True).click()
    estimate = score2048.estimate([[64, *LABEL["board"][0][1:]], *LABEL["board"][1:]])
    expect(figures(page)).to_have_text([f"{estimate:,}", FIGURES[1]])
    expect(page.locator(".badge.corrected")).to_be_visible()
    expect(page.locator(".shot")).to_be_visible()

    page.get_by_role("button", name="Correct the score").click()
    page.get_by_role("dialog").get_by_label("In-game score").fill("7,680")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text([f"{estimate:,}", "7,680"])

    [row] = csv.DictReader(io.StringIO(downloaded(page, "CSV")))
    assert (row["path"], row["estimate"], row["in_game"]) == (GAME.name, str(estimate), "7680")
    assert row["message"] == "corrected by the user: row 1 column 1, the score"

    page.get_by_role("button", name="Undo").click()
    expect(figures(page)).to_have_text(FIGURES)
    assert json.loads(downloaded(page, "JSON"))[0]["board"] == LABEL["board"]


def test_a_doubtful_cell_stands_out_until_it_is_confirmed(page, monkeypatch):
    monkeypatch.setattr(app, "read_picture", lambda *_, **__: reading_of(doubtful={(3, 3)}))
    drop(page, GAME)
    page.get_by_role("button", name="1 to check").click()
    expect(page.get_by_role("button", name="Row 4, column 4: 2048 (doubtful)")).to_be_focused()
    page.get_by_role("button", name="The board is right").click()
    expect(page.locator(".badge")).to_have_text(["Typical", "Corrected"])
    expect(page.locator(".doubtful, #uncertain:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("score", "step", "text"), [(20000, 100, "20.0k"), (20000, 1000, "20k"), (1_200_000, 100_000, "1.2M")]
)
def test_a_rounded_score_is_offered_for_correction_as_the_game_showed_it(page, monkeypatch, score, step, text):
    monkeypatch.setattr(app, "read_picture", lambda *_, **__: reading_of(score=score, step=step))
    pick(page, shot=blank_bytes())
    page.get_by_role("button", name="Correct the score").click()
    expect(page.get_by_role("dialog").get_by_label("In-game score")).to_have_value(text)


def test_a_typed_board_is_given_its_score_later(page):
    page.get_by_role("button", name="Type a board").click()
    page.get_by_label("Tiles", exact=True).fill(str(BOARD))
    page.get_by_role("button", name="Score the board").click()
    page.get_by_role("button", name="Add the score").click()
    page.get_by_role("dialog").get_by_label("In-game score").fill("20180")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text(["20,340.4", "20,180"])


def test_a_board_is_typed_and_a_mistake_explained(page):
    page.get_by_role("button", name="Type a board").click()
    page.get_by_label("Tiles", exact=True).fill("2 4 6 8")
    page.get_by_role("button", name="Score the board").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("6 at position 3 is not a tile")
    page.get_by_label("Tiles", exact=True).fill(str(BOARD))
    page.get_by_label("In-game score (optional)").fill("20180")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text(["20,340.4", "20,180"])


def test_a_board_is_filled_in_by_keyboard_alone(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Tab", "Enter", "Tab", "Enter")
    expect(page.locator(".card")).to_be_focused()
    press("Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter")
    expect(page.get_by_role("dialog", name="Row 2, column 2")).to_be_visible()
    press("Tab", "Tab", "Enter")
    expect(page.get_by_role("button", name="Row 2, column 2: 4")).to_be_focused()
    expect(page.locator(".estimate")).to_have_text("3.6")


def test_results_are_removed_and_cleared(page):
    pick(page, a=b"", b=b"", c=b"")
    expect(page.locator("#count")).to_have_text("3 results")
    page.get_by_role("button", name="Remove b").click()
    assert [record["path"] for record in json.loads(downloaded(page, "JSON"))] == ["a", "c"]
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#results")).to_be_hidden()


def test_a_long_batch_shows_progress_and_can_be_stopped(page):
    held = []
    page.route("**/page/read", lambda route: held.append(route))
    pick(page, **dict.fromkeys("abcdefgh", b""))
    expect(page.locator("#progress")).to_have_text("0 of 8")
    page.get_by_role("button", name="Stop").click()
    for route in held:
        route.continue_()
    expect(page.locator("#reading")).to_be_hidden()
    expect(page.locator("#count")).to_have_text("3 results")


def test_a_phone_with_the_token_reads_the_example_and_asks_no_other_server(browser):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    with hosted(token="a-token") as client, watched_page(browser, **phone) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{client.url}?token=a-token")
        page.get_by_role("button", name="Try an example").tap()
        expect(page.locator(".in-game")).to_have_text(f"{LABELS['original-2048.png']['score']:,}")
        assert not scrolls_sideways(page)
        assert all(url.startswith((client.url, "data:")) for url in asked)
