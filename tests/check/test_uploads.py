"""Which upload is whose."""

from pathlib import Path

import pytest

from score2048 import Contest, SheetError
from tests.check.exports import csv_bytes
from tests.command import put, put_zip

DRIVE = "https://drive.google.com/open?id="


@pytest.fixture(params=["folder", "zip"])
def found(request, tmp_path):
    """The files of each row of (name, cell, address, claim), or the problem in their place."""

    def files_of(names, *rows):
        root = tmp_path / "uploads" if request.param == "folder" else tmp_path / "uploads.zip"
        put(root, *names) if request.param == "folder" else put_zip(root, dict.fromkeys(names, "x"))
        sheet = csv_bytes([("Name", "Picture", "Email", "Score"), *rows])
        contest = Contest(put(tmp_path, "a.csv", data=sheet), root)
        return [
            "|".join(each.problem or Path(each.path).relative_to(root).as_posix() for each in files)
            for files in contest._files
        ]

    return files_of


@pytest.mark.parametrize(
    ("cell", "file"),
    [
        ("a.png", "deep/down/a.png"),
        ('"C:\\Cup\\a.png"', "a.png"),  # as Windows copies a path
        ("C:\\Users\\ada\\A.PNG", "a.png"),
        ("Chloé 1.05 PM.png", "Chloe\u0301 1.05\u202fPM.png"),
        ("https://a.test/x/IMG%201_Chlo%C3%A9.png?web=1", "Question/IMG 1_Chloé.png"),
        ("https://a.test/7/my game.mp4", "my game.mp4"),
        (DRIVE + "1", "Q (File responses)/IMG - 1 - Chloé Martin(1).PNG"),
        (DRIVE + "1", "IMG - MARTIN Chloe.PNG"),
        (DRIVE + "1", "IMG - C Blanc.PNG"),
        (DRIVE + "1", "IMG - ChloéMartin.PNG"),
        (DRIVE + "1", "IMG - Chloé Anne Martin.PNG"),
    ],
)
def test_a_file_is_found(found, cell, file):
    assert found([file, "other - Chloé.png"], ("Chloé Martin", cell, "c.blanc@example.org")) == [file]


def test_the_folders_in_a_link_tell_two_files_of_one_name_apart(found):
    rows = ("Ada", "https://a.test/1/a.png"), ("Bo", "https://a.test/2/a.png"), ("Cy", "https://a.test/3/b.png")
    assert found(["1/a.png", "2/a.png", "b.png"], *rows) == ["1/a.png", "2/a.png", "b.png"]


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (["1/a.png", "2/a.png"], [("Ada", "a.png")]),
        (["a - Ada.png", "b - Ada.png"], [("Ada", DRIVE + "1")]),
        (["a - Sam.png", "b - Sam.png"], [("Sam", DRIVE + "1", "s1@a.test"), ("Sam", DRIVE + "2", "s2@a.test")]),
        (["a - Ada King.png", "b - Ada Wu.png"], [("Ada", DRIVE + "1"), ("Ada", DRIVE + "2")]),
        (["a - Ada.png"], [("Ada", DRIVE + "1", "real@a.test"), ("Ada", DRIVE + "2", "other@a.test")]),
        (["a.png", "a (1).png"], [("Ada", "https://a.test/1/a.png"), ("Bo", "https://a.test/2/a.png")]),
    ],
)
def test_nothing_is_guessed(found, files, rows):
    assert all("so write the right file's path" in problem for problem in found(files, *rows))


def test_a_missing_upload_is_not_replaced_by_another_entrant_s(found):
    ada, bo = found(["1/a.png"], ("Ada", "https://a.test/1/a.png"), ("Bo", "https://a.test/2/a.png"))
    assert (ada, bo) == ("1/a.png", "links are never fetched, and no upload has this name")


def test_a_name_that_fits_two_rows_goes_to_the_one_whose_folder_fits_too(found):
    ada, bo = found(["ada/a.png"], ("Ada", "https://a.test/ada/a.png"), ("Bo", "https://a.test/bo/a.png"))
    assert (ada, "could be another entrant's" in bo) == ("ada/a.png", True)


