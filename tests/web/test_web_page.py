"""The page in Chromium, against the real server and pipeline."""

import csv
import io
import json
import zipfile
from base64 import b64encode

import pillow_heif
import pytest
from PIL import Image
from playwright.sync_api import expect

import score2048
from tests.browser import (
    BOARD,
    HOSTILE_NAME,
    hosted,
    listed,
    needs_chromium,
    reading_of,
    scrolls_sideways,
    watched_page,
)
from tests.command import blank_bytes, put, put_zip
from tests.recordings import LOG, settled, short_game, write_video
from tests.screenshots import FIXTURES, LABELS
from tests.web.gestures import (
    allow_clipboard,
    downloaded,
    drag_frame,
    drop,
    figures,
    load,
    pick,
    pick_folder,
    press,
    records,
    set_score,
    set_tile,
)

pytestmark = pytest.mark.chromium

GAME = FIXTURES / "original-512.png"
LABEL = LABELS[GAME.name]
FIGURES = [f"{LABEL['estimate']:,}", f"{LABEL['score']:,}"]


def test_a_dropped_screenshot_is_read(page):
    drop(page, GAME)
    expect(figures(page)).to_have_text(FIGURES)
    expect(page.locator(".tile")).to_have_text([str(value or "") for row in LABEL["board"] for value in row])
    expect(page.locator(".answer.fits")).to_contain_text("This score fits the board.")
    expect(page.locator(".card .shot img")).to_have_js_property("naturalHeight", 640)
    expect(page.locator("#announcement")).to_contain_text(f"Estimate {FIGURES[0]}")


def test_the_main_button_opens_the_file_chooser(page):
    needs_chromium(page)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose screenshots")
    assert chooser.value.is_multiple()


def test_a_video_gives_its_last_position_a_plot_and_its_frame_at_full_size(page, tmp_path):
    pick(page, **{"game.mp4": short_game(tmp_path / "game.mp4").read_bytes()})
    expect(page.locator(".tile")).to_have_text([str(value or "") for row in LOG[2]["board"] for value in row])
    expect(page.locator(".timeline")).to_contain_text("3 positions in 1 game")
    press(page, "Enlarge the picture")
    expect(page.locator("#picture-dialog img")).to_have_js_property("naturalHeight", settled(0).height)


def test_a_video_with_no_board_shows_a_frame(page, tmp_path):
    video = write_video(tmp_path / "cat.mp4", [Image.new("RGB", (320, 240), "teal")] * 3)
    pick(page, **{"cat.mp4": video.read_bytes()})
    expect(page.locator(".status-no_board .shot img")).to_have_js_property("naturalWidth", 320)


def test_a_pasted_screenshot_is_read(page):
    copy = """async (text) => {
        const picture = new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], { type: "image/png" });
        await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    }"""
    allow_clipboard(page)
    page.evaluate(copy, b64encode(GAME.read_bytes()).decode())
    page.keyboard.press("ControlOrMeta+V")
    expect(figures(page)).to_have_text(FIGURES)


@pytest.mark.parametrize("add", [drop, pick_folder], ids=["drop", "pick"])
def test_a_folder_s_pictures_are_read_in_natural_order(page, tmp_path, add):
    for name in ("IMG_10.PNG", "IMG_9.png", "old/1.png", "._IMG_9.png", "__MACOSX/2.png", "notes.txt"):
        put(tmp_path / "shots", name, data=blank_bytes() + name.encode())
    put(tmp_path / "shots", "1.annotated.png", "clip.mov")
    add(page, tmp_path / "shots")
    expect(page.locator(".status-no_board h3")).to_have_text(["shots/IMG_9.png", "shots/IMG_10.PNG", "shots/old/1.png"])
    expect(page.locator("#count")).to_have_text("0 games in 3 pictures")
    expect(page.locator("#notice")).to_contain_text("Not read: 1 video")


def test_a_zip_is_read_like_a_folder_and_a_damaged_member_costs_one_result(page):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr('Фото/"10".png', GAME.read_bytes())
        archive.writestr('Фото/"9".png', b"will be damaged")
        archive.writestr("inner.zip", b"")
    pick(page, **{"Takeout.zip": file.getvalue().replace(b"will be", b"is very")})
    expect(page.locator("#notice")).to_contain_text("Not read: 1 zip inside a zip")
    expect(figures(page)).to_have_text(FIGURES)
    assert [(record["path"], record["status"]) for record in records(page)] == [
        ('Takeout.zip/Фото/"9".png', "error"),
        ('Takeout.zip/Фото/"10".png', "ok"),
    ]


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
def test_a_takeout_s_pictures_are_dated_by_their_sidecars(page, tmp_path, packed):
    sidecar = b'{"photoTakenTime": {"timestamp": "1714550400"}}'
    files = {"Takeout/a.png": blank_bytes(), "Takeout/a.png.supplemental-metadata.json": sidecar}
    if packed:
        pick(page, **{"a.zip": put_zip(tmp_path / "a.zip", files).read_bytes()})
    else:
        for name, data in files.items():
            put(tmp_path, name, data=data)
        pick_folder(page, tmp_path / "Takeout")
    expect(page.locator(".status-no_board")).to_be_visible()
    assert [record["taken_at"] for record in records(page)] == ["2024-05-01T08:00:00+00:00"]


