"""`score2048 check` and `score2048.check`, on real pictures."""

import csv
import html
import json
import socket

import pytest

import score2048
from score2048._contest import claims_in
from tests.command import game, game_bytes, put, run
from tests.screenshots import FIXTURES, fixture

NAME = '=1+1 <img src=x onerror=alert(1)> \x1b[2J "Счёт"'


def sheet_of(folder, *rows):
    with (folder / "entries.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "picture", "score"), *rows])
    return folder / "entries.csv"


def test_the_example_is_as_in_the_manual():
    done = run("check", "fixtures/entries.csv", "--jobs", 1, cwd=FIXTURES.parent)
    assert done.returncode == 1
    assert done.stdout.endswith("10 entries: 4 accepted, 6 for review\n")
    assert done.stdout in (FIXTURES.parent / "docs" / "check.md").read_text("utf-8")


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
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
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


@pytest.mark.parametrize(
    ("name", "encoding"), [("José", "mac-roman"), ("Müller", "cp850"), ("Ayşe", "cp1254"), ("Győző", "cp1250")]
)
def test_the_pictures_settle_a_tiny_sheets_code_page(tmp_path, name, encoding):
    put(tmp_path, f"{name}.png")
    sheet = put(tmp_path, "a.csv", data=f"name,picture,score\r\n{name},{name}.png,4\r\n".encode(encoding))
    (claim,) = claims_in(sheet)
    assert (claim.name, claim.picture) == (name, f"{name}.png")


@pytest.mark.parametrize(("encoding", "is_told"), [("cp1252", True), ("utf-8", False)])
def test_a_guessed_code_page_is_named(tmp_path, encoding, is_told):
    sheet = put(tmp_path, "a.csv", data="name,picture,score\nJosé,gone.png,4".encode(encoding))
    assert ("If a name such as 'José' looks wrong" in run("check", sheet).stderr) == is_told


def test_a_sheet_that_cannot_be_used_is_wrong_usage(tmp_path):
    done = run("check", "gone.csv", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "score2048: gone.csv: no such file\n")
    assert "a folder, not a sheet" in run("check", tmp_path).stderr


def test_a_sheet_given_as_a_picture_points_to_check():
    with pytest.raises(score2048.ImageError, match="score2048 check SHEET"):
        score2048.read(FIXTURES / "entries.csv")
