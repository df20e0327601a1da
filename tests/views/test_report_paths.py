"""A report is shared, so it must not say where on the computer the pictures are."""

import pytest

from score2048 import Reading
from score2048._views.html.paths import with_short_paths
from tests.command import game, game_bytes, put, run


@pytest.mark.parametrize(
    ("paths", "folders", "shown"),
    [
        ("/home/ada/Shots/2024/May/a.png", "/home/ada/Shots/", "2024/May/a.png"),
        ("/home/ada/Shots/a.png /home/ada/Shots/old/b.png", "", "a.png old/b.png"),
        ("/home/ada/Shots/a.png /mnt/stick/Games/a.png", "", "Shots/a.png Games/a.png"),
        ("/home/ada/a.png /mnt/stick/b.png", "/home/ada /mnt/stick", "a.png stick/b.png"),
        ("/home/ada/Shots/a.png", "/home", "a.png"),
        ("/home/ada/t.zip/Takeout/a.png", "/home/ada/t.zip", "Takeout/a.png"),
        ("/home/ada/Shots/a.png", "/home/ada/Shots/a.png", "a.png"),
        (r"upload.png C:\Users\ada\Shots\a.png", "", "upload.png Shots/a.png"),
        ("a.png ../../home/ada/Shots/b.png", ". ../../home/ada/Shots", "a.png Shots/b.png"),
    ],
)
def test_a_path_starts_inside_the_folder_that_was_read(paths, folders, shown, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    monkeypatch.setenv("USERPROFILE", "/home/ada")
    readings = with_short_paths(
        [Reading(path=path, error="the file is empty") for path in paths.split()], folders.split()
    )
    assert [reading.path for reading in readings] == shown.split()


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "lovelace" / "Shots"
    put(folder, "May/game.png", "May/copy.png", data=game_bytes())
    put(folder, "May/broken.png", "May/broken.mp4", data=b"not a picture")
    return folder


def test_no_report_of_a_folder_or_its_collection_names_the_folders_above(folder, tmp_path):
    run(folder, "--recordings", "-j1", "--report", "read.html", "--collection", "games.db", cwd=tmp_path)
    run("--collection", "games.db", "--report", "listed.html", cwd=tmp_path)
    read, listed = ((tmp_path / name).read_text("utf-8") for name in ("read.html", "listed.html"))
    assert ">May/broken.png<" in read
    assert ".png<" in listed
    assert "lovelace" not in read + listed


def test_the_leaderboard_s_paths_start_beside_the_sheet(folder, tmp_path):
    cells = ["May/game.png", "May/broken.png", "May/gone.png", folder / "May" / "copy.png"]
    rows = "name,picture,score\n" + "".join(f"A,{cell},{game()[1].in_game}\n" for cell in cells)
    run("check", put(folder, "entries.csv", data=rows.encode()), "-j1", "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert ">May/game.png<" in page
    assert "lovelace" not in page