def test_the_parts_of_an_export_that_are_dropped_together_share_their_sidecars(page, tmp_path):
    put(tmp_path, "Takeout/Photos/a.png")
    put(tmp_path, "Takeout 2/Photos/a.png.json", data=b'{"photoTakenTime": {"timestamp": "1714550400"}}')
    drop(page, tmp_path / "Takeout", tmp_path / "Takeout 2")
    expect(page.locator(".status-no_board")).to_be_visible()
    assert [record["taken_at"] for record in records(page)] == ["2024-05-01T08:00:00+00:00"]


@pytest.mark.parametrize("name", ["games.jsonl", "games.ndjson"])
def test_json_lines_are_taken_under_either_name_that_the_command_writes(page, name):
    pick(page, **{name: json.dumps(reading_of().to_dict()).encode()})
    expect(page.locator("#count")).to_have_text("1 game")


def test_a_bad_file_gets_its_reason_and_the_others_go_on(page):
    pick(page, **{HOSTILE_NAME: b"", "game.png": GAME.read_bytes()})
    expect(page.locator(".status-error h3")).to_have_text(HOSTILE_NAME)
    expect(page.locator(".status-error .message p")).to_have_text("The file is empty.")
    expect(figures(page)).to_have_text(FIGURES)


def test_a_file_that_the_server_refuses_gets_a_card_and_a_record(page):
    pick(page, **{"games.zip": b"no zip", "notes.json": b"[1]"})
    expect(page.locator(".status-error .message")).to_contain_text(["zip", "record"])
    assert [(record["path"], record["status"]) for record in records(page)] == [
        ("games.zip", "error"),
        ("notes.json", "error"),
    ]


def test_heic_is_shown_although_the_browser_cannot_decode_it(page):
    pillow_heif.from_pillow(Image.new("RGB", (1800, 900), "teal")).save(file := io.BytesIO())
    pick(page, **{"photo.heic": file.getvalue()})
    press(page, "Enlarge the picture")
    expect(page.locator("#picture-dialog img")).to_have_js_property("naturalWidth", 1800)


def test_a_phone_shows_the_whole_picture_while_a_score_is_typed_and_at_full_size(phone):
    path = FIXTURES / "original-floating-low.png"
    with Image.open(path) as image:
        width, height = image.size
    pick(phone, shot=path.read_bytes())
    phone.locator('[data-action="score"]').press("Enter")
    picture = phone.locator("#score-dialog img")
    expect(picture).to_have_js_property("naturalHeight", height)
    expect(picture).to_be_in_viewport(ratio=1)
    expect(phone.locator("#score-dialog input")).to_be_in_viewport(ratio=1)
    press(phone.locator("#score-dialog"), "Enlarge the picture")
    press(phone, "full size")
    expect(phone.locator("#picture-dialog img")).to_have_js_property("width", width)


def test_corrections_are_scored_marked_and_downloaded(page):
    pick(page, **{GAME.name: GAME.read_bytes()})
    set_tile(page, "Row 1, column 1", 64)
    estimate = score2048.estimate([[64, *LABEL["board"][0][1:]], *LABEL["board"][1:]])
    expect(figures(page)).to_have_text([f"{estimate:,}", FIGURES[1]])
    expect(page.locator(".badge.corrected")).to_be_visible()
    expect(page.locator(".card .shot")).to_be_visible()

    set_score(page, "7,680")
    expect(figures(page)).to_have_text([f"{estimate:,}", "7,680"])
    [row] = csv.DictReader(io.StringIO(downloaded(page, "CSV")))
    assert (row["path"], row["estimate"], row["in_game"]) == (GAME.name, str(estimate), "7680")
    assert row["message"] == "corrected by the user: row 1 column 1, the score"