@pytest.mark.parametrize(("cell", "file"), [("ada/a.png", "bo/a.png"), ("https://a.test/502/a.png", "501/a.png")])
def test_a_file_in_somebody_else_s_folder_is_not_taken_though_no_row_claims_it(found, cell, file):
    assert found([file], ("Ada", cell))[0].endswith(("no such file", "no upload has this name"))


def test_the_uploads_may_be_the_folder_that_a_path_starts_with(found):
    assert found(["a.png"], ("Ada", "Cup.csv_Files/a.png")) == ["a.png"]


def test_an_upload_for_another_question_is_no_rival(found):
    files = "Picture_ (File responses)/a - Ada.png", "Your portrait (File responses)/me - Ada.png"
    assert found(files, ("Ada", DRIVE + "1")) == [files[0]]


def test_a_first_name_alone_needs_a_claim(found):
    assert "no claim confirms" in found(["a - Ann Lee.png", "b - pixelqueen.png"], ("Ann", DRIVE + "1"))[0]


def test_a_name_is_found_without_its_space(found):
    rows = ("山田太郎", DRIVE + "1"), ("Tiger", DRIVE + "2", "annlee@a.test")
    assert found(["a - 山田 太郎.png", "b - Ann Lee.png"], *rows) == ["a - 山田 太郎.png", "b - Ann Lee.png"]


@pytest.mark.parametrize("cell", ["C:\\Users\\ada\\Desktop\\a.png", "/home/ada/a.png", "~ada/a.png"])
def test_a_missing_file_does_not_show_a_home_folder(tmp_path, cell):
    assert [each.path for each in Contest([("Ada", cell, 4)], tmp_path).pictures] == [str(tmp_path / "a.png")]


def test_a_first_name_finds_only_an_upload_that_is_nobody_else_s(found):
    rows = ("Ann", DRIVE + "1", "", 4), ("Ann Lee", DRIVE + "2"), ("Bo", DRIVE + "3", "", 8)
    ann, *others = found(["a - Ann Lee.png", "b - Bo Wu.png"], *rows)
    assert ("could be another entrant's" in ann, others) == (True, ["a - Ann Lee.png", "b - Bo Wu.png"])


def test_one_person_s_links_share_that_person_s_uploads(found):
    rows = ("Ada", DRIVE + "1", "ada@a.test"), ("ada", DRIVE + "2", "ADA@a.test")
    assert found(["a - Ada.png", "b - Ada.png"], *rows) == ["a - Ada.png|b - Ada.png"] * 2


def test_a_cell_cannot_lead_out_of_the_uploads(found, tmp_path):
    private = put(tmp_path, "private.png")
    assert found(["a.png"], ("Ada", "../private.png"), ("Bo", private)) == ["no such file"] * 2


def test_an_upload_that_is_no_picture_says_so(found):
    assert "export the page as a PNG" in found(["a.pdf"], ("Ada", "https://a.test/a.pdf"))[0]


def test_uploads_that_no_row_claims_are_listed(tmp_path):
    put(tmp_path, "a.png", "late/b - bo@vip.163.com.png", "c@2x.png", "notes.txt")
    unclaimed = Contest([("Ada", "a.png", 4)], tmp_path).unclaimed
    assert unclaimed == [str(tmp_path / "c@2x.png"), str(tmp_path / "late" / "b - (e-mail).png")]


def test_a_zip_may_hold_both_the_sheet_and_the_uploads(tmp_path):
    both = put_zip(tmp_path / "all.zip", {"a.csv": "name,file\nAda,a.png", "__MACOSX/._a.csv": "x", "in/a.png": "x"})
    assert [each.path for each in Contest(both).pictures] == [f"{both}/in/a.png"]


@pytest.mark.parametrize(("name", "message"), [("gone", "no such folder or zip"), ("cut.zip", "truncated or damaged")])
def test_uploads_that_cannot_be_used_say_why(tmp_path, name, message):
    put(tmp_path, "cut.zip", data=b"PK\3\4")
    with pytest.raises(SheetError, match=message):
        Contest([], tmp_path / name)
