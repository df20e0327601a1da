"""`score2048 check` and `score2048.check`, on real pictures."""

import csv
import html
import json
import socket

import pytest
from PIL import Image

import score2048
from tests.check import exports
from tests.command import game, game_bytes, put, run
from tests.recordings import animation
from tests.screenshots import FIXTURES, fixture

RETRY = FIXTURES / "recordings" / "retry.webp"
NAME = '=1+1 <img src=x onerror=alert(1)> \x1b[2J "Счёт"'


def sheet_of(folder, *rows):
    with (folder / "entries.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "picture", "score"), *rows])
    return folder / "entries.csv"


def test_the_example_is_as_in_the_manual():
    done = run("check", "fixtures/entries.csv", "--jobs", 1, cwd=FIXTURES.parent)
    assert done.returncode == 1
    assert done.stdout.endswith("10 entries: 4 accepted, 6 for review\n")
    example = (FIXTURES.parent / "docs" / "check.md").read_text("utf-8").split("```\n")[2]
    assert example.startswith("Rank") and done.stdout.startswith(example.removesuffix("  ...\n"))


def test_a_shrunk_or_cropped_picture_sends_the_original_to_review_too(tmp_path):
    original = FIXTURES / "original-512.png"
    image, cells = fixture(original.name), score2048.read(original).cells
    image.reduce(3).save(tmp_path / "shrunk.jpg")
    image.crop((0, cells[0].box.y - 60, image.width, cells[-1].box.y + 300)).reduce(2).save(tmp_path / "cropped.jpg")
    sheet = sheet_of(tmp_path, ("A", "shrunk.jpg", 7364), ("B", "cropped.jpg", 7400), ("C", original, 7364))
    entries = score2048.check(sheet, jobs=1)
    assert [(entry.reasons, entry.reading.duplicate_of) for entry in entries] == [(("same-board",), None)] * 3


def test_a_bad_row_goes_to_review_and_no_address_is_fetched(tmp_path):
    put(tmp_path, "shots/a.png", data=game_bytes())
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/b.png"
        cells = [address, "", "shots", "shots/*.png", "a\0.png", "shots\\a.png"]
        entries = score2048.check(sheet_of(tmp_path, *[("A", cell, "") for cell in cells]), jobs=1)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert [entry.reasons for entry in entries] == [("unreadable",)] * 5 + [()]
    assert "never fetched" in entries[0].sentences[0]


def test_names_stay_text_in_a_spreadsheet_and_a_page(tmp_path):
    path, reading = game()
    sheet = sheet_of(tmp_path, (NAME, path, reading.in_game))
    done = run("check", sheet, "--size=any", "--any-rules", "-o", "out.csv", "--report", "out.html", cwd=tmp_path)
    assert done.returncode == 0
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    shown = NAME.replace("\x1b", "\\x1b")
    assert (row["name"], row["outcome"], row["rank"], row["sha256"]) == (f"'{shown}", "accepted", "1", reading.sha256)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<img src=x" not in page and shown in html.unescape(page) and "data:image/webp" in page


def test_names_stay_text_in_a_terminal_and_exact_in_json(tmp_path):
    sheet = sheet_of(tmp_path, (NAME, "gone.png", "9.700"))
    assert "\\x1b[2J" in run("check", sheet).stdout
    (record,) = json.loads(run("check", sheet, "--format", "json").stdout)
    expected = {"name": NAME, "claimed": 9700, "outcome": "review", "reasons": ["unreadable"], "rank": None}
    assert record.items() >= (expected | {"status": "error"}).items()


@pytest.mark.parametrize(("option", "name"), [("-o", "entries.csv"), ("--report", "entries.csv"), ("-o", "shot.txt")])
def test_the_sheet_and_its_pictures_are_never_overwritten(tmp_path, option, name):
    put(tmp_path, "shot.txt", data=b"text, which could pass for earlier results")
    sheet, before = sheet_of(tmp_path, ("A", "a\0.png", 4), ("B", "shot.txt", 4)), (tmp_path / name).read_bytes()
    done = run("check", sheet, option, name, cwd=tmp_path)
    assert (done.returncode, (tmp_path / name).read_bytes()) == (2, before)
    assert "is also an input" in done.stderr


@pytest.mark.parametrize(("encoding", "is_told"), [("cp1252", True), ("utf-8", False)])
@pytest.mark.parametrize(("row", "name"), [("José,gone.png", "José"), ("Jo,José.png", "José.png")])
def test_a_guessed_code_page_is_named(tmp_path, encoding, is_told, row, name):
    sheet = put(tmp_path, "a.csv", data=f"name,picture,score\n{row},4".encode(encoding))
    assert (f"If a name such as '{name}' looks wrong" in run("check", sheet).stderr) == is_told


def test_a_sheet_that_cannot_be_used_is_wrong_usage(tmp_path):
    done = run("check", "gone.csv", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "score2048: gone.csv: no such file\n")
    assert "a folder, not a sheet" in run("check", tmp_path).stderr


def test_a_sheet_given_as_a_picture_points_to_check():
    with pytest.raises(score2048.ImageError, match="score2048 check SHEET"):
        score2048.read(FIXTURES / "entries.csv")


@pytest.mark.parametrize("service", [exports.google, exports.microsoft, exports.jotform, exports.discord])
def test_an_export_is_taken_as_it_is(tmp_path, service):
    entries = score2048.check(*service(tmp_path), jobs=1)
    assert [(entry.name, entry.claimed, entry.rank, entry.reasons[:1]) for entry in entries] == [
        ("Ada Lovelace", 26200, 1, ()),
        ("Chloé Martin", 5120, 2, ()),
        ("Emil Berg", 5236, None, ("differs-from-screen",)),
    ]


def test_the_command_says_which_columns_it_used_and_what_no_row_claims(tmp_path):
    sheet, uploads = exports.microsoft(tmp_path, exports.ENTRANTS[:1])
    done = run("check", sheet, put(uploads, "late.png").parent, "-j1", "--name-column", "name")
    columns = "names in 'Name', pictures in 'Screenshot', claims in 'Your score', people told apart by 'Email'"
    assert done.stderr == f"Columns: {columns}.\nNo row claims 1 upload:\n  {uploads / 'late.png'}\n"
    assert (done.returncode, "Account 1" in done.stdout) == (0, True)


def test_the_command_says_so_if_it_found_only_a_service_s_own_columns(tmp_path):
    sheet = "Timestamp,Username,Score,Who are you?,Picture,Your result\n1/3/26,ada@example.org,,Ada,gone.png,4"
    told = run("check", put(tmp_path, "a.csv", data=sheet.encode())).stderr
    assert "No entry has a name to show" in told and "No entry claims a score" in told


def test_the_report_explains_a_rounded_score_beside_the_ranking(tmp_path):
    sheet = sheet_of(tmp_path, ("A", FIXTURES / "original-landscape.png", "6.8k"))
    run("check", sheet, "--report", tmp_path / "a.html")
    ranking, card = (tmp_path / "a.html").read_text("utf-8").split("<article")
    assert "≈6,702" in ranking and "≈ The score is rounded" in ranking and "likely score, 6,702." in card


@pytest.mark.parametrize("format_name", ["table", "csv", "json"])
def test_no_address_or_link_is_shown(tmp_path, format_name):
    put(tmp_path, "a - ada@secret.org.png", "b_bo@secret.org.png", "cy@secret.org/c.png", data=game_bytes())
    rows = [
        ("Username", "Name", "Picture", "Score"),
        ("ada@secret.org", "ada@secret.org", "https://drive.google.com/open?id=secret", ""),
        ("bo@secret.org", "Bo <bo@secret.org>", "https://secret.test/b_bo%40secret.org.png", "write to bo@secret.org"),
        ("di@secret.org", "", "https://secret.test/di@secret.org.png", "4"),
        ("ed@secret.org", "Ed", "https://secret.test/open?id=secret", "4"),
    ]
    sheet = put(tmp_path, "host@secret.org.csv", data=exports.csv_bytes(rows))
    done = run("check", sheet, "-j1", "--format", format_name, "--report", "out.html", cwd=tmp_path)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "secret" not in done.stdout + done.stderr + page
    assert "a - (e-mail).png" in page and tmp_path.name not in page


def test_the_report_links_twins_and_puts_contenders_first(tmp_path):
    path, reading = game()
    sheet = sheet_of(tmp_path, ("A", path, 4), ("B", path, 10 * reading.in_game))
    run("check", sheet, "-j1", "--report", "out.html", cwd=tmp_path)
    _, first, second = (tmp_path / "out.html").read_text("utf-8").split("<article")
    assert 'id="row-3"' in first and 'href="#row-2"' in first and 'href="#row-3"' in second


def test_a_decision_settles_the_exit_status(tmp_path):
    rows = [("Name", "Picture", "Score", "Decision"), ("A", "gone.png", 8, "accept"), ("B", "gone.png", 4, "reject")]
    done = run("check", put(tmp_path, "a.csv", data=exports.csv_bytes(rows)), "--report", tmp_path / "out.html")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 entries: 1 accepted, 0 for review, 1 rejected")


@pytest.mark.parametrize(
    "dates",
    [("--from", "1/3/2026"), ("--from", "0001-01-01T00:00+10:00"), ("--from", "2026-03-02", "--until", "2026-03-01")],
)
def test_bad_dates_are_wrong_usage(dates):
    assert run("check", FIXTURES / "entries.csv", *dates).returncode == 2


def test_a_recording_is_judged_by_the_game_that_the_claim_names():
    (entry,) = score2048.check([("Ada", RETRY, 1920)], jobs=1)
    assert (entry.outcome, entry.score, entry.reading.top_tile) == ("accepted", 1920, 128)


def test_a_frame_of_a_recording_is_the_same_board():
    last = fixture("original-over-2048.png").reduce(2)
    with Image.open(RETRY) as recording:
        frame = recording.convert("RGB")
    longer = animation([frame, last.resize(frame.size)], milliseconds=2000)
    entries = score2048.check([("Ada", longer, None), ("Bo", frame, 1920)], jobs=1)
    assert [(entry.reading.top_tile, entry.twins) for entry in entries] == [(2048, (2,)), (128, (1,))]


def test_rows_of_another_shape_are_refused():
    with pytest.raises(score2048.SheetError, match="row 1 is not"):
        score2048.check(["Ada", "a.png", 4])


@pytest.mark.chromium
def test_the_report_prints_dark_on_white_from_a_dark_screen(tmp_path, browser):
    run("check", sheet_of(tmp_path, ("A", game()[0], "")), "-j1", "--size=any", "--report", "out.html", cwd=tmp_path)
    with browser.new_page(color_scheme="dark") as page:
        page.goto((tmp_path / "out.html").as_uri())
        page.emulate_media(media="print")
        colours = page.evaluate("['color', 'backgroundColor'].map((name) => getComputedStyle(document.body)[name])")
    assert colours == ["rgb(46, 40, 34)", "rgb(255, 255, 255)"]