def test_many_results_are_an_overview_that_follows_a_correction(page):
    games = [reading_of(score=20180 + 4 * number, path=f"{number}.png") for number in range(3)]
    copy, doubtful_copy = reading_of(path="copy.png"), reading_of(doubtful={(0, 0)}, path="blurred.png")
    misread, cat = reading_of(score=2018, path="misread.png"), reading_of([], score=None, path="cat.png")
    load(page, *games, copy, doubtful_copy, misread, cat)
    expect(listed(page)).to_have_text(["0.png", "1.png", "2.png", "misread.png"])
    expect(page.locator("tbody summary")).to_have_text("2 copies")
    expect(page.locator("#to-check")).to_be_hidden()
    assert [record["duplicate_of"] for record in records(page)][2:5] == [None, "0.png", "0.png"]
    assert "cat.png" not in downloaded(page, "report")

    expect(page.locator("#count")).to_have_text("4 games in 7 pictures")
    expect(page.locator(".no-games")).to_contain_text("1 picture with no sign of a game")
    press(page, "Look through it")
    expect(page.locator("#card-dialog h3")).to_have_text("cat.png")
    press(page, "Back to the list")
    page.locator("label.mismatch").click()
    press(page.locator("tbody"), "misread.png")
    set_score(page, "20192")
    expect(page.locator("#card-dialog .badge")).to_have_text(["Fits", "In play", "Corrected"])
    expect(page.locator(".filters label")).to_have_text(["All 4", "Fits 4"])

    press(page, "Back to the list")
    pick(page, shot=GAME.read_bytes())  # a single picture is opened, or it would be lost in the list
    expect(page.locator("#card-dialog .headline dd")).to_have_text(FIGURES)


def test_many_doubtful_cells_are_counted_and_not_named(page):
    load(page, reading_of(doubtful={(row, column) for row in range(2) for column in range(3)}))
    expect(page.locator(".message p")).to_have_text("Unsure of 6 cells; the scores are provisional.")


def test_a_frame_that_finds_nothing_offers_typing_the_board(page):
    pick(page, blank=blank_bytes())
    press(page, "Frame the board")
    expect(page.locator("#frame-typing")).to_be_hidden()
    drag_frame(page, (2, 2, 30, 30))
    press(page, "Type the board instead")
    page.get_by_label("Tiles", exact=True).fill(str(BOARD))
    press(page, "Score the board")
    expect(page.locator(".estimate")).to_have_text("20,340.4")
    expect(page.locator(".card h3")).to_have_text(["blank"])


def test_retyping_only_the_score_leaves_the_board_in_doubt(page):
    load(page, reading_of([[2, None], [4, 8]], doubtful={(0, 1)}))
    press(page, "retype the board")
    page.get_by_label("In-game score (optional)").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator(".in-game")).to_have_text("20")
    assert [(record["status"], record["corrections"]) for record in records(page)] == [("uncertain", ["in_game"])]


def test_a_doubtful_cell_stands_out_until_it_is_confirmed(page):
    load(page, reading_of(doubtful={(3, 3)}))
    page.get_by_role("button", name="1 to check").click()
    expect(page.get_by_role("button", name="Row 4, column 4: 2048 (doubtful)")).to_be_focused()
    page.get_by_role("button", name="The board is right").click()
    expect(page.locator(".badge")).to_have_text(["Fits", "In play", "Corrected"])
    expect(page.locator(".doubtful, #to-check:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("score", "step", "text"), [(20000, 100, "20.0k"), (20000, 1000, "20k"), (1_200_000, 100_000, "1.2M")]
)
def test_a_rounded_score_is_offered_for_correction_as_the_game_showed_it(page, score, step, text):
    load(page, reading_of(score=score, step=step))
    page.get_by_role("button", name="Correct the score").click()
    expect(page.get_by_role("dialog").get_by_label("In-game score")).to_have_value(text)


def test_a_typed_board_is_given_its_score_later(page):
    page.get_by_role("button", name="Type a board").click()
    page.get_by_label("Tiles", exact=True).fill(str(BOARD))
    press(page, "Score the board")
    press(page, "Add the score")
    page.get_by_role("dialog").get_by_label("In-game score").fill("20180")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text(["20,340.4", "20,180"])


def test_a_board_is_typed_and_a_mistake_explained(page):
    page.get_by_role("button", name="Type a board").click()
    page.get_by_label("Tiles", exact=True).fill("2 4 6 8")
    press(page, "Score the board")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("6 at position 3 is not a tile")
    page.get_by_label("Tiles", exact=True).fill(str(BOARD))
    page.get_by_label("In-game score (optional)").fill("20180")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text(["20,340.4", "20,180"])


def test_a_board_is_filled_in_by_keyboard_alone(page):
    def type_keys(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.locator("#type-board").focus()
    type_keys("Enter", "Tab", "Enter")
    expect(page.locator(".card")).to_be_focused()
    type_keys(*["Tab"] * 4, "ArrowDown", "ArrowRight", "Enter")
    expect(page.get_by_role("dialog", name="Row 2, column 2")).to_be_visible()
    type_keys("Tab", "Tab", "Enter")
    expect(page.get_by_role("button", name="Row 2, column 2: 4")).to_be_focused()
    expect(page.locator(".estimate")).to_have_text("3.6")


def test_a_phone_with_the_token_reads_the_example_and_asks_no_other_server(browser):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    with hosted(token="a-token") as client, watched_page(browser, **phone) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{client.url}?token=a-token")
        page.get_by_role("button", name="Try an example").click()
        expect(page.locator(".in-game")).to_have_text(f"{LABELS['original-2048.png']['score']:,}")
        assert not scrolls_sideways(page)
        assert all(url.startswith((client.url, "data:", "blob:")) for url in asked)
