"""Which files a folder or a wildcard stands for."""

import os
from pathlib import Path

import pytest
from PIL import Image

from score2048._cli.annotated_files import AnnotationFolder
from score2048._media.finding import Input, find
from tests.command import put

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and pipes")


def found(source, root):
    return [Path(each.path).relative_to(root).as_posix() for each in find(source)]


def test_order_is_natural_in_any_case_and_script(tmp_path):
    names = ["2/a.png", "10/a.png", "a².png", "IMG_9.PNG", "img_10.jpg", "IMG_11.HeIc", "снимок 2.png", "Снимок 10.png"]
    put(tmp_path, *reversed(names))
    assert found(tmp_path, tmp_path) == names


def test_clutter_is_left_out(tmp_path):
    put(tmp_path, "a.png", ".b.png", "._a.png", ".cache/c.png", "__MACOSX/d.png", "a.annotated.png", "e.png.crdownload")
    put(tmp_path, "notes.txt", "games.csv", data=b"BMW and other notes")
    put(tmp_path, "clip.mov", data=b"\0\0\0\x14ftypqt  ")
    assert found(tmp_path, tmp_path) == ["a.png"]


def test_what_the_user_names_is_never_left_out(tmp_path):
    put(tmp_path, ".shots/a.png", ".b.png")
    assert found(tmp_path / ".shots", tmp_path) == [".shots/a.png"]
    assert found(tmp_path / ".b.png", tmp_path) == [".b.png"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"])
def test_a_picture_without_an_extension_is_found(tmp_path, kind):
    Image.new("RGB", (16, 16)).save(tmp_path / "shot", kind)
    assert found(tmp_path, tmp_path) == ["shot"]


def test_files_that_their_names_rule_out_are_not_opened(tmp_path, monkeypatch):
    put(tmp_path, "a.png", "a.png.json", "report.docx", "raw.dng", "a.zip", "a.3gp", "Screenshot at 06.35.22")
    opened, open_path = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *given: opened.append(path.name) or open_path(path, *given))
    assert found(tmp_path, tmp_path) == ["a.png", "Screenshot at 06.35.22"]
    assert opened == ["Screenshot at 06.35.22"]


def test_a_damaged_picture_is_found_so_that_it_gets_a_record(tmp_path):
    put(tmp_path, "empty.png", data=b"")
    assert found(tmp_path, tmp_path) == ["empty.png"]


@posix_only
def test_links_are_followed_but_loops_and_pipes_are_not(tmp_path):
    put(tmp_path, "shots/sub/a.png", "elsewhere/b.png", "outside.png")
    shots = tmp_path / "shots"
    (shots / "sub/back").symlink_to(shots)
    (shots / "up").symlink_to(tmp_path)
    (shots / "self").symlink_to("self")
    (shots / "linked").symlink_to(tmp_path / "elsewhere")
    (shots / "broken.png").symlink_to("gone.png")
    os.mkfifo(shots / "pipe.png")
    assert found(shots, shots) == ["broken.png", "linked/b.png", "sub/a.png"]


def test_a_folder_that_cannot_be_opened_costs_one_record(tmp_path, monkeypatch):
    put(tmp_path, "locked/a.png", "z.png")
    iterdir = Path.iterdir

    def refuse_locked(folder):  # permissions would not stop root
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse_locked)
    assert [each.problem for each in find(tmp_path)] == ["cannot open the folder: Permission denied", None]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("s [1]/*.png", ["s [1]/9.png", "s [1]/10.png"]),
        ("s [1]/?.png", ["s [1]/9.png"]),
        ("**/x.png", ["s [1]/sub/x.png"]),
        ("**/*", ["s [1]/9.png", "s [1]/10.png", "s [1]/sub/x.png"]),
    ],
)
def test_wildcards_are_expanded_without_a_shell(tmp_path, pattern, expected):
    put(tmp_path, "s [1]/10.png", "s [1]/9.png", "s [1]/._9.png", "s [1]/sub/x.png", ".hidden/x.png")
    assert found(tmp_path / pattern, tmp_path) == expected


def test_a_wildcard_that_matches_nothing_says_so(tmp_path):
    assert [each.problem for each in find(tmp_path / "*.png")] == ["no file matches this pattern"]


def annotation_names(*paths):
    inputs = [Input(path, path) for path in paths]
    folder = AnnotationFolder(Path("out"), inputs)
    return [folder.path_for(each).name for each in inputs]


def test_annotations_never_share_a_name():
    names = annotation_names("a/x.png", "b/x.png", "a/X.jpg", "x-2.png", "\u00e9.png", "e\u0301.png")
    assert names[:2] == ["x.annotated.png", "x-2.annotated.png"]
    assert len({name.lower().replace("e\u0301", "\u00e9") for name in names}) == len(names)


def test_an_annotation_never_takes_the_name_of_an_input():
    assert annotation_names("x.png", "out/x.annotated.png")[0] == "x-2.annotated.png"


def test_an_annotation_of_a_long_name_fits_the_file_system():
    assert len(os.fsencode(annotation_names("я" * 125 + ".png")[0])) <= 255
